#include "import/perf/events.h"

#include "base/text.h"
#include "import/clock.h"

#define FIRST_EVENT (FF_PERF_SAMPLES + 1)

int ff_perf_event_column(ff_perf_events *events, const ff_perf_heading *heading,
                         ff_profile *profile, GError **error)
{
    if (heading->event.length == 0 && heading->period < 0)
        return FF_PERF_SAMPLES;
    ff_bytes event = heading->event.length ? heading->event : ff_bytes_of("period");
    uint32_t id = ff_names_add(&events->names, event, error);
    if (id == FF_NONE)
        return -1;
    int column = FIRST_EVENT + (int)id;
    if (column < profile->column_count)
        return column;
    if (column < FF_MAX_METRICS)
        return ff_profile_add_metric(profile, (ff_metric){0}, error);
    ff_set_error(error, FF_ERROR_LIMIT,
                 "more than %d events, which is the limit" FF_ADVICE
                 "`perf script --per-event-dump` writes a file for each",
                 FF_MAX_METRICS - 1);
    return -1;
}

static ff_bytes event_at(const ff_perf_events *events, uint32_t id)
{
    return ff_bytes_of(events->names.items[id].text);
}

/* Modifiers stay only where they tell two events apart. */
static char *metric_name(const ff_perf_events *events, uint32_t id)
{
    ff_bytes name = ff_perf_without_modifiers(event_at(events, id));
    for (uint32_t other = 0; other < events->names.count; other++)
        if (other != id && ff_bytes_equal(name, ff_perf_without_modifiers(event_at(events, other))))
            return ff_text_clean(event_at(events, id));
    return ff_bytes_is(name, "samples") ? g_strdup("samples event") : ff_text_clean(name);
}

static void describe(ff_column *column, const char *name, ff_perf_tally tally)
{
    g_autofree char *noun = g_strconcat(name, " samples", NULL);
    bool is_clock = g_str_has_prefix(name, "cpu-clock") || g_str_has_prefix(name, "task-clock");
    if (tally.with_period == 0)
        column->metric =
            ff_metric_make(name, strlen(noun) < sizeof column->metric.unit ? noun : "event samples",
                           FF_DIMENSION_COUNT);
    else if (is_clock)
        column->metric = ff_time_metric(name, 1);
    else
        column->metric = ff_metric_make(name, "count", FF_DIMENSION_COUNT);
    column->metric.sample_weight = ff_share(column->total, tally.samples);
}

/* Of "cpu_core/cycles/P", "cycles/P"; empty for an event that names no PMU. */
static ff_bytes without_pmu(ff_bytes event)
{
    ff_bytes_split(&event, '/');
    return event;
}

/* "cycles/P" and "cycles:P/" give "cycles"; if that is taken, they keep their modifiers. */
static char *name_of_sum(const ff_profile *profile, ff_bytes event)
{
    ff_bytes modifiers = event;
    ff_bytes inner = ff_bytes_split(&modifiers, '/');
    g_autofree char *bare = ff_text_clean(ff_perf_without_modifiers(inner));
    return ff_profile_find_metric(profile, bare) < 0 ? g_steal_pointer(&bare)
                                                     : ff_text_clean(event);
}

/* Adds to the column `sum` those whose places in `parts` are set. */
static bool add_columns(ff_profile *profile, const bool *parts, int sum, GError **error)
{
    for (int column = 0; column < sum; column++)
        for (uint32_t node = 0; parts[column] && node < profile->node_count; node++)
            if (!ff_profile_add(profile, node, sum, profile->columns[column].self[node], error))
                return false;
    size_t step_count = profile->sequence ? profile->sequence->count : 0;
    for (size_t i = 0; i < step_count; i++) {
        ff_sequence_step step = profile->sequence->steps[i];
        if (!parts[step.column])
            continue;
        step.column = (uint8_t)sum;
        if (!ff_sequence_add(profile->sequence, step, error))
            return false;
    }
    return true;
}

/* Sums the event `first` and the later ones that differ only in their PMU. A run that stayed on one
 * of Intel's two kinds of core gets the sum too, so that it compares with other runs. */
static bool sum_over_pmus(const ff_perf_events *events, uint32_t first, ff_profile *profile,
                          GError **error)
{
    ff_bytes event = without_pmu(event_at(events, first));
    bool parts[FF_MAX_METRICS] = {false};
    int part_count = 0;
    ff_perf_tally tally = {0};
    for (uint32_t id = 0; event.length && id < events->names.count; id++) {
        if (!ff_bytes_equal(event, without_pmu(event_at(events, id))))
            continue;
        if (id < first)
            return true;
        parts[FIRST_EVENT + id] = true;
        part_count++;
        tally.samples += events->tallies[FIRST_EVENT + id].samples;
        tally.with_period += events->tallies[FIRST_EVENT + id].with_period;
    }
    bool is_hybrid =
        part_count > 1 || (part_count && ff_bytes_starts(event_at(events, first), "cpu_"));
    if (!is_hybrid || profile->column_count == FF_MAX_METRICS)
        return true;
    g_autofree char *name = name_of_sum(profile, event);
    int sum = ff_profile_add_metric(profile, (ff_metric){0}, error);
    if (sum < 0 || !add_columns(profile, parts, sum, error))
        return false;
    describe(&profile->columns[sum], name, tally);
    if (first == 0)
        profile->default_column = sum;
    return true;
}

bool ff_perf_events_finish(const ff_perf_events *events, ff_profile *profile, GError **error)
{
    for (uint32_t id = 0; id < events->names.count; id++) {
        g_autofree char *name = metric_name(events, id);
        describe(&profile->columns[FIRST_EVENT + id], name, events->tallies[FIRST_EVENT + id]);
    }
    profile->default_column = events->names.count ? FIRST_EVENT : FF_PERF_SAMPLES;
    for (uint32_t id = 0; id < events->names.count; id++)
        if (!sum_over_pmus(events, id, profile, error))
            return false;
    return true;
}
