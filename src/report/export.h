/* A profile in other viewers' formats. */
#ifndef FF_REPORT_EXPORT_H
#define FF_REPORT_EXPORT_H

#include "base/output.h"
#include "profile/profile.h"

/* Only `column`, since the format takes several profiles for threads of one run. */
bool ff_write_speedscope(const ff_profile *profile, int column, ff_output *output, GError **error);

/* Every metric, gzipped; viewers show `column` first. */
bool ff_write_pprof(const ff_profile *profile, int column, ff_output *output, GError **error);

/* The file of "A.hs:12:1-9" or "A.hs:(12,1)-(14,9)", and its line or else 0. */
static inline ff_span ff_export_location(const ff_frame *frame, int64_t *line)
{
    ff_span source = {frame->source, frame->source_length};
    for (const char *colon = source.data; (colon = strchr(colon, ':')); colon++) {
        ff_span rest = ff_span_between(colon + 1, ff_span_end(source));
        ff_span_take(&rest, "(");
        if (ff_span_take_number(&rest, line) && !ff_span_starts(rest, "/"))
            return ff_span_between(source.data, colon);
    }
    *line = 0;
    return source;
}

#endif
