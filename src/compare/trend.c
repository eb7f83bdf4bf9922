#include "compare/trend.h"

#include "base/memory.h"
#include "base/text.h"
#include "compare/steps.h"

#include <math.h>

/* In an exact metric, a step is this many times a function's usual change from point to point. */
#define UNUSUAL 4

/* While a function creeps, only this many points are still near the present level. */
#define LEVEL_IN_CREEP 6

static void point_clear(void *point)
{
    g_free(((ff_trend_point *)point)->name);
}

ff_trend *ff_trend_new(void)
{
    ff_trend *trend = g_new0(ff_trend, 1);
    trend->ledger = ff_ledger_new();
    trend->points = g_array_new(FALSE, FALSE, sizeof(ff_trend_point));
    trend->shifts = g_array_new(FALSE, FALSE, sizeof(ff_shift));
    g_array_set_clear_func(trend->points, point_clear);
    return trend;
}

void ff_trend_free(ff_trend *trend)
{
    if (!trend)
        return;
    ff_ledger_free(trend->ledger);
    g_array_unref(trend->points);
    g_array_unref(trend->shifts);
    g_free(trend);
}

void ff_trend_add_point(ff_trend *trend, const char *name)
{
    guint count = trend->points->len;
    ff_trend_point point = {.name = ff_text_clean(ff_bytes_of(name)),
                            .first = count ? ff_trend_at(trend, count - 1)->end : 0,
                            .end = trend->ledger->run_count};
    g_array_append_val(trend->points, point);
}

double ff_trend_total(const ff_trend *trend, size_t point)
{
    const ff_trend_point *p = ff_trend_at(trend, point);
    return ff_ledger_mean_total(trend->ledger, p->first, p->end);
}

ff_metric ff_trend_metric(const ff_trend *trend)
{
    ff_metric metric = trend->ledger->metric;
    if (metric.dimension == FF_DIMENSION_TIME) {
        g_strlcpy(metric.unit, "nanoseconds", sizeof metric.unit);
        metric.unit_ns = 1;
        metric.decimals = 0;
    }
    metric.sample_weight = 0;
    return metric;
}

static int compare_sizes(const void *a, const void *b, void *unused)
{
    (void)unused;
    if (*(const double *)a == *(const double *)b)
        return 0;
    return *(const double *)a < *(const double *)b ? -1 : 1;
}

/* `costs` is by point. `sizes` is room for as many. What is left after the steps may be creep. */
static void search_exact_costs(ff_trend *trend, uint32_t function, const double *costs,
                               double *sizes)
{
    size_t last = trend->points->len - 1;
    for (size_t point = 0; point < last; point++)
        sizes[point] = fabs(costs[point + 1] - costs[point]);
    ff_sort(sizes, last, sizeof *sizes, compare_sizes, NULL);
    double usual = last < UNUSUAL ? 0 : sizes[(last - 1) / 2];
    ff_shift creep = {.function = function, .creeps = true};
    double distance = 0;
    for (size_t point = 1; point <= last; point++) {
        double change = costs[point] - costs[point - 1];
        double least = fmax(FF_LARGE_SHARE * ff_trend_total(trend, point - 1), UNUSUAL * usual);
        if (fabs(change) > least) {
            ff_shift step = {function, false, point, point, costs[point - 1], costs[point]};
            g_array_append_val(trend->shifts, step);
        } else if (change != 0) {
            if (creep.at == 0)
                creep =
                    (ff_shift){function, true, point, point, costs[point - 1], costs[point - 1]};
            creep.until = point;
            creep.after += change;
            distance += fabs(change);
        }
    }
    double gain = fabs(creep.after - creep.before);
    if (gain > FF_LARGE_SHARE * ff_trend_total(trend, 0) && gain > distance / 2)
        g_array_append_val(trend->shifts, creep);
}

static bool search_exactly(ff_trend *trend, const ff_panel *panel, GError **error)
{
    size_t count = trend->points->len;
    g_autofree double *costs = FF_NEW(double, 2 * count, error);
    if (!costs)
        return false;
    for (size_t i = 0; i < panel->count; i++) {
        const ff_member *member = &panel->members[i];
        for (size_t point = 0; point < count; point++)
            costs[point] = ff_mean(member->costs, ff_trend_at(trend, point)->first,
                                   ff_trend_at(trend, point)->end);
        search_exact_costs(trend, member->function, costs, costs + count);
    }
    return true;
}

/* A function is tested if it is large in any tenth of the history, or at its end. */
static bool gather(ff_panel *panel, const ff_trend *trend, GError **error)
{
    const ff_ledger *ledger = trend->ledger;
    const ff_trend_point *last = ff_trend_at(trend, trend->points->len - 1);
    g_autofree bool *large = FF_NEW(bool, ledger->functions.count, error);
    if (!large || !ff_mark_large(ledger, last->first, last->end, large, error))
        return false;
    size_t stretch = MAX(ledger->run_count / 10, trend->exact ? 1 : 5);
    for (size_t first = 0; first < ledger->run_count; first += stretch)
        if (!ff_mark_large(ledger, first, MIN(first + stretch, ledger->run_count), large, error))
            return false;
    return ff_panel_init(panel, ledger, large, error);
}

static bool is_exact(const ff_trend *trend)
{
    for (guint i = 0; i < trend->points->len; i++) {
        const ff_trend_point *point = ff_trend_at(trend, i);
        if (!ff_ledger_is_exact(trend->ledger, point->first, point->end))
            return false;
    }
    return true;
}

static int compare_shifts(const void *first, const void *second)
{
    const ff_shift *a = first;
    const ff_shift *b = second;
    double sizes[] = {fabs(a->after - a->before), fabs(b->after - b->before)};
    return compare_sizes(&sizes[1], &sizes[0], NULL);
}

bool ff_trend_search(ff_trend *trend, GError **error)
{
    trend->exact = is_exact(trend);
    g_auto(ff_panel) panel = {0};
    if (!gather(&panel, trend, error))
        return false;
    bool searched =
        trend->exact ? search_exactly(trend, &panel, error) : ff_find_steps(trend, &panel, error);
    g_array_sort(trend->shifts, compare_shifts);
    return searched;
}

size_t ff_trend_level(const ff_trend *trend)
{
    size_t last = trend->points->len - 1;
    if (trend->exact)
        return last - 1;
    size_t level = trend->total.at < last ? trend->total.at : 0;
    for (guint i = 0; i < trend->shifts->len; i++) {
        const ff_shift *shift = ff_trend_shift(trend, i);
        if (shift->creeps && last > LEVEL_IN_CREEP)
            level = MAX(level, MIN(shift->until, last - LEVEL_IN_CREEP));
        else if (!shift->creeps && shift->at < last)
            level = MAX(level, shift->at);
    }
    return level;
}

static bool add_total(ff_profile *pair, int column, const ff_trend *trend, size_t first, size_t end,
                      GError **error)
{
    ff_metric *metric = &pair->columns[column].metric;
    metric->sample_weight = trend->ledger->runs[first].sample / ff_cost_of_weight(metric);
    int64_t total = ff_weight_of_cost(metric, ff_ledger_mean_total(trend->ledger, first, end));
    uint32_t node = ff_profile_off_root(pair, FF_ROOT, "all", error);
    return ff_profile_add(pair, node, column, total, error);
}

/* The gate needs no stacks, only the two totals. */
static ff_profile *pair_of_totals(const ff_trend *trend, const ff_contrast *c, GError **error)
{
    g_autoptr(ff_profile) pair = ff_profile_new();
    if (ff_profile_add_metric(pair, ff_trend_metric(trend), error) < 0)
        return NULL;
    if (!ff_profile_add_baseline_columns(pair, error))
        return NULL;
    if (!add_total(pair, 0, trend, c->split, c->end, error))
        return NULL;
    if (!add_total(pair, pair->pair_offset, trend, c->first, c->split, error))
        return NULL;
    return g_steal_pointer(&pair);
}

bool ff_trend_judge(const ff_trend *trend, ff_gate *gate, GError **error)
{
    const ff_trend_point *last = ff_trend_at(trend, trend->points->len - 1);
    ff_contrast contrast = {ff_trend_at(trend, ff_trend_level(trend))->first, last->first,
                            last->end, NULL};
    g_auto(ff_comparison) comparison = {.pair = pair_of_totals(trend, &contrast, error)};
    if (!comparison.pair)
        return false;
    if (ff_after(&comparison)->total == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: the views leave nothing to compare with the runs before it" FF_ADVICE
                       "widen them",
                       last->name);
    if (trend->exact || contrast.end - contrast.first > 2) {
        comparison.repeats = ff_repeats_new(trend->ledger, &contrast, gate->limit, error);
        if (!comparison.repeats)
            return false;
    } else {
        ff_gate_warn_of_one_run(gate, &ff_after(&comparison)->metric, gate->notices);
    }
    ff_gate_judge(gate, comparison);
    comparison = (ff_comparison){0};
    return true;
}
