#include "import/clock.h"

#include <math.h>

static const struct {
    const char *name, *symbol;
    int64_t length;
} units[] = {
    {"nanoseconds", "ns", 1},
    {"microseconds", "us", 1000},
    {"milliseconds", "ms", 1000000},
    {"seconds", "s", 1000000000},
};

static bool read_option(const char *option, const char *text, int64_t *time, GError **error)
{
    return !text || ff_parse_duration(text, time) ||
           FF_FAIL(error, FF_ERROR_USAGE,
                   "%s %s is not a time, and only eventlogs have markers" FF_ADVICE
                   "write it like 1.5s or 200ms",
                   option, text);
}

bool ff_clock_init(ff_clock *clock, const ff_import_options *options, GError **error)
{
    *clock = (ff_clock){.to = INT64_MAX, .limited = options->from || options->to};
    return read_option("--from", options->from, &clock->from, error) &&
           read_option("--to", options->to, &clock->to, error) &&
           (clock->from < clock->to ||
            FF_FAIL(error, FF_ERROR_USAGE,
                    "--to is not later than --from" FF_ADVICE "give a wider range"));
}

bool ff_clock_holds(ff_clock *clock, int64_t time)
{
    bool holds = MAX(time, 0) >= clock->from && time < clock->to;
    clock->latest = MAX(clock->latest, time);
    clock->met |= holds;
    return holds;
}

int64_t ff_clock_overlap(ff_clock *clock, int64_t start, int64_t end)
{
    clock->latest = MAX(clock->latest, end);
    start = MAX(start, clock->from);
    end = MIN(end, clock->to);
    clock->met |= end > start;
    return end > start ? end - start : 0;
}

bool ff_clock_finish(const ff_clock *clock, ff_profile *profile, GError **error)
{
    if (!clock->limited)
        return true;
    ff_figure length = ff_show_duration((double)clock->latest);
    if (!clock->met)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "no sample lies in that range" FF_ADVICE
                       "--from and --to count from the first sample, and the recording lasts %s",
                       length.text);
    ff_notices_add(profile->notices, FF_NOTICE_CAPTION, "Only from %s to %s of %s.",
                   ff_show_duration((double)clock->from).text,
                   ff_show_duration((double)MIN(clock->to, clock->latest)).text, length.text);
    return true;
}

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
