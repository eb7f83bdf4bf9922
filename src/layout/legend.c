/* The key to a picture's colours and lines. */
#include "layout/label.h"
#include "layout/paragraph.h"

#include <math.h>

static void legend_entry_clear(void *data)
{
    ff_legend_entry *entry = data;
    g_free(entry->name);
    g_free(entry->figure);
}

GArray *ff_legend_new(void)
{
    GArray *legend = g_array_new(FALSE, FALSE, sizeof(ff_legend_entry));
    g_array_set_clear_func(legend, legend_entry_clear);
    return legend;
}

ff_legend_entry *ff_legend_add(GArray *legend, const char *name, const char *figure,
                               const ff_colour *swatches, int swatch_count)
{
    ff_legend_entry entry = {.swatch_count = swatch_count,
                             .name = g_strdup(name ? name : ""),
                             .figure = g_strdup(figure ? figure : "")};
    for (int i = 0; i < swatch_count; i++)
        entry.swatches[i] = swatches[i];
    g_array_append_val(legend, entry);
    return &g_array_index(legend, ff_legend_entry, legend->len - 1);
}

void ff_legend_add_line(GArray *legend, const char *name, const char *figure, ff_pen line)
{
    /* It takes the room of three swatches, so that dashes show. */
    const ff_colour swatches[] = {line.colour, line.colour, line.colour};
    ff_legend_add(legend, name, figure, swatches, G_N_ELEMENTS(swatches))->line = line;
}

static void draw_key(ff_page *page, const ff_legend_entry *entry, ff_rect swatch)
{
    if (entry->line.width > 0) {
        double y =
            round(swatch.y + (swatch.height - entry->line.width) / 2) + entry->line.width / 2;
        ff_point ends[] = {{swatch.x, y}, {swatch.x + entry->swatch_count * swatch.width, y}};
        ff_scene_line(page->scene, FF_LAYER_BOXES, ends, 2, entry->line);
        return;
    }
    for (int i = 0; i < entry->swatch_count; i++, swatch.x += swatch.width)
        ff_scene_fill(page->scene, FF_LAYER_BOXES, swatch, entry->swatches[i]);
}

static void write_legend_entry(ff_paragraph *p, const ff_legend_entry *entry)
{
    ff_page *page = p->page;
    int side = (int)lround(page->font.size * 0.95);
    int step = entry->swatch_count > 1 && entry->swatch_count <= 3 ? (side + 2) / 3 : side;
    if (entry->line.width > 0)
        step = (side + 2) / 2;
    int swatches = entry->swatch_count ? entry->swatch_count * step + side / 2 : 0;
    double figure = ff_page_measure(page, entry->figure, page->font) + page->font.size;
    double room = MIN(page->right - page->left - swatches - figure, 28 * page->font.size);
    g_autofree char *name = ff_label_fit(page->measurer, entry->name, page->font, room);
    if (!name)
        return;
    if (p->x + swatches + ff_page_measure(page, name, page->font) + figure > page->right)
        ff_paragraph_end_line(p);
    int top = page->y + (ff_line_height(p->tallest) - side + 1) / 2;
    draw_key(page, entry, (ff_rect){(int)p->x, top, step, side});
    p->x += swatches;
    ff_paragraph_put(p, name, page->font, page->theme->ink);
    ff_paragraph_put(p, entry->figure, page->font, page->theme->quiet_ink);
    if (entry->swatch_count)
        p->x += round(page->font.size * 0.9);
}

void ff_page_legend(ff_page *page, const GArray *legend)
{
    if (page->style->no_legend || legend->len == 0)
        return;
    ff_paragraph p = ff_paragraph_begin(page, page->font, G_MAXINT);
    for (guint i = 0; i < legend->len; i++)
        write_legend_entry(&p, &g_array_index(legend, ff_legend_entry, i));
    ff_paragraph_end_line(&p);
    page->y += (int)lround(page->font.size * 0.7);
}
