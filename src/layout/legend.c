/* The key to a picture's colours and lines. */
#include "base/text.h"
#include "base/units.h"
#include "layout/label.h"
#include "layout/page.h"

#include <math.h>

#define OTHER "other"

/* In font sizes. */
#define LONGEST_NAME 22
#define LONGEST_NARROW_NAME 7

/* Shares that add up to no more than this are not worth a line. */
#define SLIGHT_SHARE 0.015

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

void ff_legend_add_share(GArray *legend, const char *name, double share, ff_colour colour)
{
    ff_legend_entry *entry = ff_legend_add(legend, name, ff_show_share(share).text, &colour, 1);
    entry->is_share = true;
    entry->share = share;
}

void ff_legend_add_other(GArray *legend, const ff_style *style, double share)
{
    ff_colour swatches[] = {0x6490E4, 0xD1A901, 0xD56C87};
    for (size_t i = 0; i < G_N_ELEMENTS(swatches); i++)
        swatches[i] = ff_style_washed_out(style, swatches[i]);
    ff_legend_entry *other =
        ff_legend_add(legend, OTHER, ff_show_share(share).text, swatches, G_N_ELEMENTS(swatches));
    other->is_share = true;
    other->share = share;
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

/* Two or three swatches are the stripes of one square. */
static int swatch_width(const ff_legend_entry *entry, int side)
{
    if (entry->line.width > 0)
        return (side + 2) / 2;
    return entry->swatch_count > 1 && entry->swatch_count <= 3 ? (side + 2) / 3 : side;
}

/* What follows the first folder of a path, or the first part of a name of three or more; or NULL.
 */
static const char *without_first_part(const char *name)
{
    const char *slash = strchr(name + 1, '/');
    if (slash)
        return slash;
    const char *dot = name[0] == '/' ? NULL : strchr(name, '.');
    return dot && strchr(dot + 1, '.') && !strstr(name, ".so.") ? dot + 1 : NULL;
}

/* Where room is short, a module does without its leading parts. */
static char *brief_name(const ff_page *page, const ff_legend_entry *entry)
{
    const char *rest = entry->name;
    double room = LONGEST_NARROW_NAME * page->font.size;
    while (entry->is_share && ff_page_is_narrow(page) &&
           !ff_label_fits(page->measurer, rest, page->font, room) && without_first_part(rest))
        rest = without_first_part(rest);
    return g_strconcat(rest == entry->name ? "" : FF_ELLIPSIS, rest, NULL);
}

static void write_entry(ff_page *page, ff_paragraph *p, const ff_legend_entry *entry)
{
    int side = (int)lround(page->font.size * 0.95);
    int step = swatch_width(entry, side);
    int swatches = entry->swatch_count ? entry->swatch_count * step + side / 2 : 0;
    double figure = ff_page_measure(page, entry->figure, page->font) + page->font.size / 2;
    double room = MIN(page->right - page->left - swatches - figure, LONGEST_NAME * page->font.size);
    g_autofree char *brief = brief_name(page, entry);
    g_autofree char *name = ff_label_fit(page->measurer, brief, page->font, room);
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
        p->x += round(page->font.size * 0.7);
}

/* Writes the first `kept` entries, and the others as one. */
static void write_entries(ff_page *page, const GArray *legend, guint kept)
{
    ff_paragraph p = ff_page_paragraph(page, page->font, G_MAXINT);
    double rest = 0;
    for (guint i = 0; i < legend->len; i++) {
        const ff_legend_entry *entry = &g_array_index(legend, ff_legend_entry, i);
        if (i < kept)
            write_entry(page, &p, entry);
        else
            rest += entry->share;
    }
    if (kept < legend->len) {
        g_autoptr(GArray) other = ff_legend_new();
        ff_legend_add_other(other, page->style, rest);
        write_entry(page, &p, &g_array_index(other, ff_legend_entry, 0));
    }
    ff_paragraph_end_line(&p);
}

static int count_lines(const ff_page *page, const GArray *legend, guint kept)
{
    g_autoptr(ff_scene) scrap = ff_scene_new();
    ff_page trial = *page;
    trial.scene = scrap;
    write_entries(&trial, legend, kept);
    return (trial.y - page->y) / ff_line_height(page->font);
}

static bool is_share(const GArray *legend, guint index)
{
    return g_array_index(legend, ff_legend_entry, index).is_share;
}

/* Fewer than `kept`, if giving up some slight shares saves a line. */
static guint without_a_slight_line(const ff_page *page, const GArray *legend, guint kept)
{
    int lines = count_lines(page, legend, kept);
    double lost = 0;
    for (guint fewer = kept; fewer-- > 1 && is_share(legend, fewer - 1);) {
        const ff_legend_entry *entry = &g_array_index(legend, ff_legend_entry, fewer);
        lost += strcmp(entry->name, OTHER) == 0 ? 0 : entry->share;
        if (lines == 1 || lost > SLIGHT_SHARE)
            break;
        if (count_lines(page, legend, fewer) < lines)
            return fewer;
    }
    return kept;
}

void ff_page_legend(ff_page *page, const GArray *legend)
{
    if (page->style->no_legend || legend->len == 0)
        return;
    int most_lines = (ff_page_is_narrow(page) ? 3 : 2) - page->style->terse;
    guint kept = legend->len;
    /* The heaviest share stays in any case. */
    while (kept > 1 && is_share(legend, kept - 2) && count_lines(page, legend, kept) > most_lines)
        kept--;
    write_entries(page, legend, without_a_slight_line(page, legend, kept));
    page->y += (int)lround(page->font.size * 0.7);
}
