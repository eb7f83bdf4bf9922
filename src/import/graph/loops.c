/* Nothing in a file says which routes a loop was on. The largest loops are added first, and so
 * become the outermost. Each goes to routes that have just its amount, if there are any; otherwise
 * to those that have waited longest, which keeps the stacks shallow and each loop in one piece. */
#include "import/graph/loops.h"

#include "base/memory.h"

/* Below this share of a cycle's cost, so many amounts are alike that a match means nothing. */
#define LEAST_TO_MATCH 0.01

/* Of a member's total: a shortfall that no picture shows. */
#define CLOSE_ENOUGH 0.001

/* Most routes are alike, so if this many in a row have no loop through a member, few others do. */
#define MAX_FAILURES 64

typedef struct {
    ff_routes *routes;
    uint32_t *members;   /* the neediest first */
    double *batch_costs; /* by batch */
    uint32_t batch;      /* the newest */
    double enough;       /* what the current member may be left with */
    int failures;

    uint32_t *steps; /* those of the current route, the last first */
    uint32_t depth;
    size_t capacity;
} looper;

static void looper_clear(looper *l)
{
    g_free(l->members);
    g_free(l->batch_costs);
    g_free(l->steps);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(looper, looper_clear)

static bool load_route(looper *l, ff_route route, GError **error)
{
    ff_routes *r = l->routes;
    ff_budgets_start_stack(&r->budgets);
    ff_budgets_push(&r->budgets, route.last_call);
    l->depth = 0;
    for (uint32_t step = route.way.step; step != FF_NONE; step = r->steps[step].previous) {
        if (!FF_RESERVE(l->steps, l->capacity, (size_t)l->depth + 1, error))
            return false;
        l->steps[l->depth++] = step;
        ff_budgets_push(&r->budgets, r->steps[step].call);
    }
    return true;
}

/* Where in `steps` the route last comes to the function; or `depth`. */
static uint32_t last_arrival(const looper *l, uint32_t function)
{
    const ff_routes *r = l->routes;
    uint32_t at = 0;
    while (at < l->depth &&
           ff_graph_call(r->budgets.graph, r->steps[l->steps[at]].call).callee != function)
        at++;
    return at;
}

static bool is_on_route(ff_budgets *b, uint32_t function, void *data)
{
    const looper *l = data;
    return ff_budgets_on_stack(b, function) && last_arrival(l, function) < l->depth;
}

static bool is_function(G_GNUC_UNUSED ff_budgets *b, uint32_t function, void *wanted)
{
    return function == *(uint32_t *)wanted;
}

/* The calls of a loop from the current route through `function`; or none. */
static ff_numbers find_loop(looper *l, uint32_t function)
{
    ff_budgets *b = &l->routes->budgets;
    uint32_t *calls = l->routes->way;
    uint32_t anchor = ff_budgets_search(b, function, false, is_on_route, l);
    if (anchor == FF_NONE)
        return (ff_numbers){0};
    uint32_t *way_back = calls + b->graph->functions.count;
    uint32_t back = ff_budgets_way(b, anchor, false, way_back);
    if (ff_budgets_search(b, function, true, is_function, &anchor) == FF_NONE)
        return (ff_numbers){0};
    uint32_t there = ff_budgets_way(b, anchor, true, calls);
    memmove(calls + there, way_back, back * sizeof *calls);
    return (ff_numbers){calls, there + back};
}

/* Moves as much of the current route as the budgets allow to a new one, which has the loop. */
static bool splice(looper *l, uint32_t number, ff_numbers loop, GError **error)
{
    ff_routes *r = l->routes;
    ff_route route = r->items[number];
    route.amount = ff_budgets_allow(&r->budgets, loop, route.amount);
    route.batch = l->batch;
    ff_budgets_spend(&r->budgets, loop, route.amount);
    r->items[number].amount -= route.amount;
    if (r->items[number].amount <= 0)
        r->items[number].last_call = FF_NONE;

    uint32_t at = last_arrival(l, ff_graph_call(r->budgets.graph, loop.items[0]).caller);
    route.way.step = l->steps[at];
    if (!ff_routes_extend(r, &route.way.step, loop, error))
        return false;
    while (at-- > 0) {
        uint32_t call = r->steps[l->steps[at]].call;
        if (!ff_routes_extend(r, &route.way.step, (ff_numbers){&call, 1}, error))
            return false;
    }
    return ff_routes_add(r, route, error);
}

static bool is_in_need(const looper *l, uint32_t function)
{
    const ff_budgets *b = &l->routes->budgets;
    return b->functions[function].left > l->enough && l->failures < MAX_FAILURES &&
           b->work < FF_MAX_ROUTE_WORK;
}

static bool loop_route(looper *l, uint32_t number, uint32_t function, GError **error)
{
    ff_routes *r = l->routes;
    while (r->items[number].amount > r->budgets.negligible && is_in_need(l, function)) {
        if (!load_route(l, r->items[number], error))
            return false;
        if (ff_budgets_on_stack(&r->budgets, function))
            break;
        ff_numbers loop = find_loop(l, function);
        l->failures = loop.count ? 0 : l->failures + 1;
        if (loop.count == 0)
            break;
        if (!splice(l, number, loop, error))
            return false;
    }
    return true;
}

/* The newest batch that has this amount, or FF_NONE. */
static uint32_t matching_batch(looper *l, double amount)
{
    ff_routes *r = l->routes;
    if (amount < LEAST_TO_MATCH * r->cost)
        return FF_NONE;
    memset(l->batch_costs, 0, l->batch * sizeof(double));
    for (uint32_t i = 0; i < r->count; i++)
        l->batch_costs[r->items[i].batch] += r->items[i].amount;
    r->budgets.work += l->batch;
    for (uint32_t batch = l->batch; batch-- > 0;)
        if (ff_is_same_amount(l->batch_costs[batch], amount))
            return batch;
    return FF_NONE;
}

static void drop_emptied_routes(ff_routes *r)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < r->count; i++)
        if (r->items[i].last_call != FF_NONE)
            r->items[kept++] = r->items[i];
    r->budgets.work += r->count;
    r->count = kept;
}

static bool loop_function(looper *l, uint32_t function, GError **error)
{
    ff_routes *r = l->routes;
    l->failures = 0;
    l->enough = MAX(r->budgets.negligible, CLOSE_ENOUGH * r->budgets.functions[function].left);
    if (!is_in_need(l, function))
        return true;
    l->batch++;
    uint32_t count = r->count;
    uint32_t match = matching_batch(l, r->budgets.functions[function].left);
    for (uint32_t i = 0; i < count && match != FF_NONE; i++)
        if (r->items[i].batch == match && !loop_route(l, i, function, error))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (!loop_route(l, i, function, error))
            return false;
    drop_emptied_routes(r);
    return true;
}

static int neediest_first(const void *first, const void *second, void *functions)
{
    double a = ((const ff_budget *)functions)[*(const uint32_t *)first].left;
    double b = ((const ff_budget *)functions)[*(const uint32_t *)second].left;
    return (a < b) - (a > b);
}

bool ff_routes_add_loops(ff_routes *r, GError **error)
{
    ff_budgets *b = &r->budgets;
    size_t count = r->members.count;
    g_auto(looper) l = {.routes = r, .batch = r->count};
    l.members = FF_NEW(uint32_t, count, error);
    l.batch_costs = l.members ? FF_NEW(double, r->count + 2 * count + 1, error) : NULL;
    if (!l.batch_costs)
        return false;
    memcpy(l.members, r->members.items, count * sizeof(uint32_t));
    for (uint32_t i = 0; i < r->count; i++)
        r->items[i].batch = i;
    for (b->strictness = FF_KEEP_ALL; b->strictness < FF_KEEP_NONE; b->strictness++) {
        ff_sort(l.members, count, sizeof(uint32_t), neediest_first, b->functions);
        for (size_t i = 0; i < count; i++)
            if (!loop_function(&l, l.members[i], error))
                return false;
    }
    return true;
}
