/* A timeline's text reports, laid out as ghc-events-analyze's are, since scripts read them. */
#ifndef FF_KIND_TIMELINE_TEXT_H
#define FF_KIND_TIMELINE_TEXT_H

#include "base/output.h"
#include "timeline/rows.h"

/* Rows times buckets; each takes five bytes. */
#define FF_MAX_TIMED_FIGURES 400000000U

/* "TITLE   123456789ns   0.123s" */
void ff_write_totals(const ff_rows *rows, ff_output *output);

/* "TITLE 0.00 0.25 1.00", with a share for every bucket. */
bool ff_write_timed(const ff_rows *rows, ff_output *output, GError **error);

#endif
