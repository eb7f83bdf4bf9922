/* index.html: the ranking, and then each input's pictures in the same order. */
#include "batch/overview.h"
#include "html/markup.h"
#include "report/findings.h"

typedef struct {
    const ff_batch *batch;
    ff_output *output;
    bool *has_section; /* by item */
} indexer;

/* Escaped to the last colon, so that no file name can become a scheme or leave the attribute. */
static void write_link(ff_output *output, const char *before, const char *path, const char *after)
{
    g_autofree char *url = g_uri_escape_string(path, "/", FALSE);
    ff_output_printf(output, "%s\"%s\"%s", before, url, after);
}

static void write_reason(const char *name, const char *class, const char *label, const char *reason,
                         ff_output *output)
{
    ff_output_text(output, "<p class=\"reason\">");
    ff_html_element(output, "b", NULL, name);
    ff_html_element(output, "span", class, label);
    ff_html_element(output, "span", "quiet", reason);
    ff_output_text(output, "</p>\n");
}

static void write_reasons(const GPtrArray *items, const char *label, ff_output *output)
{
    for (guint i = 0; i < items->len; i++) {
        const ff_item *item = items->pdata[i];
        write_reason(item->name, item->status == FF_ITEM_SKIPPED ? "badge" : "badge warning", label,
                     item->error ? item->error : ff_notices_damage(item->notices)->text, output);
    }
}

static void write_heading(const char *class, const char *text, ff_output *output)
{
    ff_output_printf(output, "<th class=\"%s\"><button>%s</button></th>", class, text);
}

static void write_headings(const ff_batch *batch, ff_output *output)
{
    ff_output_text(output, "<thead><tr>");
    write_heading("profile", "Profile", output);
    write_heading("metric", "Metric", output);
    if (batch->has_baseline) {
        write_heading("figure change", "Change", output);
        write_heading("figure before", "Before", output);
    }
    write_heading("figure after", batch->has_baseline ? "After" : "Total", output);
    write_heading("function", "Finding", output);
    ff_output_text(output, "</tr></thead>\n");
}

static void write_figure(const char *class, double value, const ff_figure *figure,
                         ff_output *output)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    ff_output_printf(output, "<td class=\"figure %s\" data-value=\"%s\">", class,
                     g_ascii_formatd(number, sizeof number, "%.9g", MIN(value, G_MAXFLOAT)));
    ff_html_text(output, figure->text);
    ff_output_text(output, "</td>");
}

static void write_html_part(const char *part, bool is_name, ff_output *output)
{
    if (is_name)
        ff_html_element(output, "b", NULL, part);
    else
        ff_html_text(output, part);
}

static void write_findings(const ff_findings *findings, ff_output *output)
{
    ff_output_text(output, "<ol class=\"findings\">");
    for (const ff_finding *at = findings->items; at < findings->items + findings->count; at++) {
        ff_output_text(output, "<li>");
        ff_write_sentence(at, write_html_part, output);
        if (at->source)
            ff_html_element(output, "span", "quiet", at->source);
        ff_output_text(output, "</li>");
    }
    ff_output_text(output, "</ol>");
    if (findings->remark)
        ff_html_element(output, "p", "quiet", findings->remark);
}

static void write_row(const ff_batch *batch, const ff_ranked_row *row, ff_output *output)
{
    const ff_headline *line = &row->picture->headline;
    ff_figure mark = ff_ranking_mark(batch, row);
    ff_output_printf(output, "<tr%s><td class=\"profile\"><a href=\"#p%u-%u\">",
                     line->over_limit ? " class=\"over\"" : "", row->number, row->place);
    ff_html_text(output, row->item->name);
    ff_output_text(output, "</a>");
    if (mark.text[0])
        ff_html_element(output, "span", "badge", mark.text);
    ff_output_text(output, "</td>");
    ff_html_element(output, "td", "metric quiet", line->metric.text);
    if (batch->has_baseline) {
        write_figure("change", line->growth, &line->change, output);
        write_figure("before", line->before_amount, &line->before, output);
    }
    write_figure("after", line->after_amount, &line->after, output);
    ff_output_text(output, "<td class=\"function\">");
    if (row->picture->findings.count)
        ff_write_sentence(&row->picture->findings.items[0], write_html_part, output);
    ff_output_text(output, "</td></tr>\n");
}

static void write_ranked(const ff_batch *batch, const GArray *rows, ff_output *output)
{
    if (rows->len == 0)
        return;
    ff_output_text(output, "<div class=\"ranked\"><table class=\"ranking\">\n");
    write_headings(batch, output);
    ff_output_text(output, "<tbody>\n");
    for (guint i = 0; i < rows->len; i++)
        write_row(batch, ff_ranked_row_at(rows, i), output);
    ff_output_text(output, "</tbody></table></div>\n");
}

static void write_gone(const GPtrArray *gone, ff_output *output)
{
    if (gone->len == 0)
        return;
    ff_output_printf(output, "<details><summary>%u gone since the baseline</summary>\n", gone->len);
    for (guint i = 0; i < gone->len; i++)
        ff_html_element(output, "p", "reason", gone->pdata[i]);
    ff_output_text(output, "\n</details>\n");
}

static const char *page_or_thumbnail(const ff_picture *picture)
{
    for (guint i = 0; i < picture->outputs->len; i++)
        if (g_str_has_suffix(picture->outputs->pdata[i], ".html"))
            return picture->outputs->pdata[i];
    return picture->thumbnail;
}

static void write_picture(const ff_picture *picture, guint number, guint place, ff_output *output)
{
    ff_output_printf(output, "<div id=\"p%u-%u\" class=\"entry%s\">\n", number, place,
                     picture->table ? "" : " timeline");
    write_link(output, "<a class=\"picture\" href=", page_or_thumbnail(picture), ">");
    write_link(output, "<img loading=\"lazy\" src=", picture->thumbnail, " alt=\"");
    ff_html_text(output, picture->summary);
    ff_output_text(output, "\"></a>\n<div class=\"facts\">");
    ff_html_element(output, "h3", picture->headline.over_limit ? "warning" : NULL,
                    picture->summary);
    write_findings(&picture->findings, output);
    if (picture->table)
        ff_html_table(output, picture->table->tables->pdata[0], false);
    ff_output_text(output, "<p class=\"links\">");
    for (guint i = 0; i < picture->outputs->len; i++) {
        const char *extension = strrchr(picture->outputs->pdata[i], '.') + 1;
        write_link(output, "<a href=", picture->outputs->pdata[i], ">");
        ff_output_printf(output, "%s</a> ", strcmp(extension, "html") == 0 ? "explore" : extension);
    }
    ff_output_text(output, "</p></div>\n</div>\n");
}

static void write_pictures(const ff_item *item, guint number, ff_picture_role role,
                           ff_output *output)
{
    for (guint i = 0; i < item->pictures->len; i++) {
        const ff_picture *picture = item->pictures->pdata[i];
        if (picture->role == role)
            write_picture(picture, number, i, output);
    }
}

static void write_notices(const ff_item *item, ff_output *output)
{
    const ff_notices *notices = item->notices;
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION)
            ff_html_element(output, "p", notice->kind == FF_NOTICE_DAMAGE ? "warning" : "quiet",
                            notice->text);
    }
}

/* Once for each item that has pictures. */
static void write_section(const indexer *x, guint number)
{
    static const char *const badges[FF_OUTCOME_COUNT] = {
        [FF_OUTCOME_FAILED] = "over the limit", [FF_OUTCOME_ERROR] = "error"};
    const ff_item *item = x->batch->items->pdata[number];
    ff_output *output = x->output;
    if (x->has_section[number] || item->pictures->len == 0)
        return;
    x->has_section[number] = true;

    ff_output_text(output, "<section>\n<h2>");
    ff_html_text(output, item->name);
    const char *badge = badges[ff_item_outcome(item)];
    if (badge)
        ff_html_element(output, "span", "badge warning", badge);
    ff_output_text(output, "</h2>\n");
    write_notices(item, output);
    write_pictures(item, number, FF_PICTURE_DIFF, output);
    if (item->baseline_totals)
        ff_output_text(output, "<details><summary>The new profile alone</summary>\n");
    write_pictures(item, number, FF_PICTURE_PROFILE, output);
    if (item->baseline_totals)
        ff_output_text(output, "</details>\n");
    write_pictures(item, number, FF_PICTURE_CHART, output);
    ff_output_text(output, "</section>\n");
}

static void write_sections(const indexer *x, const GArray *rows)
{
    for (guint i = 0; i < rows->len; i++)
        write_section(x, ff_ranked_row_at(rows, i)->number);
}

static void write_error_sections(const indexer *x)
{
    for (guint i = 0; i < x->batch->items->len; i++)
        if (((const ff_item *)x->batch->items->pdata[i])->status == FF_ITEM_ERROR)
            write_section(x, i);
}

static void write_unchanged(const indexer *x, const GArray *numbers)
{
    if (numbers->len == 0)
        return;
    ff_output_printf(x->output, "<details><summary>%u unchanged, or within noise</summary>\n",
                     numbers->len);
    for (guint i = 0; i < numbers->len; i++)
        write_section(x, g_array_index(numbers, guint, i));
    ff_output_text(x->output, "</details>\n");
}

static void write_skipped(const GPtrArray *items, ff_output *output)
{
    if (items->len == 0)
        return;
    ff_output_printf(output, "<details><summary>%u skipped</summary>\n", items->len);
    write_reasons(items, "skipped", output);
    ff_output_text(output, "</details>\n");
}

static void write_ignored(const GPtrArray *files, ff_output *output)
{
    if (files->len == 0)
        return;
    ff_output_printf(output, "<details><summary>%u ignored, as no profile</summary>\n", files->len);
    for (guint i = 0; i < files->len; i++) {
        const ff_item *file = files->pdata[i];
        write_reason(file->name, "badge", "ignored", file->why_no_profile, output);
    }
    ff_output_text(output, "</details>\n");
}

static void write_index(const ff_batch *batch, ff_output *output)
{
    g_auto(ff_ranking) ranking = ff_ranking_of(batch);
    g_autofree bool *has_section = g_new0(bool, batch->items->len);
    indexer x = {batch, output, has_section};
    ff_html_begin(output, ranking.verdict, "img-src 'self' file: data:; script-src 'unsafe-inline'",
                  ff_html_index_css);
    ff_output_printf(output, "<main%s>\n",
                     batch->has_light_pictures ? " class=\"light-pictures\"" : "");
    ff_html_element(output, "h1", ranking.is_bad ? "warning" : NULL, ranking.verdict);
    ff_html_element(output, "p", "quiet", ranking.tally);
    if (batch->problem)
        ff_html_element(output, "p", "reason warning", batch->problem);
    write_reasons(ranking.errors, "error", output);
    write_reasons(ranking.damaged, "damaged", output);
    write_ranked(batch, ranking.rows, output);
    if (ranking.caveat)
        ff_html_element(output, "p", "reason quiet", ranking.caveat);
    write_gone(batch->gone, output);
    write_skipped(ranking.skipped, output);
    write_ignored(batch->ignored, output);
    write_unchanged(&x, ranking.unchanged);
    write_sections(&x, ranking.rows);
    write_error_sections(&x);
    ff_output_printf(output, "</main>\n<script>\n%s</script>\n</body>\n</html>\n",
                     ff_html_index_js);
}

const ff_overview ff_overview_index = {
    "index.html", "<meta name=\"generator\" content=\"flamefold\">", write_index};
