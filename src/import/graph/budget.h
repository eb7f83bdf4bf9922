/* What the functions and calls of a cycle have still to account for, and the search for ways
 * through those that have some left. Amounts are of the first column.
 *
 * A total counts a stack once, however often the function or call is on it. So whatever is on the
 * *current stack* already can be passed again for nothing. */
#ifndef FF_IMPORT_GRAPH_BUDGET_H
#define FF_IMPORT_GRAPH_BUDGET_H

#include "import/graph/components.h"

typedef struct {
    double left;
    uint32_t stack; /* the last one that it was on */
} ff_budget;

/* Which budgets a way has to keep. */
typedef enum { FF_KEEP_ALL, FF_KEEP_FUNCTIONS, FF_KEEP_NONE } ff_strictness;

typedef struct {
    const ff_graph *graph;
    const ff_components *components;
    ff_budget *functions, *calls;
    ff_strictness strictness;
    double negligible; /* a budget of no more than this is spent */
    int64_t work;      /* so far, in calls looked at */
    uint32_t stack;
    uint32_t tip; /* a function that is on every stack and that ways may start from; or FF_NONE */

    /* Of the last search: the functions in the order in which it met them, and for each function
     * the call by which it did. */
    uint32_t *met, *met_by, *met_in;
    uint32_t met_count, search;
} ff_budgets;

/* Clear the budgets whatever the result. */
bool ff_budgets_init(ff_budgets *budgets, const ff_graph *graph, const ff_components *components,
                     GError **error);
void ff_budgets_clear(ff_budgets *budgets);

static inline void ff_budgets_start_stack(ff_budgets *budgets)
{
    budgets->stack++;
}

/* Puts a call and its callee on the current stack. */
void ff_budgets_push(ff_budgets *budgets, uint32_t call);

static inline bool ff_budgets_on_stack(const ff_budgets *budgets, uint32_t function)
{
    return budgets->functions[function].stack == budgets->stack;
}

typedef bool (*ff_goal)(ff_budgets *budgets, uint32_t function, void *data);

/* The function nearest to `start`, among its callers or else its callees within the cycle, that is
 * the goal; or FF_NONE. `start` itself may be the one. */
uint32_t ff_budgets_search(ff_budgets *budgets, uint32_t start, bool among_callers, ff_goal is_goal,
                           void *data);

/* Writes the calls between the last search's start and `found`, callers first. Returns how many. */
uint32_t ff_budgets_way(const ff_budgets *budgets, uint32_t found, bool among_callers,
                        uint32_t *calls);

/* How much, up to `wanted`, can take these calls besides those of the current stack. */
double ff_budgets_allow(const ff_budgets *budgets, ff_numbers calls, double wanted);

/* Pushes the calls, and charges those that are new, and their callees. */
void ff_budgets_spend(ff_budgets *budgets, ff_numbers calls, double amount);

#endif
