/* Reports as GitHub's and GitLab's Markdown. Names go in code spans, where nothing is markup, a
 * link or a mention. */
#include "base/text.h"
#include "profile/source_url.h"
#include "report/report.h"

static size_t most_backticks(const char *text)
{
    size_t longest = 0;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    return longest;
}

char *ff_markdown_code(const char *text)
{
    g_autofree char *line = ff_text_line(text);
    if (!line[0])
        return g_strdup("");
    size_t longest = most_backticks(line);
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_autoptr(GString) inside = g_string_new(line);
    g_string_replace(inside, "|", "\\|", 0);
    const char *padding = longest || g_str_has_suffix(line, "\\") ? " " : "";
    return g_strconcat(fence, padding, inside->str, padding, fence, NULL);
}

char *ff_markdown_prose(const char *text)
{
    g_autofree char *line = ff_text_line(text);
    GString *escaped = g_string_new(NULL);
    for (const char *at = line; *at; at++) {
        bool starts_block = at == line && strchr("+-=", *at);
        if (starts_block || strchr("\\`*_[]<>|~&#$!", *at))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *at);
        /* No escape stops a mention, a link or an emoji, but an invisible word joiner does. */
        if ((*at == '@' || *at == '#' || *at == ':') &&
            (g_ascii_isalpha(at[1]) || at[1] == '/' || (*at == '#' && ff_is_digit(at[1]))))
            g_string_append(escaped, "&#8288;");
    }
    return g_string_free(escaped, FALSE);
}

static void write_prose(const char *before, const char *text, const char *after, ff_output *output)
{
    g_autofree char *escaped = ff_markdown_prose(text);
    ff_output_printf(output, "%s%s%s", before, escaped, after);
}

static bool is_shown(const ff_table *table, const ff_field *field)
{
    for (size_t row = 0; field->heading && row < json_array_size(table->rows); row++) {
        g_autofree char *text = ff_field_text(field, json_array_get(table->rows, row));
        if (text[0])
            return true;
    }
    return false;
}

void ff_markdown_write_source(const char *source, const char *url_pattern, ff_output *output)
{
    ff_location location = ff_location_parse(ff_bytes_of(source));
    g_autofree char *url = ff_source_url(url_pattern, location.file, location.line);
    g_autofree char *code = ff_markdown_code(source);
    if (!url) {
        ff_output_text(output, code);
        return;
    }
    g_autoptr(GString) target = g_string_new(url);
    g_string_replace(target, "|", "%7C", 0);
    ff_output_printf(output, "[%s](%s)", code, target->str);
}

static void write_cell(const ff_table *table, const ff_field *field, const json_t *row,
                       ff_output *output)
{
    bool is_linked =
        field->is_source && table->source_url && !json_is_false(json_object_get(row, "own"));
    const json_t *sources = is_linked ? ff_field_value(field, row) : NULL;
    for (size_t i = 0; i < json_array_size(sources); i++) {
        ff_output_text(output, i ? ", " : "");
        ff_markdown_write_source(json_string_value(json_array_get(sources, i)), table->source_url,
                                 output);
    }
    if (sources)
        return;
    g_autofree char *text = ff_field_text(field, row);
    g_autofree char *escaped = NULL;
    if (field->kind == FF_CELL_NAME)
        escaped = ff_markdown_code(text);
    else if (field->kind == FF_CELL_WORDS)
        escaped = ff_markdown_prose(text);
    g_autoptr(GString) cell = g_string_new(escaped ? escaped : text);
    if (field->is_unbroken)
        g_string_replace(cell, " ", "\u00A0", 0);
    ff_output_text(output, cell->str);
}

static void write_row(const ff_table *table, const GPtrArray *fields, const json_t *row,
                      ff_output *output)
{
    for (guint i = 0; i < fields->len; i++) {
        ff_output_text(output, "| ");
        write_cell(table, fields->pdata[i], row, output);
        ff_output_text(output, " ");
    }
    ff_output_text(output, "|\n");
}

void ff_markdown_write_fenced(const char *language, const char *lines, ff_output *output)
{
    const size_t shortest_fence = 3;
    g_autofree char *fence = g_strnfill(MAX(most_backticks(lines) + 1, shortest_fence), '`');
    ff_output_printf(output, "%s%s\n%s%s\n", fence, language, lines, fence);
}

static void write_fenced(const ff_table *table, ff_output *output)
{
    g_autoptr(ff_output) rows = ff_output_to_memory();
    ff_table_write_rows(table, (ff_terminal){0}, rows);
    ff_markdown_write_fenced("text", ff_output_bytes(rows).data, output);
}

void ff_table_write_markdown(const ff_table *table, ff_output *output)
{
    if (table->title)
        write_prose("**", table->title, "**\n\n", output);
    if (table->source) {
        ff_markdown_write_source(table->source, table->source_url, output);
        ff_output_text(output, "\n\n");
    }
    if (table->preformatted) {
        write_fenced(table, output);
        return;
    }
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    for (guint i = 0; i < table->fields->len; i++)
        if (is_shown(table, &g_array_index(table->fields, ff_field, i)))
            g_ptr_array_add(fields, &g_array_index(table->fields, ff_field, i));
    if (fields->len == 0) {
        ff_output_text(output, "None.\n");
        return;
    }
    for (guint i = 0; i < fields->len; i++)
        write_prose("| ", ((const ff_field *)fields->pdata[i])->heading, " ", output);
    ff_output_text(output, "|\n");
    for (guint i = 0; i < fields->len; i++)
        ff_output_text(output, ff_field_is_text(fields->pdata[i]) ? "| --- " : "| ---: ");
    ff_output_text(output, "|\n");
    for (size_t row = 0; row < json_array_size(table->rows); row++)
        write_row(table, fields, json_array_get(table->rows, row), output);
}

void ff_markdown_write_facts(const GArray *facts, ff_output *output)
{
    for (guint i = 0; i < facts->len; i++) {
        const ff_fact *fact = &g_array_index(facts, ff_fact, i);
        ff_output_text(output, "- ");
        if (fact->label)
            write_prose("**", fact->label, ":** ", output);
        write_prose("", fact->text, "\n", output);
    }
}

void ff_report_write_markdown(const ff_report *report, ff_output *output)
{
    ff_markdown_write_facts(report->facts, output);
    for (guint i = 0; i < report->tables->len; i++) {
        if (i > 0 || report->facts->len)
            ff_output_text(output, "\n");
        ff_table_write_markdown(report->tables->pdata[i], output);
    }
    if (report->notes->len)
        ff_output_text(output, "\n");
    ff_markdown_write_facts(report->notes, output);
}
