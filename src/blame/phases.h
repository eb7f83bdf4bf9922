/* The split of a program in which no function stands out, such as a compiler. */
#ifndef FF_BLAME_PHASES_H
#define FF_BLAME_PHASES_H

#include "blame/finding.h"
#include "profile/groups.h"

typedef struct {
    uint32_t node;  /* the heaviest call of an own function */
    int64_t cost;   /* of its calls at this level of the tree, with all that they call */
    uint32_t inner; /* the innermost own function that has most of that cost, or FF_ROOT */
    int64_t inner_cost;
} ff_phase;

typedef struct {
    ff_phase items[FF_MOST_FINDINGS]; /* heaviest first; no stack is in two */
    int count;
} ff_phases;

/* Goes up through the own functions until the tree really branches. `totals` is by node. */
bool ff_find_phases(const ff_profile *profile, int column, const ff_groups *functions,
                    const int64_t *totals, ff_phases *phases, GError **error);

#endif
