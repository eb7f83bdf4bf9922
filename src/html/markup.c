#include "html/markup.h"

#include "base/text.h"
#include "layout/style.h"
#include "profile/short_name.h"

void ff_html_text(ff_output *output, const char *text)
{
    g_autofree char *line = ff_text_line(text);
    g_autofree char *escaped = g_markup_escape_text(line, -1);
    ff_output_text(output, escaped);
}

void ff_html_element(ff_output *output, const char *tag, const char *class, const char *text)
{
    ff_output_printf(output, "<%s", tag);
    if (class)
        ff_output_printf(output, " class=\"%s\"", class);
    ff_output_text(output, ">");
    ff_html_text(output, text);
    ff_output_printf(output, "</%s>", tag);
}

char *ff_html_theme_css(int which)
{
    if (which == FF_THEME_AUTO)
        return g_strdup("");
    const ff_style style = {.theme = which};
    const ff_theme *theme = ff_style_theme(&style);
    return g_strdup_printf(":root{color-scheme:%s;--background:#%06x;--ink:#%06x;--quiet:#%06x;"
                           "--warning:#%06x;--rule:#%06x;--neutral:#%06x;--grey:#%06x}",
                           which == FF_THEME_DARK ? "dark" : "light", theme->background, theme->ink,
                           theme->quiet_ink, theme->warning_ink, theme->rule, theme->neutral,
                           ff_style_grey(&style));
}

void ff_html_begin(ff_output *output, const char *title, const char *sources, const char *css)
{
    ff_output_printf(output,
                     "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"generator\" content=\"flamefold\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                     "style-src 'unsafe-inline'; %s\">\n"
                     /* Without an icon of its own, a browser asks the server for one. */
                     "<link rel=\"icon\" href=\"data:,\">\n",
                     sources);
    ff_html_element(output, "title", NULL, title);
    g_autofree char *light = ff_html_theme_css(FF_THEME_LIGHT);
    g_autofree char *dark = ff_html_theme_css(FF_THEME_DARK);
    ff_output_printf(output, "\n<style>\n%s\n@media (prefers-color-scheme:dark){%s}\n", light,
                     dark);
    ff_output_printf(output, "%s%s</style>\n</head>\n<body>\n", ff_html_common_css, css);
}

static const char *class_of(const ff_field *field)
{
    if (field->kind == FF_CELL_NAME)
        return "name";
    return field->kind == FF_CELL_WORDS ? "quiet" : "figure";
}

static bool is_shown(const ff_field *field, bool whole)
{
    return field->heading && (whole || !field->optional);
}

static void write_cell(ff_output *output, const ff_field *field, const json_t *row, bool is_subject)
{
    g_autofree char *text = ff_field_text(field, row);
    g_autofree char *brief = field->kind == FF_CELL_NAME ? ff_title_name(text) : NULL;
    ff_output_printf(output, "<td class=\"%s%s\" data-heading=\"", class_of(field),
                     is_subject ? " subject" : "");
    ff_html_text(output, field->heading);
    ff_output_text(output, "\">");
    ff_html_text(output, brief ? brief : text);
    ff_output_text(output, "</td>");
}

/* With `row` NULL, the headings. */
static void write_row(ff_output *output, const ff_table *table, const json_t *row, bool whole)
{
    int names = 0;
    ff_output_text(output, "<tr>");
    for (guint i = 0; i < table->fields->len; i++) {
        const ff_field *field = &g_array_index(table->fields, ff_field, i);
        if (!is_shown(field, whole))
            continue;
        if (row)
            write_cell(output, field, row, field->kind == FF_CELL_NAME && names++ == 0);
        else
            ff_html_element(output, "th", class_of(field), field->heading);
    }
    ff_output_text(output, "</tr>\n");
}

void ff_html_table(ff_output *output, const ff_table *table, bool whole)
{
    ff_output_text(output, "<div class=\"scroll\"><table>\n");
    write_row(output, table, NULL, whole);
    for (size_t row = 0; row < json_array_size(table->rows); row++)
        write_row(output, table, json_array_get(table->rows, row), whole);
    ff_output_text(output, "</table></div>\n");
}
