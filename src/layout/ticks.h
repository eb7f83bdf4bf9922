/* Chooses the ticks of any linear axis: of times, amounts or counts. */
#ifndef FF_LAYOUT_TICKS_H
#define FF_LAYOUT_TICKS_H

#include "base/units.h"

/* Allows for rounding in the last digits of a double. */
#define FF_TICK_SLACK 1e-9

typedef struct {
    double size;        /* in the axis's values */
    const char *suffix; /* " ms" */
} ff_tick_unit;

typedef struct {
    double first, step;
    int count;
    ff_tick_unit unit;
    int decimals;
} ff_ticks;

/* The multiples of `step` from `low` to `high`. */
ff_ticks ff_ticks_of_step(double low, double high, double step, ff_tick_unit unit);

/* The same, for the least of ... 0.5, 1, 2, 5, 10 ... units that is not below `least_step`. */
ff_ticks ff_ticks_choose(double low, double high, double least_step, ff_tick_unit unit);

static inline double ff_tick_value(const ff_ticks *ticks, int number)
{
    return ticks->first + number * ticks->step;
}

ff_figure ff_tick_label(const ff_ticks *ticks, double value);

#endif
