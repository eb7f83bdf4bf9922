/* summary.md: an overview with a line for each input, then tables for as many as there is room. */
#include "base/text.h"
#include "batch/batch.h"
#include "profile/short_name.h"

/* A pull-request comment holds 65,536 characters, the least of the places that this goes to. */
#define MAX_BYTES 60000
#define MAX_OVERVIEW_BYTES 40000
#define MAX_CELL_CHARACTERS 300

typedef void (*part_writer)(const ff_batch *batch, const ff_item *item, ff_output *output);

static void write_code(const char *text, ff_output *output)
{
    g_autofree char *excerpt = ff_text_excerpt(ff_bytes_of(text), MAX_CELL_CHARACTERS);
    g_autofree char *code = ff_markdown_code(excerpt);
    ff_output_text(output, code);
}

static void write_prose(const char *text, ff_output *output)
{
    g_autofree char *excerpt = ff_text_excerpt(ff_bytes_of(text), MAX_CELL_CHARACTERS);
    g_autofree char *prose = ff_markdown_prose(excerpt);
    ff_output_text(output, prose);
}

static void write_sheet_line(const ff_batch *batch, const ff_item *item, const ff_sheet *sheet,
                             ff_output *output)
{
    const json_t *first =
        sheet->table ? json_array_get(json_object_get(sheet->table->document, "rows"), 0) : NULL;
    const char *result = sheet->failed_gate                            ? "**over the limit**"
                         : batch->has_baseline && !item->baseline_path ? "new"
                         : ff_notices_damage(item->notices)            ? "damaged"
                                                                       : "ok";
    ff_output_text(output, "| ");
    write_code(item->name, output);
    ff_output_printf(output, " | %s | ", result);
    write_prose(sheet->summary, output);
    ff_output_text(output, !first ? " | " : sheet->is_diff ? " | changed most: " : " | hottest: ");
    g_autofree char *name =
        first ? ff_title_name(json_string_value(json_object_get(first, "full_name"))) : NULL;
    write_code(name ? name : "", output);
    ff_output_text(output, " |\n");
}

/* A comparison comes right after its metric's own sheet, and says all that that does. */
static bool is_superseded(const ff_item *item, guint sheet)
{
    return sheet + 1 < item->sheets->len &&
           ((const ff_sheet *)item->sheets->pdata[sheet + 1])->is_diff;
}

static void write_overview(const ff_batch *batch, const ff_item *item, ff_output *output)
{
    if (item->status != FF_ITEM_OK) {
        ff_output_text(output, "| ");
        write_code(item->name, output);
        ff_output_text(output,
                       item->status == FF_ITEM_ERROR ? " | **failed** | | " : " | skipped | | ");
        write_prose(item->error, output);
        ff_output_text(output, " |\n");
    }
    for (guint i = 0; i < item->sheets->len; i++)
        if (!is_superseded(item, i))
            write_sheet_line(batch, item, item->sheets->pdata[i], output);
}

static void write_details(const ff_batch *batch, const ff_item *item, ff_output *output)
{
    (void)batch;
    for (guint i = 0; i < item->sheets->len; i++) {
        const ff_sheet *sheet = item->sheets->pdata[i];
        if (!sheet->table || is_superseded(item, i))
            continue;
        g_autofree char *title = g_strconcat(item->name, ": ", sheet->summary, NULL);
        g_autofree char *line = ff_text_excerpt(ff_bytes_of(title), MAX_CELL_CHARACTERS);
        g_autofree char *escaped = g_markup_escape_text(line, -1);
        ff_output_printf(output, "\n<details%s><summary><code>%s</code></summary>\n\n",
                         sheet->failed_gate ? " open" : "", escaped);
        ff_table_write_markdown(sheet->table->tables->pdata[0], output);
        ff_output_text(output, "\n</details>\n");
    }
}

/* Writes items' parts while the whole stays within `limit`, and returns how many were left out. */
static guint write_while_room(const ff_batch *batch, const GPtrArray *items, part_writer write_part,
                              size_t limit, ff_output *output)
{
    for (guint i = 0; i < items->len; i++) {
        g_autoptr(ff_output) part = ff_output_to_memory();
        write_part(batch, items->pdata[i], part);
        ff_bytes bytes = ff_output_bytes(part);
        if (ff_output_bytes(output).length + bytes.length > limit)
            return items->len - i;
        ff_output_write(output, bytes.data, bytes.length);
    }
    return 0;
}

static void write_gone(const GPtrArray *gone, ff_output *output)
{
    const guint most = 20;
    for (guint i = 0; i < MIN(gone->len, most); i++) {
        ff_output_text(output, i ? ", " : "\nGone since the baseline: ");
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(gone->pdata[i]), 100);
        write_code(name, output);
    }
    if (gone->len)
        ff_output_text(output, gone->len > most ? ", and more.\n" : ".\n");
}

void ff_batch_write_summary(const ff_batch *batch, ff_output *output)
{
    g_autoptr(ff_output) text = ff_output_to_memory();
    g_autoptr(GPtrArray) items = ff_batch_by_urgency(batch);
    g_autofree char *tally = ff_batch_tally(batch);
    ff_output_printf(text, FF_SUMMARY_MARK "\n## Profiles: %s\n\n", tally);
    if (batch->problem) {
        ff_output_text(text, "**Failed:** ");
        write_prose(batch->problem, text);
        ff_output_text(text, "\n\n");
    }
    ff_output_text(text, "| Profile | Result | Total | Note |\n| --- | --- | --- | --- |\n");
    guint unlisted = write_while_room(batch, items, write_overview, MAX_OVERVIEW_BYTES, text);
    if (unlisted)
        ff_output_printf(text, "\n%u more are in `index.html` and `report.json`.\n", unlisted);
    write_gone(batch->gone, text);
    if (write_while_room(batch, items, write_details, MAX_BYTES, text))
        ff_output_text(text, "\nThe other tables are in `index.html`.\n");
    ff_bytes bytes = ff_output_bytes(text);
    ff_output_write(output, bytes.data, bytes.length);
}
