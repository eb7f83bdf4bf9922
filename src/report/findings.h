#ifndef FF_REPORT_FINDINGS_H
#define FF_REPORT_FINDINGS_H

#include "blame/finding.h"
#include "report/report.h"

/* Puts the findings above the tables, and in the document as "findings". */
void ff_report_findings(ff_report *report, const ff_findings *findings, const ff_metric *metric);

/* Hands the sentence to `write_part`, which marks names up and escapes the rest. */
void ff_write_sentence(const ff_finding *finding,
                       void (*write_part)(const char *part, bool is_name, ff_output *output),
                       ff_output *output);

/* A numbered list, with source lines. `url_pattern` may be NULL. */
void ff_markdown_write_findings(const ff_findings *findings, const char *url_pattern,
                                ff_output *output);

#endif
