#include "compare/trend_search.h"

#include "base/memory.h"
#include "compare/steps.h"

#include <math.h>

/* In an exact metric, a step is this many times a function's usual change from point to point. */
#define UNUSUAL 4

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

static bool search_exactly(ff_trend *trend, const ff_candidates *candidates, GError **error)
{
    size_t count = trend->points->len;
    g_autofree double *costs = FF_NEW(double, 2 * count, error);
    if (!costs)
        return false;
    for (size_t i = 0; i < candidates->count; i++) {
        const ff_candidate *candidate = &candidates->items[i];
        for (size_t point = 0; point < count; point++)
            costs[point] = ff_mean(candidate->costs, ff_trend_at(trend, point)->first,
                                   ff_trend_at(trend, point)->end);
        search_exact_costs(trend, candidate->function, costs, costs + count);
    }
    return true;
}

/* A function is tested if it is large in any tenth of the history, or at its end. */
static bool gather(ff_candidates *candidates, const ff_trend *trend, GError **error)
{
    const ff_cost_matrix *matrix = trend->matrix;
    const ff_trend_point *last = ff_trend_at(trend, trend->points->len - 1);
    g_autofree bool *large = FF_NEW(bool, matrix->functions.count, error);
    if (!large || !ff_mark_large(matrix, last->first, last->end, large, error))
        return false;
    size_t stretch = MAX(matrix->run_count / 10, trend->exact ? 1 : 5);
    for (size_t first = 0; first < matrix->run_count; first += stretch)
        if (!ff_mark_large(matrix, first, MIN(first + stretch, matrix->run_count), large, error))
            return false;
    return ff_candidates_init(candidates, matrix, large, error);
}

static bool is_exact(const ff_trend *trend)
{
    for (guint i = 0; i < trend->points->len; i++) {
        const ff_trend_point *point = ff_trend_at(trend, i);
        if (!ff_cost_matrix_is_exact(trend->matrix, point->first, point->end))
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
    size_t last = trend->points->len - 1;
    if (!trend->matrix->is_of_live_bytes &&
        !ff_cost_matrix_merge_one_sided(trend->matrix, ff_trend_at(trend, last / 3)->end,
                                        ff_trend_at(trend, last)->first, error))
        return false;
    trend->exact = is_exact(trend);
    g_auto(ff_candidates) candidates = {0};
    if (!gather(&candidates, trend, error))
        return false;
    bool searched = trend->exact ? search_exactly(trend, &candidates, error)
                                 : ff_find_steps(trend, &candidates, error);
    g_array_sort(trend->shifts, compare_shifts);
    return searched;
}
