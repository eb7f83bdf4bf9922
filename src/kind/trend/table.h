#ifndef FF_KIND_TREND_TABLE_H
#define FF_KIND_TREND_TABLE_H

#include "blame/finding.h"
#include "compare/trend.h"
#include "report/report.h"

/* The changes, the largest first, and the last points. `limit` 0 is all of each. `program` may be
 * NULL. `notices` read as for their `column`. */
ff_report *ff_report_trend(const ff_trend *trend, const ff_findings *findings, const char *program,
                           const ff_notices *notices, int column, int limit);

#endif
