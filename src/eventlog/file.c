#include "eventlog/file.h"

#include <errno.h>
#include <unistd.h>

#define INFO_TABLE_STRINGS_AT (FF_VARIABLE_EVENT_HEAD + 8)
#define INFO_TABLE_STRINGS 6

bool ff_eventlog_read(const ff_eventlog *log, uint64_t offset, char *buffer, size_t count,
                      GError **error)
{
    for (size_t done = 0; done < count;) {
        ssize_t got = pread(log->descriptor, buffer + done, count - done, (off_t)(offset + done));
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return FF_FAIL(error, FF_ERROR_INPUT, "cannot read it: %s",
                           got < 0 ? g_strerror(errno) : "it has become shorter; try a copy");
        done += (size_t)got;
    }
    ff_input_count_read(log->input, count, log->size);
    return true;
}

/* From 9.6.5 on, GHC states one byte more than it writes. Earlier releases are exact. */
size_t ff_eventlog_measure_info_table(const char *at, size_t available, size_t length)
{
    size_t shorter = length - 1;
    if (shorter > available || shorter <= INFO_TABLE_STRINGS_AT || at[shorter - 1] != '\0')
        return length;
    int strings = 0;
    for (size_t i = INFO_TABLE_STRINGS_AT; i < shorter; i++)
        if (at[i] == '\0')
            strings++;
    return strings == INFO_TABLE_STRINGS ? shorter : length;
}
