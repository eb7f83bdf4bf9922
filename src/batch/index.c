#include "batch/index.h"

#include "html/markup.h"

/* Escaped to the last colon, so that no file name can become a scheme or leave the attribute. */
static void write_link(ff_output *output, const char *before, const char *path, const char *after)
{
    g_autofree char *url = g_uri_escape_string(path, "/", FALSE);
    ff_output_printf(output, "%s\"%s\"%s", before, url, after);
}

static void write_sheet(const ff_sheet *sheet, ff_output *output)
{
    const char *target = sheet->thumbnail;
    for (guint i = 0; i < sheet->outputs->len; i++)
        target =
            g_str_has_suffix(sheet->outputs->pdata[i], ".html") ? sheet->outputs->pdata[i] : target;
    ff_output_printf(output, "<div class=\"sheet%s\">\n", sheet->table ? "" : " timeline");
    if (sheet->thumbnail) {
        write_link(output, "<a class=\"picture\" href=", target, ">");
        write_link(output, "<img loading=\"lazy\" src=", sheet->thumbnail, " alt=\"");
        ff_html_text(output, sheet->summary);
        ff_output_text(output, "\"></a>\n");
    }
    ff_output_text(output, "<div class=\"facts\">");
    ff_html_element(output, "h3", sheet->failed_gate ? "warning" : NULL, sheet->summary);
    if (sheet->table)
        ff_html_table(output, sheet->table->tables->pdata[0]);
    ff_output_text(output, "<p class=\"links\">");
    for (guint i = 0; i < sheet->outputs->len; i++) {
        const char *extension = strrchr(sheet->outputs->pdata[i], '.') + 1;
        write_link(output, "<a href=", sheet->outputs->pdata[i], ">");
        ff_output_printf(output, "%s</a> ", strcmp(extension, "html") == 0 ? "explore" : extension);
    }
    ff_output_text(output, "</p></div>\n</div>\n");
}

static void write_item(const ff_batch *batch, const ff_item *item, guint number, ff_output *output)
{
    ff_output_printf(output, "<section id=\"p%u\">\n<h2>", number);
    ff_html_text(output, item->name);
    if (ff_item_failed_gate(item))
        ff_html_element(output, "span", "badge warning", "over the growth limit");
    if (batch->has_baseline && !item->baseline_path)
        ff_html_element(output, "span", "badge", "new");
    ff_output_text(output, "</h2>\n");
    g_autoptr(ff_notices) notices = ff_notices_discreet(item->notices);
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION)
            ff_html_element(output, "p", notice->kind == FF_NOTICE_DAMAGE ? "warning" : "quiet",
                            notice->text);
    }
    for (int diffs = 1; diffs >= 0; diffs--)
        for (guint i = 0; i < item->sheets->len; i++)
            if (((const ff_sheet *)item->sheets->pdata[i])->is_diff == diffs)
                write_sheet(item->sheets->pdata[i], output);
    ff_output_text(output, "</section>\n");
}

static void write_unusual(const GPtrArray *items, ff_item_status status, const char *title,
                          ff_output *output)
{
    bool any = false;
    for (guint i = 0; i < items->len; i++) {
        const ff_item *item = items->pdata[i];
        if (item->status != status)
            continue;
        if (!any)
            ff_output_printf(output, "<section>\n<h2%s>%s</h2>\n<dl>\n",
                             status == FF_ITEM_ERROR ? " class=\"warning\"" : "", title);
        any = true;
        ff_html_element(output, "dt", NULL, item->name);
        ff_html_element(output, "dd", "quiet", item->error);
    }
    if (any)
        ff_output_text(output, "\n</dl>\n</section>\n");
}

static void write_contents(const GPtrArray *items, ff_output *output)
{
    ff_output_text(output, "<nav aria-label=\"Profiles\">\n");
    for (guint i = 0; i < items->len; i++) {
        const ff_item *item = items->pdata[i];
        if (item->sheets->len == 0)
            continue;
        ff_output_printf(output, "<a href=\"#p%u\"%s>", i,
                         ff_item_failed_gate(item) ? " class=\"warning\"" : "");
        ff_html_text(output, item->name);
        ff_output_text(output, "</a>\n");
    }
    ff_output_text(output, "</nav>\n");
}

void ff_batch_write_index(const ff_batch *batch, ff_output *output)
{
    g_autoptr(GPtrArray) items = ff_batch_by_urgency(batch);
    g_autofree char *tally = ff_batch_tally(batch);
    ff_html_begin(output, "Profiles", "img-src 'self' file: data:", ff_html_index_css);
    ff_output_text(output, "<h1><b>Profiles</b> ");
    ff_html_text(output, tally);
    ff_output_text(output, "</h1>\n");
    if (batch->problem)
        ff_html_element(output, "p", "warning", batch->problem);
    if (items->len > 3)
        write_contents(items, output);
    write_unusual(items, FF_ITEM_ERROR, "Failed", output);
    for (guint i = 0; i < items->len; i++)
        if (((const ff_item *)items->pdata[i])->sheets->len)
            write_item(batch, items->pdata[i], i, output);
    if (batch->gone->len) {
        ff_output_text(output, "<section>\n<h2>Gone since the baseline</h2>\n<dl>\n");
        for (guint i = 0; i < batch->gone->len; i++)
            ff_html_element(output, "dt", NULL, batch->gone->pdata[i]);
        ff_output_text(output, "\n</dl>\n</section>\n");
    }
    write_unusual(items, FF_ITEM_SKIPPED, "Skipped", output);
    ff_output_text(output, "</body>\n</html>\n");
}
