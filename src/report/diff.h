#ifndef FF_REPORT_DIFF_H
#define FF_REPORT_DIFF_H

#include "compare/change.h"
#include "report/report.h"

/* The functions, the largest change of self cost first. `limit` 0 is all. */
ff_report *ff_report_diff(const ff_comparison *c, int limit, GError **error);

/* Adds one metric's verdict to `*gate`, which starts as NULL:
 * {"limit", "verdict", "metrics": {NAME: {"before", "after", "verdict"}}} */
void ff_gate_record(json_t **gate, const ff_comparison *c, double limit);

#endif
