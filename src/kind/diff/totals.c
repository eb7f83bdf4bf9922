#include "kind/diff/totals.h"

#include "layout/flame/shading.h"
#include "layout/label.h"

#include <math.h>

#define GAP 8
#define LEAST_ROOM 20

typedef struct {
    const char *name;
    double total, margin; /* in stored weight */
    ff_figure figure;
} bar;

typedef struct {
    int left;
    double pixels_per_weight;
    double common; /* what both bars have */
    ff_colour excess;
} scale;

static bar bar_of(const char *name, const ff_column *weights, double margin_cost)
{
    const ff_metric *metric = &weights->metric;
    int64_t margin = ff_weight_of_cost(metric, margin_cost);
    bar b = {name, (double)weights->total, (double)margin, ff_show_weight(metric, weights->total)};
    if (margin > 0) {
        g_strlcat(b.figure.text, " ± ", sizeof b.figure.text);
        g_strlcat(b.figure.text, ff_show_weight(metric, margin).text, sizeof b.figure.text);
    }
    return b;
}

static int x_of(const scale *s, double weight)
{
    return s->left + (int)lround(fmax(weight, 0) * s->pixels_per_weight);
}

static void draw_interval(ff_page *page, int from, int to, ff_rect row)
{
    ff_colour ink = page->theme->ink;
    int middle = row.y + row.height / 2;
    if (to - from < 3)
        return;
    ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){from, middle - 3, 1, 7}, ink);
    ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){from + 1, middle, to - from - 2, 1}, ink);
    ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){to - 1, middle - 3, 1, 7}, ink);
}

static void draw_bar(ff_page *page, const scale *s, const bar *b)
{
    int height = (int)lround(page->font.size * 1.3);
    int common = x_of(s, s->common);
    int end = x_of(s, b->total + b->margin);
    ff_rect row = {s->left, page->y + 3, common - s->left, height - 6};
    ff_rect excess = {common, row.y, x_of(s, b->total) - common, row.height};
    ff_scene_fill(page->scene, FF_LAYER_BOXES, row, page->theme->neutral);
    ff_scene_fill(page->scene, FF_LAYER_BOXES, excess, s->excess);
    draw_interval(page, x_of(s, b->total - b->margin), end, row);

    int baseline = ff_label_baseline(page->y, height, page->font);
    ff_scene_label(page->scene,
                   (ff_label){b->name, page->left, baseline, page->font, page->theme->quiet_ink});
    ff_scene_label(page->scene,
                   (ff_label){b->figure.text, end + GAP, baseline, page->font, page->theme->ink});
    page->y += height;
}

static ff_colour colour_of_excess(const ff_page *page, const ff_comparison *c)
{
    const int shade = FF_STRONGEST_SHADE - 1;
    ff_change change = ff_total_change(c);
    if (change.noise)
        return page->theme->neutral;
    return ff_shade_colour(page->style, change.amount > 0 ? shade : -shade);
}

void ff_draw_diff_totals(ff_page *page, const ff_comparison *comparison)
{
    const ff_repeats *repeats = comparison->repeats;
    bool varies = repeats && !repeats->exact;
    bar before = bar_of("before", ff_before(comparison), varies ? repeats->margin_before : 0);
    bar after = bar_of("after", ff_after(comparison), varies ? repeats->margin_after : 0);
    double figure_width = fmax(ff_page_measure(page, before.figure.text, page->font),
                               ff_page_measure(page, after.figure.text, page->font));
    int left = page->left + (int)ceil(ff_page_measure(page, before.name, page->font)) + GAP;
    double room = page->right - left - GAP - ceil(figure_width);
    if (room < LEAST_ROOM)
        return;
    scale s = {.left = left,
               .pixels_per_weight =
                   room / fmax(before.total + before.margin, after.total + after.margin),
               .common = fmin(before.total, after.total),
               .excess = colour_of_excess(page, comparison)};
    draw_bar(page, &s, &before);
    draw_bar(page, &s, &after);
    page->y += GAP;
}
