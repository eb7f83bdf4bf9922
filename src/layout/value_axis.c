#include "layout/value_axis.h"

#include "layout/axis.h"
#include "layout/label.h"
#include "layout/ticks.h"

#include <math.h>

/* In font sizes. */
#define TICK_GAP 2.4
#define LOGARITHMIC_TICK_GAP 1.6
#define LABEL_GAP 0.5

#define MAX_TICKS 64

/* Units, each `ratio` times the one before. An amount is a number of the first. */
typedef struct {
    double ratio;
    const char *names[7];
} unit_ladder;

static const unit_ladder ladders[] = {
    [FF_DIMENSION_COUNT] = {1000, {"", " k", " M", " G", " T", " P"}},
    [FF_DIMENSION_TIME] = {1000, {" ns", " µs", " ms", " s"}},
    [FF_DIMENSION_BYTES] = {1024, {" B", " KiB", " MiB", " GiB", " TiB", " PiB"}},
};

typedef struct {
    double value;
    ff_figure label;
} tick;

/* The amount that one stored weight stands for. */
static double amount_per_value(const ff_value_axis *axis)
{
    const ff_metric *metric = &axis->metric;
    double raw_unit = metric->dimension == FF_DIMENSION_TIME ? (double)metric->unit_ns : 1;
    return raw_unit / (double)ff_power_of_ten(metric->decimals);
}

static ff_tick_unit unit_for(const ff_value_axis *axis, double amount)
{
    const unit_ladder *ladder = &ladders[axis->metric.dimension];
    ff_tick_unit best = {1, ladder->names[0]};
    for (size_t i = 1;
         ladder->names[i] && amount * (1 + FF_TICK_SLACK) >= best.size * ladder->ratio; i++)
        best = (ff_tick_unit){best.size * ladder->ratio, ladder->names[i]};
    return best;
}

static tick tick_of(const ff_value_axis *axis, const ff_ticks *ticks, double amount)
{
    return (tick){amount / amount_per_value(axis),
                  amount == 0 ? (ff_figure){"0"} : ff_tick_label(ticks, amount)};
}

/* Of a linear axis, in amounts. */
static ff_ticks even_ticks(const ff_page *page, const ff_value_axis *axis)
{
    double scale = amount_per_value(axis);
    int steps = CLAMP((int)(axis->height / (TICK_GAP * page->font.size)), 1, MAX_TICKS / 2);
    double least = MAX((axis->high - axis->low) / steps, 1);
    return ff_ticks_choose(axis->low * scale, axis->high * scale, least * scale,
                           unit_for(axis, axis->high * scale));
}

static size_t linear_ticks(const ff_page *page, const ff_value_axis *axis, tick *ticks)
{
    ff_ticks even = even_ticks(page, axis);
    for (int number = 0; number < even.count; number++)
        ticks[number] = tick_of(axis, &even, ff_tick_value(&even, number));
    return (size_t)even.count;
}

/* 1, 10 and 100 of each unit, counted from 0. */
static double decade(const ff_value_axis *axis, int number)
{
    return pow(10, number % 3) * pow(ladders[axis->metric.dimension].ratio, trunc(number / 3.0));
}

/* The last decade that is not above `value`. */
static int decade_below(const ff_value_axis *axis, double value)
{
    double amount = MAX(value, 1) * amount_per_value(axis) * (1 + FF_TICK_SLACK);
    int number = -FF_MAX_DECIMALS;
    while (number < MAX_TICKS / 2 && decade(axis, number + 1) <= amount)
        number++;
    return number;
}

static size_t logarithmic_ticks(const ff_page *page, const ff_value_axis *axis, tick *ticks)
{
    int first = decade_below(axis, axis->low);
    int last = decade_below(axis, axis->high);
    double needed = (last - first) * LOGARITHMIC_TICK_GAP * page->font.size;
    int stride = MAX((int)ceil(needed / MAX(axis->height, 1)), 1);
    size_t count = 0;
    for (int number = first; number <= last; number += stride) {
        double amount = decade(axis, number);
        ff_ticks alone = ff_ticks_of_step(amount, amount, amount, unit_for(axis, amount));
        if (amount * (1 + FF_TICK_SLACK) >= axis->low * amount_per_value(axis))
            ticks[count++] = tick_of(axis, &alone, amount);
    }
    return count;
}

static size_t list_ticks(const ff_page *page, const ff_value_axis *axis, tick ticks[MAX_TICKS])
{
    if (axis->logarithmic)
        return logarithmic_ticks(page, axis, ticks);
    return linear_ticks(page, axis, ticks);
}

void ff_value_axis_round(const ff_page *page, ff_value_axis *axis)
{
    double scale = amount_per_value(axis);
    if (axis->logarithmic) {
        int first = decade_below(axis, axis->low);
        int last = decade_below(axis, axis->high * (1 - 2 * FF_TICK_SLACK)) + 1;
        axis->low = decade(axis, first) / scale;
        axis->high = decade(axis, MAX(last, first + 1)) / scale;
        return;
    }
    double step = even_ticks(page, axis).step / scale;
    axis->low = floor(axis->low / step + FF_TICK_SLACK) * step;
    axis->high = MAX(ceil(axis->high / step - FF_TICK_SLACK) * step, axis->low + step);
}

static double position_of(const ff_value_axis *axis, double value)
{
    return axis->logarithmic ? log(MAX(value, 1)) : value;
}

double ff_value_axis_y(const ff_value_axis *axis, double value)
{
    double foot = position_of(axis, axis->low);
    double length = position_of(axis, axis->high) - foot;
    double part = length > 0 ? (position_of(axis, value) - foot) / length : 0;
    return axis->top + (1 - CLAMP(part, 0, 1)) * axis->height;
}

int ff_value_axis_width(const ff_page *page, const ff_value_axis *axis)
{
    tick ticks[MAX_TICKS];
    size_t count = list_ticks(page, axis, ticks);
    double widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = fmax(widest, ff_page_measure(page, ticks[i].label.text, page->font));
    return (int)ceil(widest + LABEL_GAP * page->font.size);
}

void ff_value_axis_draw(ff_page *page, const ff_value_axis *axis, int left, int right)
{
    tick ticks[MAX_TICKS];
    size_t count = list_ticks(page, axis, ticks);
    for (size_t i = 0; i < count; i++) {
        const char *text = ticks[i].label.text;
        int y = (int)lround(ff_value_axis_y(axis, ticks[i].value));
        ff_scene_fill(page->scene, FF_LAYER_BACK, (ff_rect){left, y, right - left, 1},
                      ff_axis_grid_colour(page));
        double x = left - LABEL_GAP * page->font.size - ff_page_measure(page, text, page->font);
        ff_scene_label(page->scene, (ff_label){text, round(x), ff_label_baseline(y, 1, page->font),
                                               page->font, .colour = page->theme->quiet_ink});
    }
}
