/* Kosaraju's method: one search along the calls orders the functions, and one against the calls,
 * in that order, meets one component at a time. */
#include "import/graph/components.h"

#include "base/memory.h"

#include <math.h>

static void lists_clear(ff_lists *lists)
{
    g_free(lists->starts);
    g_free(lists->items);
    *lists = (ff_lists){0};
}

void ff_components_clear(ff_components *components)
{
    lists_clear(&components->calls_by);
    lists_clear(&components->calls_of);
    lists_clear(&components->members);
    g_free(components->component_of);
}

static bool lists_init(ff_lists *lists, size_t list_count, size_t item_count, GError **error)
{
    lists_clear(lists);
    lists->starts = FF_NEW(uint32_t, list_count + 1, error);
    lists->items = lists->starts ? FF_NEW(uint32_t, item_count, error) : NULL;
    return lists->items != NULL;
}

static int heaviest_first(const void *first, const void *second, void *graph)
{
    int64_t a = ff_graph_weight(graph, *(const uint32_t *)first, 0);
    int64_t b = ff_graph_weight(graph, *(const uint32_t *)second, 0);
    return (a < b) - (a > b);
}

static bool list_calls(ff_graph *graph, bool by_caller, ff_lists *lists, GError **error)
{
    if (!lists_init(lists, graph->functions.count, graph->calls.count, error))
        return false;
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        ff_call call = ff_graph_call(graph, i);
        lists->starts[by_caller ? call.caller : call.callee] += call.caller != call.callee;
    }
    for (uint32_t function = 1; function <= graph->functions.count; function++)
        lists->starts[function] += lists->starts[function - 1];
    for (uint32_t i = graph->calls.count; i-- > 0;) {
        ff_call call = ff_graph_call(graph, i);
        if (call.caller != call.callee)
            lists->items[--lists->starts[by_caller ? call.caller : call.callee]] = i;
    }
    for (uint32_t function = 0; function < graph->functions.count; function++)
        ff_sort(lists->items + lists->starts[function], ff_list(lists, function).count,
                sizeof(uint32_t), heaviest_first, graph);
    return true;
}

static bool list_all_calls(ff_graph *graph, ff_components *c, GError **error)
{
    return list_calls(graph, true, &c->calls_by, error) &&
           list_calls(graph, false, &c->calls_of, error);
}

typedef struct {
    uint32_t followed; /* how many of its calls */
    uint32_t came_from;
    bool was_met;
} visit;

/* Depth first: a function is put before `*front` once all that it leads to is. */
static void order_from(const ff_graph *graph, const ff_components *c, uint32_t start, visit *visits,
                       uint32_t **front)
{
    visits[start] = (visit){.came_from = FF_NONE, .was_met = true};
    for (uint32_t at = start; at != FF_NONE;) {
        ff_numbers calls = ff_list(&c->calls_by, at);
        if (visits[at].followed == calls.count) {
            *--*front = at;
            at = visits[at].came_from;
            continue;
        }
        uint32_t callee = ff_graph_call(graph, calls.items[visits[at].followed++]).callee;
        if (!visits[callee].was_met) {
            visits[callee] = (visit){.came_from = at, .was_met = true};
            at = callee;
        }
    }
}

/* FF_OUTSIDE is last to be searched from, and so comes first. */
static uint32_t *order_functions(const ff_graph *graph, const ff_components *c, GError **error)
{
    uint32_t count = graph->functions.count;
    g_autofree visit *visits = FF_NEW(visit, count, error);
    uint32_t *order = visits ? FF_NEW(uint32_t, count, error) : NULL;
    if (!order)
        return NULL;
    uint32_t *front = order + count;
    for (uint32_t function = count; function-- > 0;)
        if (!visits[function].was_met)
            order_from(graph, c, function, visits, &front);
    return order;
}

/* The next component is whatever leads to `start` and has none yet. */
static void add_component(const ff_graph *graph, ff_components *c, uint32_t start)
{
    uint32_t *members = c->members.items;
    uint32_t next = c->members.starts[c->count];
    uint32_t end = next;
    members[end++] = start;
    c->component_of[start] = c->count;
    while (next < end) {
        ff_numbers calls = ff_list(&c->calls_of, members[next++]);
        for (uint32_t i = 0; i < calls.count; i++) {
            uint32_t caller = ff_graph_call(graph, calls.items[i]).caller;
            if (c->component_of[caller] != FF_NONE)
                continue;
            c->component_of[caller] = c->count;
            members[end++] = caller;
        }
    }
    c->members.starts[++c->count] = end;
}

/* The member that is likeliest to have been called first, or FF_NONE if one is known to be. */
static uint32_t missing_entry(const ff_graph *graph, const ff_components *c, ff_numbers members)
{
    uint32_t entry = FF_NONE;
    double most = -INFINITY;
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t function = members.items[i];
        double surplus = (double)graph->self[function * graph->width];
        ff_numbers calls = ff_list(&c->calls_of, function);
        for (uint32_t k = 0; k < calls.count; k++) {
            if (!ff_call_is_in_cycle(c, ff_graph_call(graph, calls.items[k])))
                return FF_NONE;
            surplus -= (double)ff_graph_weight(graph, calls.items[k], 0);
        }
        calls = ff_list(&c->calls_by, function);
        for (uint32_t k = 0; k < calls.count; k++)
            surplus += (double)ff_graph_weight(graph, calls.items[k], 0);
        if (surplus > most) {
            most = surplus;
            entry = function;
        }
    }
    return entry;
}

static bool add_missing_entries(ff_graph *graph, ff_components *c, GError **error)
{
    const int64_t no_cost[FF_MAX_METRICS] = {0};
    uint32_t listed = graph->calls.count;
    for (uint32_t component = FF_OUTSIDE + 1; component < c->count; component++) {
        ff_call call = {FF_OUTSIDE, missing_entry(graph, c, ff_list(&c->members, component))};
        if (call.callee != FF_NONE && !ff_graph_add_call(graph, call, no_cost, 0, error))
            return false;
    }
    return graph->calls.count == listed || list_all_calls(graph, c, error);
}

bool ff_components_find(ff_graph *graph, ff_components *c, GError **error)
{
    uint32_t count = graph->functions.count;
    if (!list_all_calls(graph, c, error) || !lists_init(&c->members, count, count, error))
        return false;
    g_autofree uint32_t *order = order_functions(graph, c, error);
    c->component_of = order ? FF_NEW(uint32_t, count, error) : NULL;
    if (!c->component_of)
        return false;
    for (uint32_t function = 0; function < count; function++)
        c->component_of[function] = FF_NONE;
    for (uint32_t i = 0; i < count; i++)
        if (c->component_of[order[i]] == FF_NONE)
            add_component(graph, c, order[i]);
    return add_missing_entries(graph, c, error);
}
