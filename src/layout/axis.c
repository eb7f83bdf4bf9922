#include "layout/axis.h"

#include "layout/label.h"
#include "layout/ticks.h"

#include <math.h>

/* In font sizes. */
#define ROUND_TICK_GAP 6.5
#define LABEL_GAP 1.0

static double length_of(const ff_axis *axis)
{
    return (double)MAX(axis->end - axis->start, 1);
}

int ff_axis_x(const ff_axis *axis, int64_t time)
{
    double part = (double)(time - axis->start) / length_of(axis);
    return axis->left + (int)lround(CLAMP(part, 0, 1) * axis->width);
}

int ff_axis_height(const ff_page *page)
{
    return (int)lround(page->font.size * 1.5);
}

ff_colour ff_axis_grid_colour(const ff_page *page)
{
    return ff_colour_mix(page->theme->background, page->theme->rule, 0.7);
}

static ff_tick_unit unit_of(const ff_axis *axis)
{
    if (axis->untimed)
        return (ff_tick_unit){1, ""};
    if (!axis->milliseconds && axis->end >= 1000000000)
        return (ff_tick_unit){1e9, " s"};
    if (!axis->milliseconds && axis->end < 1000000)
        return (ff_tick_unit){1e3, " µs"};
    return (ff_tick_unit){1e6, " ms"};
}

static ff_ticks ticks_apart(const ff_axis *axis, double least)
{
    if (axis->step <= 0)
        return ff_ticks_choose((double)axis->start, (double)axis->end, MAX(least, 1),
                               unit_of(axis));
    /* Ticks that were asked for are thinned out, and lie at no round times. */
    double step = MAX(ceil(least / axis->step), 1) * axis->step;
    ff_ticks ticks = ff_ticks_of_step(0, length_of(axis), step, unit_of(axis));
    ticks.first = (double)axis->start;
    if (step < 10 * ticks.unit.size)
        ticks.decimals++;
    return ticks;
}

static ff_ticks ticks_of(const ff_page *page, const ff_axis *axis)
{
    double per_px = length_of(axis) / axis->width;
    double usual_gap = axis->step > 0 ? 1 : ROUND_TICK_GAP * page->font.size;
    ff_ticks ticks = ticks_apart(axis, usual_gap * per_px);
    ff_figure longest = ff_tick_label(&ticks, (double)axis->end);
    double label_gap =
        ff_page_measure(page, longest.text, page->font) + LABEL_GAP * page->font.size;
    ticks = ticks_apart(axis, MAX(usual_gap, label_gap) * per_px);
    /* One tick gives no scale. */
    return ticks.count > 1 ? ticks : ticks_apart(axis, MIN(label_gap, axis->width / 2.5) * per_px);
}

static int tick_x(const ff_axis *axis, const ff_ticks *ticks, int number)
{
    return MIN(ff_axis_x(axis, llround(ff_tick_value(ticks, number))),
               axis->left + axis->width - 1);
}

void ff_axis_draw_labels(ff_page *page, const ff_axis *axis)
{
    ff_ticks ticks = ticks_of(page, axis);
    int baseline = ff_label_baseline(page->y, ff_axis_height(page), page->font);
    double free_from = 0;
    for (int number = 0; number < ticks.count; number++) {
        ff_figure label = ff_tick_label(&ticks, ff_tick_value(&ticks, number));
        double width = ff_page_measure(page, label.text, page->font);
        double centred = tick_x(axis, &ticks, number) - width / 2;
        double left = round(MAX(MIN(centred, page->right - width), axis->left - 3));
        if (left < free_from)
            continue;
        ff_scene_label(page->scene, (ff_label){label.text, left, baseline, page->font,
                                               .colour = page->theme->quiet_ink});
        free_from = left + width + page->font.size / 4;
    }
    page->y += ff_axis_height(page);
}

void ff_axis_draw_grid(ff_page *page, const ff_axis *axis, int top, int bottom)
{
    ff_ticks ticks = ticks_of(page, axis);
    for (int number = 0; number < ticks.count; number++)
        ff_scene_fill(page->scene, FF_LAYER_BACK,
                      (ff_rect){tick_x(axis, &ticks, number), top, 1, bottom - top},
                      ff_axis_grid_colour(page));
}
