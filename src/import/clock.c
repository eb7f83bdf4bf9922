#include "import/clock.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const struct {
    const char *name, *symbol;
    int64_t length;
} units[] = {
    {"nanoseconds", "ns", 1},
    {"microseconds", "us", 1000},
    {"milliseconds", "ms", 1000000},
    {"seconds", "s", 1000000000},
};

bool ff_clock_round(double nanoseconds, int64_t *time)
{
    bool fits = fabs(nanoseconds) < (double)(INT64_MAX / 4);
    *time = fits ? llround(nanoseconds) : 0;
    return fits;
}

int64_t ff_time_unit_length(const char *unit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (strcmp(unit, units[i].name) == 0 || strcmp(unit, units[i].symbol) == 0)
            return units[i].length;
    return 0;
}

ff_metric ff_time_metric(const char *name, int64_t unit_ns)
{
    size_t unit = G_N_ELEMENTS(units) - 1;
    while (unit && units[unit].length != unit_ns)
        unit--;
    ff_metric metric = ff_metric_make(name, units[unit].name, FF_DIMENSION_TIME);
    metric.unit_ns = unit_ns;
    return metric;
}

ff_metric ff_samples_metric(void)
{
    ff_metric metric = ff_metric_make("samples", "count", FF_DIMENSION_COUNT);
    metric.sample_weight = 1;
    return metric;
}
