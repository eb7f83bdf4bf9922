#include "report/findings.h"

void ff_report_findings(ff_report *report, const ff_findings *findings, const ff_metric *metric)
{
    ff_report_set(report, "findings", ff_findings_json(findings, metric));
    for (int i = 0; i < findings->count; i++) {
        g_autofree char *sentence = ff_finding_text(&findings->items[i]);
        g_autofree char *line = g_strjoin(" ", ff_finding_badge(i), sentence, NULL);
        ff_report_fact(report, NULL, line);
    }
    ff_report_fact(report, NULL, findings->remark);
    if (findings->footnote)
        ff_report_note(report, "%s", findings->footnote);
}
