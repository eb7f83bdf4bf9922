/* The tables of `latency`. */
#ifndef FF_KIND_LATENCY_TABLE_H
#define FF_KIND_LATENCY_TABLE_H

#include "report/report.h"
#include "timeline/latency.h"

/* The command that draws the time around `timing`. `command` is its start: "flamefold timeline
 * LOG". */
char *ff_zoom_command(const char *command, ff_timing timing);

/* `brief` is `command` with no folders. */
ff_report *ff_report_latency(const ff_latency *latency, const char *command, const char *brief,
                             const ff_notices *notices);

#endif
