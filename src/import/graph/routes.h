/* The stacks within one cycle of a call graph. A *route* runs from a call into the cycle to the
 * call at which some cost ends: as the own cost of a member, or as all that a call out of the cycle
 * cost. Amounts are of the first column. */
#ifndef FF_IMPORT_GRAPH_ROUTES_H
#define FF_IMPORT_GRAPH_ROUTES_H

#include "import/graph/budget.h"

/* Steps never change, so routes can share their first ones. */
typedef struct {
    uint32_t call;
    uint32_t previous; /* FF_NONE for the call into the cycle */
} ff_step;

typedef struct {
    uint32_t entry; /* the call of its first step */
    uint32_t step;  /* its last */
} ff_way;

typedef struct {
    ff_way way; /* to the caller of `last_call` */
    uint32_t last_call;
    uint32_t batch; /* routes that gained their last loop together have the same */
    double amount;
} ff_route;

typedef struct {
    ff_budgets budgets;
    const int64_t *own; /* by call and column: its share of its callee's own cost */
    ff_numbers members;
    double cost; /* of all routes */

    ff_step *steps;
    ff_route *items; /* each call that a member makes is the last of at least one */
    uint32_t step_count, count;
    size_t step_capacity, capacity;

    /* The calls that nearly all routes start with. If they are more than an entry, they lead to the
     * budgets' `tip`. cProfile runs a program through `exec`, as Python does each module, so a
     * shortest way from the entry would lead straight to any module. */
    ff_way trunk;

    ff_way *known; /* by function: some way to it */
    uint32_t *way; /* room for two calls of each function */
} ff_routes;

/* Amounts that are this close are likely to be those of the same calls. */
static inline bool ff_is_same_amount(double a, double b)
{
    return MIN(a, b) > 0.98 * MAX(a, b);
}

/* The search is greedy, and gives up on a graph that is too tangled. This is about a second. */
#define FF_MAX_ROUTE_WORK 200000000

/* Clear the routes whatever the result. */
bool ff_routes_init(ff_routes *routes, const ff_graph *graph, const ff_components *components,
                    const int64_t *own, GError **error);
void ff_routes_clear(ff_routes *routes);

/* Replaces the routes with those of `members`, each of which takes a shortest way. Leaves in the
 * budgets what that does not account for. */
bool ff_routes_find(ff_routes *routes, ff_numbers members, GError **error);

/* Adds steps after `*step`, and leaves it at the last. */
bool ff_routes_extend(ff_routes *routes, uint32_t *step, ff_numbers calls, GError **error);
bool ff_routes_add(ff_routes *routes, ff_route route, GError **error);

#endif
