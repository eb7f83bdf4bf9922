#include "import/graph/graph.h"

#include "base/memory.h"

typedef struct {
    ff_names *keys;
    int64_t **costs;
    size_t *capacity;
    uint32_t limit;
    const char *noun;
} rows;

/* The key's row of costs starts at zero. */
static uint32_t find_or_add(const ff_graph *graph, rows table, ff_bytes key, GError **error)
{
    uint32_t number = ff_names_find(table.keys, key);
    if (number != FF_NONE)
        return number;
    if (table.keys->count == table.limit) {
        ff_set_error(error, FF_ERROR_LIMIT, "more than %u %s, which is the limit", table.limit,
                     table.noun);
        return FF_NONE;
    }
    size_t used = table.keys->count * graph->width;
    if (!FF_RESERVE(*table.costs, *table.capacity, used + graph->width, error))
        return FF_NONE;
    memset(*table.costs + used, 0, graph->width * sizeof(int64_t));
    return ff_names_add(table.keys, key, error);
}

uint32_t ff_graph_function(ff_graph *graph, ff_bytes key, GError **error)
{
    rows table = {&graph->functions, &graph->self, &graph->self_capacity, FF_MAX_GRAPH_FUNCTIONS,
                  "functions"};
    uint32_t next = graph->functions.count;
    if (!FF_RESERVE(graph->facts, graph->fact_capacity, next + 1, error))
        return FF_NONE;
    graph->facts[next] = (ff_function_facts){0};
    return find_or_add(graph, table, key, error);
}

bool ff_graph_init(ff_graph *graph, ff_profile *profile, int entries_column, GError **error)
{
    *graph = (ff_graph){.profile = profile,
                        .width = (size_t)profile->column_count,
                        .entries_column = entries_column};
    return ff_graph_function(graph, ff_bytes_of(""), error) == FF_OUTSIDE;
}

void ff_graph_clear(ff_graph *graph)
{
    ff_names_clear(&graph->functions);
    ff_names_clear(&graph->calls);
    g_free(graph->self);
    g_free(graph->facts);
    g_free(graph->weights);
    g_free(graph->callee_self);
}

static bool add_costs(int64_t *sums, const int64_t *costs, size_t width, GError **error)
{
    for (size_t i = 0; i < width; i++)
        if (__builtin_add_overflow(sums[i], costs[i], &sums[i]))
            return FF_FAIL(error, FF_ERROR_LIMIT, "a cost passes 2^63 - 1, which is the limit");
    return true;
}

bool ff_graph_add_self(ff_graph *graph, uint32_t function, const int64_t *costs, GError **error)
{
    return add_costs(graph->self + function * graph->width, costs, graph->width, error);
}

bool ff_graph_add_call(ff_graph *graph, ff_call call, const int64_t *costs, int64_t callee_self,
                       GError **error)
{
    rows table = {&graph->calls, &graph->weights, &graph->weight_capacity, FF_MAX_GRAPH_CALLS,
                  "pairs of caller and callee"};
    uint32_t next = graph->calls.count;
    if (!FF_RESERVE(graph->callee_self, graph->callee_self_capacity, next + 1, error))
        return false;
    graph->callee_self[next] = 0;
    uint32_t number =
        find_or_add(graph, table, (ff_bytes){(const char *)&call, sizeof call}, error);
    if (number == FF_NONE ||
        !add_costs(graph->weights + number * graph->width, costs, graph->width, error))
        return false;
    graph->callee_self[number] += MIN(callee_self, costs[0]);
    return true;
}
