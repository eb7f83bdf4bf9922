/* The self cost of each function in each of many runs, in one metric. It holds no call tree. */
#ifndef FF_COMPARE_COST_MATRIX_H
#define FF_COMPARE_COST_MATRIX_H

#include "compare/function_index.h"
#include "profile/profile.h"

typedef struct {
    uint32_t function;
    double cost;
} ff_function_cost;

/* Costs are in nanoseconds, bytes or whole counts, whatever the run's own unit. */
typedef struct {
    ff_function_cost *entries; /* none is 0 */
    size_t count;
    double total;
    double sample; /* the cost of one sample; 0 if there are none */
} ff_run_costs;

typedef struct {
    ff_metric metric; /* of the first run */
    ff_frames functions;
    ff_function_index index;
    ff_run_costs *runs;
    size_t run_count, run_capacity;
} ff_cost_matrix;

ff_cost_matrix *ff_cost_matrix_new(void);
void ff_cost_matrix_free(ff_cost_matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_cost_matrix, ff_cost_matrix_free)

/* All that a matrix needs of a profile: a stack of one frame for each function. */
ff_profile *ff_profile_flatten(const ff_profile *profile, GError **error);

/* Adds a flattened profile as the next run. */
bool ff_cost_matrix_add(ff_cost_matrix *matrix, const ff_profile *flat, int column, GError **error);

/* Whether the metric is neither sampled nor time, and the totals of these runs agree. */
bool ff_cost_matrix_is_exact(const ff_cost_matrix *matrix, size_t first, size_t end);

double ff_cost_matrix_mean_total(const ff_cost_matrix *matrix, size_t first, size_t end);

/* Each function's mean cost in these runs. The caller frees the array. */
double *ff_cost_matrix_means(const ff_cost_matrix *matrix, size_t first, size_t end,
                             GError **error);

/* What a stored weight of 1 is in a matrix; and a matrix's cost as the nearest stored weight. */
double ff_cost_of_weight(const ff_metric *metric);
int64_t ff_weight_of_cost(const ff_metric *metric, double cost);

#endif
