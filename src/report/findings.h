#ifndef FF_REPORT_FINDINGS_H
#define FF_REPORT_FINDINGS_H

#include "blame/finding.h"
#include "report/report.h"

/* Puts the findings above the tables, and in the document as "findings". */
void ff_report_findings(ff_report *report, const ff_findings *findings, const ff_metric *metric);

#endif
