#include "layout/axis.h"

#include "base/units.h"
#include "layout/label.h"

#include <math.h>

/* In font sizes. */
#define ROUND_TICK_GAP 6.5
#define LABEL_GAP 1.0

typedef struct {
    double first, step; /* ns */
    double unit;
    const char *unit_name;
    int decimals;
} ticks;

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

double ff_axis_round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    if (least <= power)
        return power;
    if (least <= 2 * power)
        return 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}

ff_colour ff_axis_grid_colour(const ff_page *page)
{
    return ff_colour_mix(page->theme->background, page->theme->rule, 0.7);
}

/* In whole nanoseconds. */
static double round_step(double least)
{
    return ff_axis_round_step(MAX(least, 1));
}

static char *label_of(const ticks *t, double time)
{
    return g_strdup_printf("%s %s", ff_show_fixed(time / t->unit, time > 0 ? t->decimals : 0).text,
                           t->unit_name);
}

static ticks ticks_in_unit(const ff_axis *axis)
{
    if (!axis->milliseconds && axis->end >= 1000000000)
        return (ticks){.unit = 1e9, .unit_name = "s"};
    if (!axis->milliseconds && axis->end < 1000000)
        return (ticks){.unit = 1e3, .unit_name = "µs"};
    return (ticks){.unit = 1e6, .unit_name = "ms"};
}

static ticks ticks_of_step(const ff_axis *axis, double step)
{
    ticks t = ticks_in_unit(axis);
    t.step = step;
    t.first = ceil((double)axis->start / step) * step;
    int decimals = (int)ceil(log10(t.unit / step) - 1e-9);
    /* Ticks that were asked for lie at no round times. */
    if (axis->step > 0) {
        t.first = (double)axis->start;
        decimals++;
    }
    t.decimals = CLAMP(decimals, 0, 9);
    return t;
}

/* Ticks that were asked for are thinned out until their labels fit. */
static ticks choose_ticks(const ff_page *page, const ff_axis *axis)
{
    double ns_per_px = length_of(axis) / axis->width;
    double round = round_step(ROUND_TICK_GAP * page->font.size * ns_per_px);
    ticks t = ticks_of_step(axis, axis->step > 0 ? axis->step : round);
    g_autofree char *longest = label_of(&t, (double)axis->end);
    double least =
        (ff_page_measure(page, longest, page->font) + LABEL_GAP * page->font.size) * ns_per_px;
    if (t.step >= least)
        return t;
    return ticks_of_step(axis, axis->step > 0 ? ceil(least / t.step) * t.step : round_step(least));
}

/* False past the last tick. */
static bool tick_at(const ff_axis *axis, const ticks *t, int number, double *time, int *x)
{
    *time = t->first + number * t->step;
    if (*time > (double)axis->end || number > axis->width)
        return false;
    *x = MIN(ff_axis_x(axis, llround(*time)), axis->left + axis->width - 1);
    return true;
}

void ff_axis_draw_labels(ff_page *page, const ff_axis *axis)
{
    ticks t = choose_ticks(page, axis);
    int baseline = ff_label_baseline(page->y, ff_axis_height(page), page->font);
    double time;
    double free_from = 0;
    for (int number = 0, x; tick_at(axis, &t, number, &time, &x); number++) {
        g_autofree char *text = label_of(&t, time);
        double width = ff_page_measure(page, text, page->font);
        double left = round(MAX(MIN(x - width / 2, page->right - width), axis->left - 3));
        if (left < free_from)
            continue;
        ff_scene_label(page->scene,
                       (ff_label){text, left, baseline, page->font, page->theme->quiet_ink});
        free_from = left + width + page->font.size / 4;
    }
    page->y += ff_axis_height(page);
}

void ff_axis_draw_grid(ff_page *page, const ff_axis *axis, int top, int bottom)
{
    ticks t = choose_ticks(page, axis);
    ff_colour faint = ff_axis_grid_colour(page);
    double time;
    for (int number = 0, x; tick_at(axis, &t, number, &time, &x); number++)
        ff_scene_fill(page->scene, FF_LAYER_BACK, (ff_rect){x, top, 1, bottom - top}, faint);
}
