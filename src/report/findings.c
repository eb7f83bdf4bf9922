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

void ff_write_sentence(const ff_finding *finding,
                       void (*write_part)(const char *part, bool is_name, ff_output *output),
                       ff_output *output)
{
    const char *text = finding->text->str;
    size_t written = 0;
    for (const ff_emphasis *at = finding->names; at < finding->names + finding->name_count; at++) {
        g_autofree char *words = g_strndup(text + written, at->start - written);
        g_autofree char *name = g_strndup(text + at->start, at->length);
        write_part(words, false, output);
        write_part(name, true, output);
        written = at->start + at->length;
    }
    write_part(text + written, false, output);
}

/* Names are code, which sets them off, and in which nothing needs escaping. */
static void write_markdown_part(const char *part, bool is_name, ff_output *output)
{
    g_autofree char *escaped = is_name ? ff_markdown_code(part) : ff_markdown_prose(part);
    g_autoptr(GString) text = g_string_new(escaped);
    /* Only a table takes the backslash off a bar. */
    if (is_name)
        g_string_replace(text, "\\|", "|", 0);
    ff_output_text(output, text->str);
}

void ff_markdown_write_findings(const ff_findings *findings, const char *url_pattern,
                                ff_output *output)
{
    for (int i = 0; i < findings->count; i++) {
        ff_output_printf(output, "%d. ", i + 1);
        ff_write_sentence(&findings->items[i], write_markdown_part, output);
        if (findings->items[i].source) {
            ff_output_text(output, ", at ");
            ff_markdown_write_source(findings->items[i].source, url_pattern, output);
        }
        ff_output_text(output, "\n");
    }
}
