/* The blame of each own function, and of each part of the runtime, in each of many runs, in one
 * metric. */
#ifndef FF_COMPARE_COST_MATRIX_H
#define FF_COMPARE_COST_MATRIX_H

#include "compare/function_index.h"
#include "profile/profile.h"

/* A function has one of these for each stack and call. */
typedef struct {
    uint32_t function;
    double cost;
    uint32_t call;  /* the function that the cost goes through, or FF_NONE */
    uint32_t stack; /* the function's node in `callers`; FF_ROOT for a part of the runtime */
} ff_function_cost;

/* Costs are in nanoseconds, bytes or whole counts, whatever the run's own unit. */
typedef struct {
    ff_function_cost *entries; /* none is 0 */
    size_t count;
    double total;
    double sample; /* the cost of one sample; 0 if there are none */
} ff_run_costs;

/* The runs in which a function was own code, and had weight in any metric. */
typedef struct {
    size_t first, end;
} ff_lifetime;

typedef struct {
    ff_metric metric;      /* of the first run */
    bool is_of_live_bytes; /* which the machine's speed does not scale */
    ff_frames functions;
    ff_function_index index;
    ff_profile *callers; /* the stacks of own code; a node's `frame` is one of `functions` */
    GArray *lifetimes;   /* of ff_lifetime, by function */
    ff_run_costs *runs;
    size_t run_count, run_capacity;
} ff_cost_matrix;

ff_cost_matrix *ff_cost_matrix_new(void);
void ff_cost_matrix_free(ff_cost_matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_cost_matrix, ff_cost_matrix_free)

/* Makes the matrix spell and locate functions as this profile does, if it is the first to come. */
bool ff_cost_matrix_learn_names(ff_cost_matrix *matrix, const ff_profile *profile, GError **error);

/* Adds one column of a profile that has been through the views, as the next run. */
bool ff_cost_matrix_add(ff_cost_matrix *matrix, const ff_profile *shown, int column,
                        GError **error);

/* Counts an own function as its caller, and as the call that its cost goes through, unless some run
 * before `early_end` has it and some run from `late_first` on. So moved code is no change. */
bool ff_cost_matrix_merge_one_sided(ff_cost_matrix *matrix, size_t early_end, size_t late_first,
                                    GError **error);

/* Whether the metric is neither sampled nor time, and the totals of these runs agree. */
bool ff_cost_matrix_is_exact(const ff_cost_matrix *matrix, size_t first, size_t end);

double ff_cost_matrix_mean_total(const ff_cost_matrix *matrix, size_t first, size_t end);

/* Each function's mean cost in these runs. The caller frees the array. */
double *ff_cost_matrix_means(const ff_cost_matrix *matrix, size_t first, size_t end,
                             GError **error);

/* The unit of a benchmark's metric ends so. Its total was measured, and only its parts sampled. */
#define FF_PER_ITERATION "/op"

static inline bool ff_is_per_iteration(const ff_metric *metric)
{
    return g_str_has_suffix(metric->unit, FF_PER_ITERATION);
}

/* What follows the metric's noun, which for a count is its unit. */
static inline const char *ff_per_iteration_words(const ff_metric *metric)
{
    bool is_count = metric->dimension == FF_DIMENSION_COUNT;
    return ff_is_per_iteration(metric) && !is_count ? " per iteration" : "";
}

/* What a stored weight of 1 is in a matrix; and a matrix's cost as the nearest stored weight. */
double ff_cost_of_weight(const ff_metric *metric);
int64_t ff_weight_of_cost(const ff_metric *metric, double cost);

#endif
