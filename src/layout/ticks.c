#include "layout/ticks.h"

#include <glib.h>
#include <math.h>

#define MOST_DECIMALS 9

static double round_up(double least)
{
    double power = pow(10, floor(log10(least)));
    if (least <= power)
        return power;
    if (least <= 2 * power)
        return 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}

ff_ticks ff_ticks_of_step(double low, double high, double step, ff_tick_unit unit)
{
    double first = ceil(low / step - FF_TICK_SLACK) * step;
    int decimals = (int)ceil(log10(unit.size / step) - FF_TICK_SLACK);
    return (ff_ticks){.first = first,
                      .step = step,
                      .count = (int)floor((high - first) / step + FF_TICK_SLACK) + 1,
                      .unit = unit,
                      .decimals = CLAMP(decimals, 0, MOST_DECIMALS)};
}

ff_ticks ff_ticks_choose(double low, double high, double least_step, ff_tick_unit unit)
{
    return ff_ticks_of_step(low, high, round_up(least_step / unit.size) * unit.size, unit);
}

ff_figure ff_tick_label(const ff_ticks *ticks, double value)
{
    ff_figure label = ff_show_fixed(value / ticks->unit.size, value > 0 ? ticks->decimals : 0);
    g_strlcat(label.text, ticks->unit.suffix, sizeof label.text);
    return label;
}
