/* summary.md: the ranking, and then as much of the rest as there is room for. */
#include "base/text.h"
#include "batch/overview.h"
#include "report/findings.h"

#define MARK "<!-- written by flamefold batch -->"

/* A pull-request comment holds 65,536 characters, the least of the places that this goes to. Each
 * part stops where the text has reached its number of bytes, so that the next one still has room.
 */
#define TROUBLES_END 12000
#define RANKED_END 36000
#define TABLES_END 48000
#define FOLDED_END 56000

#define MAX_CELL_CHARACTERS 300
#define OPEN_ROWS 20
#define MAX_TABLES 10

/* Of the summary so far, which is in memory. */
static size_t size_of(ff_output *text)
{
    return ff_output_bytes(text).length;
}

static void write_escaped(const char *words, char *(*escape)(const char *), ff_output *text)
{
    g_autofree char *excerpt = ff_text_excerpt(ff_bytes_of(words), MAX_CELL_CHARACTERS);
    g_autofree char *escaped = escape(excerpt);
    ff_output_text(text, escaped);
}

static void write_code(const char *words, ff_output *text)
{
    write_escaped(words, ff_markdown_code, text);
}

static void write_prose(const char *words, ff_output *text)
{
    write_escaped(words, ff_markdown_prose, text);
}

static void write_cell_part(const char *part, bool is_name, ff_output *text)
{
    write_escaped(part, is_name ? ff_markdown_code : ff_markdown_prose, text);
}

static void write_left_out(guint count, ff_output *text)
{
    if (count)
        ff_output_printf(text, "\n%u more are in `index.html` and `report.json`.\n", count);
}

static void write_reasons(const GPtrArray *items, const char *label, size_t end, ff_output *text)
{
    guint i = 0;
    for (; i < items->len && size_of(text) < end; i++) {
        const ff_item *item = items->pdata[i];
        ff_output_printf(text, "%s- **%s** ", i == 0 ? "\n" : "", label);
        write_code(item->name, text);
        ff_output_text(text, ": ");
        write_prose(item->error ? item->error : ff_notices_damage(item->notices)->text, text);
        ff_output_text(text, "\n");
    }
    write_left_out(items->len - i, text);
}

static void write_row(const ff_batch *batch, const ff_ranked_row *row, ff_output *text)
{
    const ff_headline *line = &row->picture->headline;
    ff_figure mark = ff_ranking_mark(batch, row);
    ff_output_text(text, "| ");
    write_code(row->item->name, text);
    if (mark.text[0])
        ff_output_printf(text, line->over_limit ? " **%s**" : " (%s)", mark.text);
    ff_output_text(text, " | ");
    write_prose(line->metric.text, text);
    if (batch->has_baseline)
        ff_output_printf(text, " | %s | %s", line->change.text, line->before.text);
    ff_output_printf(text, " | %s | ", line->after.text);
    if (row->picture->findings.count)
        ff_write_sentence(&row->picture->findings.items[0], write_cell_part, text);
    ff_output_text(text, " |\n");
}

/* The rows from `first` to before `last`, as far as there is room. */
static void write_rows(const ff_batch *batch, const GArray *rows, guint first, guint last,
                       ff_output *text)
{
    if (batch->has_baseline)
        ff_output_text(text, "\n| Profile | Metric | Change | Before | After | Finding |\n"
                             "| --- | --- | ---: | ---: | ---: | --- |\n");
    else
        ff_output_text(text, "\n| Profile | Metric | Total | Finding |\n"
                             "| --- | --- | ---: | --- |\n");
    guint i = first;
    for (; i < last && size_of(text) < RANKED_END; i++)
        write_row(batch, ff_ranked_row_at(rows, i), text);
    write_left_out(last - i, text);
}

/* No row that is over the limit is folded away. */
static void write_ranked(const ff_batch *batch, const GArray *rows, ff_output *text)
{
    guint open = MIN(rows->len, OPEN_ROWS);
    while (open < rows->len && ff_ranked_row_at(rows, open)->picture->headline.over_limit)
        open++;
    if (open)
        write_rows(batch, rows, 0, open, text);
    if (open == rows->len)
        return;
    ff_output_printf(text, "\n<details><summary>%u more</summary>\n", rows->len - open);
    write_rows(batch, rows, open, rows->len, text);
    ff_output_text(text, "\n</details>\n");
}

static void write_table(const ff_ranked_row *row, ff_output *text)
{
    g_autofree char *title = g_strconcat(row->item->name, ": ", row->picture->summary, NULL);
    g_autofree char *line = ff_text_excerpt(ff_bytes_of(title), MAX_CELL_CHARACTERS);
    g_autofree char *escaped = g_markup_escape_text(line, -1);
    ff_output_printf(text, "\n<details%s><summary><code>%s</code></summary>\n\n",
                     row->picture->headline.over_limit ? " open" : "", escaped);
    const ff_findings *findings = &row->picture->findings;
    ff_markdown_write_findings(findings, NULL, text);
    if (findings->remark) {
        ff_output_text(text, findings->count ? "\n" : "");
        write_prose(findings->remark, text);
        ff_output_text(text, "\n");
    }
    ff_output_text(text, "\n");
    ff_table_write_markdown(row->picture->table->tables->pdata[0], text);
    ff_output_text(text, "\n</details>\n");
}

/* A table has no bound on its size, so each is measured before it is added. */
static void write_tables(const GArray *rows, ff_output *text)
{
    guint i = 0;
    for (; i < MIN(rows->len, MAX_TABLES); i++) {
        const ff_ranked_row *row = ff_ranked_row_at(rows, i);
        if (!row->picture->table)
            continue;
        g_autoptr(ff_output) part = ff_output_to_memory();
        write_table(row, part);
        if (size_of(text) + size_of(part) > TABLES_END)
            break;
        ff_output_text(text, ff_output_bytes(part).data);
    }
    if (i < rows->len)
        ff_output_text(text, "\nThe other tables are in `index.html`.\n");
}

static void write_gone(const GPtrArray *gone, ff_output *text)
{
    guint i = 0;
    for (; i < MIN(gone->len, OPEN_ROWS) && size_of(text) < TABLES_END; i++) {
        ff_output_text(text, i == 0 ? "\nGone since the baseline: " : ", ");
        write_code(gone->pdata[i], text);
    }
    if (i > 0)
        ff_output_text(text, ".\n");
    write_left_out(gone->len - i, text);
}

static void write_unchanged_item(const ff_item *item, ff_output *text)
{
    const char *separator = ": ";
    ff_output_text(text, "- ");
    write_code(item->name, text);
    for (guint i = 0; i < item->pictures->len; i++) {
        const ff_picture *picture = item->pictures->pdata[i];
        if (picture->role != FF_PICTURE_DIFF)
            continue;
        ff_output_text(text, separator);
        write_prose(picture->summary, text);
        separator = "; ";
    }
    ff_output_text(text, "\n");
}

static void write_unchanged(const ff_batch *batch, const GArray *numbers, ff_output *text)
{
    if (numbers->len == 0)
        return;
    ff_output_printf(text, "\n<details><summary>%u unchanged, or within noise</summary>\n\n",
                     numbers->len);
    guint i = 0;
    for (; i < numbers->len && size_of(text) < FOLDED_END; i++)
        write_unchanged_item(batch->items->pdata[g_array_index(numbers, guint, i)], text);
    write_left_out(numbers->len - i, text);
    ff_output_text(text, "\n</details>\n");
}

static void write_skipped(const GPtrArray *items, ff_output *text)
{
    if (items->len == 0)
        return;
    ff_output_printf(text, "\n<details><summary>%u skipped</summary>\n", items->len);
    write_reasons(items, "Skipped", FOLDED_END, text);
    ff_output_text(text, "\n</details>\n");
}

static void write_ignored(const GPtrArray *files, ff_output *text)
{
    guint i = 0;
    for (; i < MIN(files->len, OPEN_ROWS) && size_of(text) < FOLDED_END; i++) {
        ff_output_text(text, i == 0 ? "\nIgnored, as no profile: " : ", ");
        write_code(((const ff_item *)files->pdata[i])->name, text);
    }
    if (i > 0)
        ff_output_text(text, ".\n");
    write_left_out(files->len - i, text);
}

static void write_summary(const ff_batch *batch, ff_output *output)
{
    g_auto(ff_ranking) ranking = ff_ranking_of(batch);
    g_autoptr(ff_output) text = ff_output_to_memory();
    ff_output_printf(text, MARK "\n## %s\n\n%s.\n", ranking.verdict, ranking.tally);
    if (batch->problem) {
        ff_output_text(text, "\n**Error:** ");
        write_prose(batch->problem, text);
        ff_output_text(text, "\n");
    }
    write_reasons(ranking.errors, "Error", TROUBLES_END, text);
    write_reasons(ranking.damaged, "Damaged", TROUBLES_END, text);
    write_ranked(batch, ranking.rows, text);
    if (ranking.caveat)
        ff_output_printf(text, "\n%s\n", ranking.caveat);
    write_gone(batch->gone, text);
    write_tables(ranking.rows, text);
    write_unchanged(batch, ranking.unchanged, text);
    write_skipped(ranking.skipped, text);
    write_ignored(batch->ignored, text);
    ff_output_text(output, ff_output_bytes(text).data);
}

const ff_overview ff_overview_summary = {"summary.md", MARK, write_summary};
