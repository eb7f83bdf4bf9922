/* The self cost of each function in each of many runs, in one metric. It holds no call tree. */
#ifndef FF_COMPARE_LEDGER_H
#define FF_COMPARE_LEDGER_H

#include "compare/roster.h"
#include "profile/profile.h"

typedef struct {
    uint32_t function;
    double cost;
} ff_entry;

/* Costs are in nanoseconds, bytes or whole counts, whatever the run's own unit. */
typedef struct {
    ff_entry *entries; /* none is 0 */
    size_t count;
    double total;
    double sample; /* the cost of one sample; 0 if there are none */
} ff_ledger_run;

typedef struct {
    ff_metric metric; /* of the first run */
    ff_frames functions;
    ff_roster roster;
    ff_ledger_run *runs;
    size_t run_count, run_capacity;
} ff_ledger;

ff_ledger *ff_ledger_new(void);
void ff_ledger_free(ff_ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_ledger, ff_ledger_free)

/* All that a ledger needs of a profile: a stack of one frame for each function. */
ff_profile *ff_profile_flatten(const ff_profile *profile, GError **error);

/* Adds a flattened profile as the next run. */
bool ff_ledger_add(ff_ledger *ledger, const ff_profile *flat, int column, GError **error);

/* Whether the metric is neither sampled nor time, and the totals of these runs agree. */
bool ff_ledger_is_exact(const ff_ledger *ledger, size_t first, size_t end);

double ff_ledger_mean_total(const ff_ledger *ledger, size_t first, size_t end);

/* Each function's mean cost in these runs. The caller frees the array. */
double *ff_ledger_means(const ff_ledger *ledger, size_t first, size_t end, GError **error);

/* What a stored weight of 1 is in a ledger; and a ledger's cost as the nearest stored weight. */
double ff_cost_of_weight(const ff_metric *metric);
int64_t ff_weight_of_cost(const ff_metric *metric, double cost);

#endif
