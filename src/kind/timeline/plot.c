#include "kind/timeline/plot.h"

#include "base/text.h"
#include "layout/label.h"

#include <math.h>

/* Less than a pixel is drawn as one pixel, in one of this many shades. */
#define SHADES 5
/* Smaller amounts are what is left of rounding. */
#define LEAST_AMOUNT 1e-12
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

void ff_plot_begin_chart(const ff_plot *plot)
{
    memset(plot->stack, 0, plot->column_count * sizeof *plot->stack);
}

static void add_to_column(const ff_plot *plot, uint32_t bucket, double share)
{
    uint32_t column = MIN(bucket / plot->buckets_per_column, plot->column_count - 1);
    uint32_t buckets = ff_plot_bucket(plot, column + 1) - ff_plot_bucket(plot, column);
    plot->amounts[column] += share / buckets;
}

void ff_plot_add_shares(const ff_plot *plot, const ff_track *track, double factor)
{
    for (uint32_t i = 0; i < track->cell_count; i++)
        add_to_column(plot, track->cells[i].bucket, factor * (double)track->cells[i].share);
}

void ff_plot_add_brief(const ff_plot *plot, const ff_track *track)
{
    for (uint32_t i = 0; i < track->cell_count; i++)
        add_to_column(plot, track->cells[i].bucket, (double)track->cells[i].brief);
}

double ff_plot_largest_amount(const ff_plot *plot)
{
    double largest = 0;
    for (uint32_t column = 0; column < plot->column_count; column++)
        largest = MAX(largest, plot->amounts[column]);
    return largest;
}

/* The box from `low` to `high` px above the band's foot. */
static ff_fill box_between(const ff_plot *plot, ff_rect band, double low, double high,
                           ff_colour colour)
{
    int foot = band.y + band.height;
    if (high < 1) {
        ff_colour pale =
            ff_colour_mix(plot->page->theme->background, colour, ceil(high * SHADES) / SHADES);
        return (ff_fill){{.y = foot - 1, .height = 1}, pale, FF_LAYER_BOXES};
    }
    int bottom = foot - (int)lround(MIN(low, band.height));
    int top = foot - (int)lround(MIN(high, band.height));
    return (ff_fill){{.y = top, .height = bottom - top}, colour, FF_LAYER_BOXES};
}

static bool continues(const ff_fill *box, const ff_fill *next)
{
    return next->rect.x == box->rect.x + box->rect.width && next->rect.y == box->rect.y &&
           next->rect.height == box->rect.height && next->colour == box->colour;
}

void ff_plot_stack(const ff_plot *plot, ff_rect band, double whole, ff_colour colour)
{
    ff_scene *scene = plot->page->scene;
    ff_fill box = {0};
    for (uint32_t column = 0; column < plot->column_count; column++) {
        double amount = plot->amounts[column];
        plot->amounts[column] = 0;
        if (amount < LEAST_AMOUNT)
            continue;
        double low = plot->stack[column];
        plot->stack[column] += amount / whole * band.height;
        ff_fill next = box_between(plot, band, low, plot->stack[column], colour);
        plot->stack[column] = MAX(plot->stack[column], 1);
        next.rect.x = ff_plot_x(plot, column);
        next.rect.width = ff_plot_x(plot, column + 1) - next.rect.x - plot->border;
        if (continues(&box, &next)) {
            box.rect.width += next.rect.width;
            continue;
        }
        ff_scene_fill(scene, box.layer, box.rect, box.colour);
        box = next;
    }
    ff_scene_fill(scene, box.layer, box.rect, box.colour);
}

void ff_plot_stack_pauses(const ff_plot *plot, ff_rect band)
{
    const ff_track *tracks = plot->timeline->tracks;
    ff_plot_add_shares(plot, &tracks[FF_MAJOR_TRACK], 1);
    ff_plot_stack(plot, band, 1, ff_ink_colour(plot->page, FF_INK_MAJOR_GC));
    ff_plot_add_shares(plot, &tracks[FF_GC_TRACK], 1);
    ff_plot_add_shares(plot, &tracks[FF_MAJOR_TRACK], -1);
    ff_plot_stack(plot, band, 1, ff_ink_colour(plot->page, FF_INK_MINOR_GC));
    ff_plot_add_shares(plot, &tracks[FF_SYNC_TRACK], 1);
    ff_plot_stack(plot, band, 1, ff_ink_colour(plot->page, FF_INK_SYNC));
}

ff_rect ff_plot_band(const ff_plot *plot, int height)
{
    int gap = MIN(height / 6, 2);
    return (ff_rect){plot->axis.left, plot->page->y + gap, plot->axis.width, height - 2 * gap};
}

void ff_plot_write(const ff_page *page, const char *text, double x, int height, ff_font font,
                   ff_colour colour)
{
    if (text && ff_label_fits_height(font, height))
        ff_scene_label(page->scene,
                       (ff_label){text, round(x), ff_label_baseline(page->y, height, font), font,
                                  .colour = colour});
}

void ff_plot_end_row(const ff_plot *plot, int height, ff_row_words words)
{
    ff_page *page = plot->page;
    g_autofree char *name = ff_text_excerpt(ff_bytes_of(words.title), TOOLTIP_CHARACTERS);
    g_autofree char *tooltip = g_strconcat(name, "\n", words.details, NULL);
    ff_page_region(page,
                   (ff_region){.kind = FF_REGION_ROW,
                               .rect = {page->left, page->y, page->right - page->left, height},
                               .weight = words.weight,
                               .names = (const char *[]){words.title, NULL},
                               .tooltip = tooltip,
                               .name_width = plot->axis.left - plot->total_width - page->left});
    double right = plot->axis.left - page->font.size * 0.7;
    if (plot->total_width > page->font.size)
        ff_plot_write(page, words.figure, right - ff_page_measure(page, words.figure, page->font),
                      height, page->font, page->theme->quiet_ink);
    page->y += height;
}
