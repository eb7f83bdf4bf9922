#ifndef FF_KIND_DIFF_TABLE_H
#define FF_KIND_DIFF_TABLE_H

#include "compare/change.h"
#include "report/report.h"

/* The functions, the largest change of self cost first; of repeats, the significant before that.
 * `limit` 0 is all. */
ff_report *ff_report_diff(const ff_comparison *c, int limit, GError **error);

#endif
