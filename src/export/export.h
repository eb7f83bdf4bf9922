/* A profile in other viewers' formats. */
#ifndef FF_EXPORT_EXPORT_H
#define FF_EXPORT_EXPORT_H

#include "base/output.h"
#include "profile/profile.h"

/* Only `column`, since the format takes several profiles for threads of one run. */
bool ff_write_speedscope(const ff_profile *profile, int column, ff_output *output, GError **error);

/* Every metric, gzipped; viewers show `column` first. */
bool ff_write_pprof(const ff_profile *profile, int column, ff_output *output, GError **error);

/* The file of "A.hs:12:1-9" or "A.hs:(12,1)-(14,9)", and its line or else 0. */
static inline ff_bytes ff_export_location(const ff_frame *frame, int64_t *line)
{
    ff_bytes source = {frame->source, frame->source_length};
    for (const char *colon = source.data; (colon = strchr(colon, ':')); colon++) {
        ff_bytes rest = ff_bytes_between(colon + 1, ff_bytes_end(source));
        ff_bytes_take(&rest, "(");
        if (ff_bytes_take_number(&rest, line) && !ff_bytes_starts(rest, "/"))
            return ff_bytes_between(source.data, colon);
    }
    *line = 0;
    return source;
}

#endif
