#include "eventlog/file.h"

#include "base/seek.h"

#define INFO_TABLE_STRINGS_AT (FF_VARIABLE_EVENT_HEAD + 8)
#define INFO_TABLE_STRINGS 6

bool ff_eventlog_read(const ff_eventlog *log, uint64_t offset, char *buffer, size_t count,
                      GError **error)
{
    if (!ff_read_at(log->descriptor, offset, buffer, count, error))
        return false;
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
