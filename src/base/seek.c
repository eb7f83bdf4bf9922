#include "base/seek.h"

#include <errno.h>
#include <unistd.h>

bool ff_read_at(int descriptor, uint64_t offset, char *buffer, size_t count, GError **error)
{
    for (size_t done = 0; done < count;) {
        ssize_t got = pread(descriptor, buffer + done, count - done, (off_t)(offset + done));
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return FF_FAIL(error, FF_ERROR_INPUT, "cannot read it: %s",
                           got < 0 ? g_strerror(errno) : "it has become shorter; try a copy");
        done += (size_t)got;
    }
    return true;
}
