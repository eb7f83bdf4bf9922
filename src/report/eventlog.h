#ifndef FF_REPORT_EVENTLOG_H
#define FF_REPORT_EVENTLOG_H

#include "eventlog/outline.h"
#include "report/report.h"

/* Adds to the report of `info` what --from, --to and --window can name. */
void ff_report_add_outline(ff_report *report, const ff_outline *outline);

#endif
