#include "layout/timeline/plot.h"

#include "base/text.h"
#include "base/units.h"
#include "layout/label.h"

#include <math.h>

/* How much of the full colour the palest shade has, so that the briefest run still shows. */
#define PALEST_ON_LIGHT 0.24
#define PALEST_ON_DARK 0.3
#define TOOLTIP_CHARACTERS 300

uint32_t ff_plot_bucket(const ff_plot *plot, uint32_t column)
{
    return column < plot->column_count ? column * plot->buckets_per_column
                                       : plot->timeline->bucket_count;
}

int ff_plot_x(const ff_plot *plot, uint32_t column)
{
    double part = (double)ff_plot_bucket(plot, column) / plot->timeline->bucket_count;
    return plot->axis.left + (int)lround(part * plot->axis.width);
}

double ff_plot_mean(const ff_plot *plot, const double *shares, uint32_t column)
{
    uint32_t first = ff_plot_bucket(plot, column);
    uint32_t end = ff_plot_bucket(plot, column + 1);
    double sum = 0;
    for (uint32_t bucket = first; bucket < end; bucket++)
        sum += shares[bucket];
    return sum / (end - first);
}

ff_colour ff_plot_colour(const ff_page *page, ff_track_kind kind, int shade)
{
    /* Vermilion, green and blue as colour-blind readers can tell them apart. */
    static const ff_colour colours[][FF_TRACK_WORK + 1] = {
        [FF_THEME_LIGHT] = {0xD9590B, 0x0B8467, 0x1F63C6, 0x1F63C6},
        [FF_THEME_DARK] = {0xFF9447, 0x45D1A8, 0x6FAEFF, 0x6FAEFF},
    };
    double palest = page->style->theme == FF_THEME_DARK ? PALEST_ON_DARK : PALEST_ON_LIGHT;
    return ff_colour_mix(page->theme->background, colours[page->style->theme][kind],
                         palest + (1 - palest) * (shade - 1) / (FF_SHADES - 1));
}

ff_colour ff_plot_life_colour(const ff_page *page)
{
    return ff_colour_mix(page->theme->neutral, page->theme->quiet_ink, 0.2);
}

static void write_text(const ff_page *page, const char *text, double x, int height, ff_font font,
                       ff_colour colour)
{
    if (text && height >= font.size * 0.9)
        ff_scene_label(
            page->scene,
            (ff_label){text, round(x), ff_label_baseline(page->y, height, font), font, colour});
}

void ff_plot_caption(const ff_plot *plot, int height, const char *title, const char *figure)
{
    const ff_page *page = plot->page;
    double right = plot->axis.left - page->font.size * 0.7;
    g_autofree char *fitted = ff_label_fit(page->measurer, title, page->font,
                                           plot->axis.left - plot->total_width - page->left);
    write_text(page, fitted, page->left, height, page->font, page->theme->ink);
    if (plot->total_width > page->font.size)
        write_text(page, figure, right - ff_page_measure(page, figure, page->font), height,
                   page->font, page->theme->quiet_ink);
}

static int shade_at(const ff_plot *plot, uint32_t column)
{
    double share = ff_plot_mean(plot, plot->shares, column);
    return share > 0 ? (int)CLAMP(ceil(share * FF_SHADES - 1e-4), 1, FF_SHADES) : 0;
}

static int life_at(const ff_plot *plot, uint32_t column)
{
    for (uint32_t at = ff_plot_bucket(plot, column); at < ff_plot_bucket(plot, column + 1); at++)
        if (plot->alive[at] > 0)
            return 1;
    return 0;
}

/* Where the columns from `first` on stop being alike. */
static uint32_t end_of_run(const ff_plot *plot, uint32_t first,
                           int (*value_at)(const ff_plot *, uint32_t))
{
    int value = value_at(plot, first);
    uint32_t end = first + 1;
    while (end < plot->column_count && value_at(plot, end) == value)
        end++;
    return end;
}

static void draw_shades(const ff_plot *plot, const ff_row *row, ff_rect band)
{
    const ff_page *page = plot->page;
    for (uint32_t column = 0, end; column < plot->column_count; column = end) {
        end = plot->border ? column + 1 : end_of_run(plot, column, shade_at);
        int shade = shade_at(plot, column);
        band.x = ff_plot_x(plot, column);
        band.width = ff_plot_x(plot, end) - band.x - plot->border;
        if (shade > 0)
            ff_scene_fill(page->scene, FF_LAYER_BOXES, band,
                          ff_plot_colour(page, row->mixed ? FF_TRACK_WORK : row->kind, shade));
    }
}

static void draw_life(const ff_plot *plot, ff_rect band)
{
    int thickness = MAX(band.height / 7, 1);
    ff_rect line = {.y = band.y + (band.height - thickness) / 2, .height = thickness};
    for (uint32_t column = 0, end; column < plot->column_count; column = end) {
        end = end_of_run(plot, column, life_at);
        line.x = ff_plot_x(plot, column);
        line.width = ff_plot_x(plot, end) - line.x;
        if (life_at(plot, column))
            ff_scene_fill(plot->page->scene, FF_LAYER_GRID, line, ff_plot_life_colour(plot->page));
    }
}

static void draw_section(const ff_plot *plot, const char *title)
{
    const ff_page *page = plot->page;
    ff_font font = {round(page->font.size * 0.88), true};
    g_autofree char *fitted = ff_label_fit(page->measurer, title, font, page->right - page->left);
    write_text(page, fitted, page->left, plot->row_height + 2, font, page->theme->quiet_ink);
    ff_scene_fill(page->scene, FF_LAYER_GRID,
                  (ff_rect){page->left, page->y, page->right - page->left, 1}, page->theme->rule);
}

static void draw_tracks(const ff_plot *plot, const ff_rows *rows, const ff_row *row,
                        const char *title)
{
    const ff_page *page = plot->page;
    int gap = MIN(plot->row_height / 6, 2);
    ff_rect band = {.y = page->y + gap, .height = plot->row_height - 2 * gap};
    ff_row_lives(rows, row, plot->alive);
    draw_life(plot, band);
    ff_row_shares(rows, row, plot->shares);
    draw_shades(plot, row, band);

    ff_figure total = ff_show_duration((double)row->total);
    ff_plot_caption(plot, plot->row_height, title, total.text);
    g_autofree char *name = ff_text_excerpt(ff_bytes_of(title), TOOLTIP_CHARACTERS);
    g_autofree char *tooltip = g_strdup_printf(
        "%s\ntotal %s (%s of the time shown)", name, total.text,
        ff_show_share(ff_share(row->total, ff_timeline_length(plot->timeline))).text);
    ff_scene_tooltip(page->scene,
                     (ff_rect){page->left, page->y, page->right - page->left, plot->row_height},
                     tooltip);
}

void ff_plot_row(const ff_plot *plot, const ff_rows *rows, const ff_row *row)
{
    g_autofree char *title = ff_row_title(rows, row);
    if (ff_row_is_section(row))
        draw_section(plot, title);
    else
        draw_tracks(plot, rows, row, title);
    plot->page->y += plot->row_height;
}
