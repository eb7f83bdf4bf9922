#include "compare/cost_matrix.h"

#include "base/memory.h"
#include "profile/groups.h"

#include <math.h>

/* Even allocation differs a little from run to run, with the length of a path or a time stamp. */
#define EXACT_WITHIN 0.001

ff_cost_matrix *ff_cost_matrix_new(void)
{
    ff_cost_matrix *matrix = g_new0(ff_cost_matrix, 1);
    matrix->index.functions = &matrix->functions;
    return matrix;
}

void ff_cost_matrix_free(ff_cost_matrix *matrix)
{
    if (!matrix)
        return;
    for (size_t run = 0; run < matrix->run_count; run++)
        g_free(matrix->runs[run].entries);
    g_free(matrix->runs);
    ff_function_index_clear(&matrix->index);
    ff_frames_clear(&matrix->functions);
    g_free(matrix);
}

static bool flatten_column(ff_profile *flat, const ff_profile *profile, const ff_groups *groups,
                           int column, GError **error)
{
    g_autofree ff_cost *costs = ff_group_costs(groups, profile, column, error);
    if (!costs)
        return false;
    for (uint32_t group = 0; group < groups->keys.count; group++) {
        if (costs[group].total == 0)
            continue;
        ff_frame_spec spec = ff_frame_to_spec(ff_group_frame(groups, profile, group));
        uint32_t frame = ff_frames_add(&flat->frames, &spec, error);
        uint32_t node = ff_profile_child(flat, FF_ROOT, frame, error);
        if (!ff_profile_add(flat, node, column, costs[group].self, error))
            return false;
    }
    return true;
}

ff_profile *ff_profile_flatten(const ff_profile *profile, GError **error)
{
    g_auto(ff_groups) groups = {0};
    if (!ff_groups_init(&groups, profile, FF_BY_FUNCTION, 0, error))
        return NULL;
    g_autoptr(ff_profile) flat = ff_profile_new_like(profile, error);
    if (!flat)
        return NULL;
    for (int column = 0; column < profile->column_count; column++)
        if (!flatten_column(flat, profile, &groups, column, error))
            return NULL;
    return g_steal_pointer(&flat);
}

double ff_cost_of_weight(const ff_metric *metric)
{
    return (double)MAX(metric->unit_ns, 1) / (double)ff_power_of_ten(metric->decimals);
}

int64_t ff_weight_of_cost(const ff_metric *metric, double cost)
{
    const double most = 9e18;
    return llround(fmax(fmin(cost / ff_cost_of_weight(metric), most), -most));
}

bool ff_cost_matrix_add(ff_cost_matrix *matrix, const ff_profile *flat, int column, GError **error)
{
    const ff_column *weights = &flat->columns[column];
    g_autofree uint32_t *functions = FF_NEW(uint32_t, flat->frames.count, error);
    if (!functions || !ff_match_frames(&matrix->index, flat, functions, error))
        return false;
    if (!FF_RESERVE(matrix->runs, matrix->run_capacity, matrix->run_count + 1, error))
        return false;
    size_t count = 0;
    for (uint32_t node = 1; node < flat->node_count; node++)
        if (weights->self[node])
            count++;
    double unit = ff_cost_of_weight(&weights->metric);
    ff_run_costs run = {.entries = FF_NEW(ff_function_cost, count, error),
                        .total = (double)weights->total * unit,
                        .sample = weights->metric.sample_weight * unit};
    if (!run.entries)
        return false;
    for (uint32_t node = 1; node < flat->node_count; node++)
        if (weights->self[node])
            run.entries[run.count++] = (ff_function_cost){functions[flat->nodes[node].frame],
                                                          (double)weights->self[node] * unit};
    if (matrix->run_count == 0)
        matrix->metric = weights->metric;
    matrix->metric.decimals = MAX(matrix->metric.decimals, weights->metric.decimals);
    matrix->metric.estimated |= weights->metric.estimated;
    matrix->runs[matrix->run_count++] = run;
    return true;
}

bool ff_cost_matrix_is_exact(const ff_cost_matrix *matrix, size_t first, size_t end)
{
    double mean = ff_cost_matrix_mean_total(matrix, first, end);
    for (size_t i = first; i < end; i++) {
        const ff_run_costs *run = &matrix->runs[i];
        if (run->sample > 0 || fabs(run->total - mean) > EXACT_WITHIN * mean)
            return false;
    }
    return matrix->metric.dimension != FF_DIMENSION_TIME;
}

double ff_cost_matrix_mean_total(const ff_cost_matrix *matrix, size_t first, size_t end)
{
    double sum = 0;
    for (size_t run = first; run < end; run++)
        sum += matrix->runs[run].total;
    return sum / (double)(end - first);
}

double *ff_cost_matrix_means(const ff_cost_matrix *matrix, size_t first, size_t end, GError **error)
{
    double *means = FF_NEW(double, matrix->functions.count, error);
    if (!means)
        return NULL;
    for (const ff_run_costs *run = matrix->runs + first; run < matrix->runs + end; run++)
        for (size_t i = 0; i < run->count; i++)
            means[run->entries[i].function] += run->entries[i].cost;
    for (uint32_t function = 0; function < matrix->functions.count; function++)
        means[function] /= (double)(end - first);
    return means;
}
