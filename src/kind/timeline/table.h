/* A timeline's totals as a table, for JSON, CSV and Markdown. */
#ifndef FF_KIND_TIMELINE_TABLE_H
#define FF_KIND_TIMELINE_TABLE_H

#include "report/report.h"
#include "timeline/rows.h"

#define FF_MAX_TOTALS_ROWS 1000000U

/* The rows of one stretch. If `windowed`, people see which window each row is from. */
ff_report *ff_report_totals(const ff_rows *rows, const ff_notices *notices, bool windowed);

/* A few facts for a terminal. The timeline must be detailed. */
ff_report *ff_report_timeline_summary(const ff_timeline *timeline);

/* Adds the facts of that summary but the first: activity, pauses, and what took longest. */
void ff_report_highlights(ff_report *report, const ff_timeline *timeline);

#endif
