#include "output/bug_report.h"

#include "base/redact.h"
#include "job/command_line.h"
#include "report/findings.h"

/* Sites show these in a page, and the first of them most surely. */
static const char *const image_endings[] = {".png", ".svg", NULL};

static GStrv parts_of(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_strsplit(whole, "/", -1);
}

/* The way to `file` from the folder that `report` is in. */
static char *link_to(const char *file, const char *report)
{
    g_auto(GStrv) to = parts_of(file);
    g_auto(GStrv) from = parts_of(report);
    size_t shared = 0;
    while (from[shared + 1] && to[shared + 1] && strcmp(from[shared], to[shared]) == 0)
        shared++;
    GString *link = g_string_new(NULL);
    g_autofree char *rest = g_strjoinv("/", to + shared);
    /* A way that leads through the top or a home folder would publish folders above the project. */
    if (shared <= 1 || ff_path_home_length(ff_bytes_of(rest)) ||
        strcmp(to[shared - 1], "home") == 0)
        return g_string_free(
            g_string_append_uri_escaped(link, to[g_strv_length(to) - 1], NULL, FALSE), FALSE);
    for (size_t i = shared; from[i + 1]; i++)
        g_string_append(link, "../");
    return g_string_free(g_string_append_uri_escaped(link, rest, "/", FALSE), FALSE);
}

static const char *best_image(char *const *pictures)
{
    for (const char *const *ending = image_endings; *ending; ending++) {
        for (char *const *path = pictures; path && *path; path++) {
            g_autofree char *lower = g_ascii_strdown(*path, -1);
            if (g_str_has_suffix(lower, *ending))
                return *path;
        }
    }
    return NULL;
}

static void write_link(const ff_writing *w, const char *before, const char *words, const char *file)
{
    g_autofree char *text = ff_markdown_prose(words);
    g_autofree char *link = link_to(file, w->path ? w->path : "-");
    ff_output_printf(w->output, "%s[%s](%s)", before, text, link);
}

/* All are the same picture, so one is shown and the others are linked. */
static void write_pictures(const ff_writing *w)
{
    const char *image = best_image(w->pictures);
    if (image) {
        write_link(w, "\n!", w->result->scene->description, image);
        ff_output_text(w->output, "\n");
    }
    size_t linked = 0;
    for (char *const *path = w->pictures; path && *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        const char *opening = image ? "\nAlso as " : "\nThe picture: ";
        if (*path != image)
            write_link(w, linked++ ? ", " : opening, name, *path);
    }
    ff_output_text(w->output, linked ? ".\n" : "");
    if (w->result->study->payload && image)
        ff_output_text(w->output,
                       "\nThe profile is inside the picture: `flamefold top FILE` opens it.\n");
}

static bool is_finding(const char *fact, const ff_findings *findings)
{
    for (int i = 0; i < findings->count; i++)
        if (g_str_has_prefix(fact, ff_finding_badge(i)))
            return true;
    return false;
}

/* The table's first fact is its title, unless that has a label. */
static void write_heading(const ff_writing *w)
{
    const ff_findings *findings = &w->result->study->findings;
    const GArray *facts = w->result->report->facts;
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(ff_fact));
    g_autofree char *input = ff_job_input_name(w->job, w->job->inputs[0]);
    g_autofree char *usual = g_strconcat(input, ": ", w->result->study->kind->name, NULL);
    const char *title = usual;
    for (guint i = 0; i < facts->len; i++) {
        const ff_fact *fact = &g_array_index(facts, ff_fact, i);
        if (i == 0 && !fact->label)
            title = fact->text;
        else if (!is_finding(fact->text, findings))
            g_array_append_val(others, *fact);
    }
    const char *asked = w->job->settings->style.title;
    g_autofree char *heading = ff_markdown_prose(asked && asked[0] ? asked : title);
    ff_output_printf(w->output, "### %s\n%s", heading, findings->count ? "\n" : "");
    ff_markdown_write_findings(findings, w->job->settings->style.source_url, w->output);
    ff_output_text(w->output, others->len ? "\n" : "");
    ff_markdown_write_facts(others, w->output);
}

static void write_cause(const ff_writing *w)
{
    const ff_source_excerpt *cause = &w->result->cause;
    if (!cause->lines)
        return;
    ff_output_text(w->output, "\nAt ");
    ff_markdown_write_source(cause->location, w->job->settings->style.source_url, w->output);
    ff_output_text(w->output, ":\n\n");
    ff_markdown_write_fenced("text", cause->lines, w->output);
}

/* An issue is narrow, so it does without the figures that a narrow terminal does without, and no
 * line breaks between a number and its unit. */
static void write_table(const ff_table *table, ff_output *output)
{
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(ff_field));
    for (guint i = 0; i < table->fields->len; i++) {
        ff_field field = g_array_index(table->fields, ff_field, i);
        field.is_unbroken = !ff_field_is_text(&field);
        if (!field.optional || ff_field_is_text(&field))
            g_array_append_val(fields, field);
    }
    ff_table narrow = *table;
    narrow.fields = fields;
    ff_table_write_markdown(&narrow, output);
}

static void write_command(const ff_writing *w)
{
    g_autofree char *command = ff_public_command(w->job, w->pictures);
    g_autofree char *line = g_strconcat(command, "\n", NULL);
    ff_output_text(w->output, "\nMade with:\n\n");
    ff_markdown_write_fenced("sh", line, w->output);
    if (strstr(command, FF_WITHHELD_PATTERN))
        ff_output_text(w->output,
                       "\n`" FF_WITHHELD_PATTERN "` stands for text that is withheld.\n");
}

bool ff_write_bug_report(const ff_writing *w, GError **error)
{
    ff_report *report = w->result->report;
    ff_report_link_sources(report, w->job->settings->style.source_url);
    write_heading(w);
    write_pictures(w);
    write_cause(w);
    for (guint i = 0; i < report->tables->len; i++) {
        ff_output_text(w->output, "\n");
        write_table(report->tables->pdata[i], w->output);
    }
    ff_output_text(w->output, report->notes->len ? "\n" : "");
    ff_markdown_write_facts(report->notes, w->output);
    write_command(w);
    return ff_output_flush(w->output, error);
}
