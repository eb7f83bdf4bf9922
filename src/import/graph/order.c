#include "import/graph/order.h"

#include "base/memory.h"

typedef struct {
    uint32_t next, end; /* its calls that are still to follow, in `by_caller` */
    uint32_t rank;      /* higher than its callees', cycles apart; 0 until it is met */
    uint32_t came_from;
    bool is_called;
    double surplus; /* what it cost, less what the calls of it cost */
} vertex;

#define UNFINISHED UINT32_MAX

typedef struct {
    ff_graph *graph;
    vertex *vertices;
    uint32_t *by_caller;
    uint32_t last_rank;
} search;

static void search_clear(search *s)
{
    g_free(s->vertices);
    g_free(s->by_caller);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search, search_clear)

static int64_t weight_of(const ff_graph *graph, uint32_t call)
{
    return graph->weights[call * graph->width];
}

/* Following the heaviest calls first leaves the light ones to close the cycles. */
static int by_caller_and_weight(const void *first, const void *second, void *graph)
{
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    uint32_t caller_a = ff_graph_call(graph, a).caller;
    uint32_t caller_b = ff_graph_call(graph, b).caller;
    if (caller_a != caller_b)
        return caller_a < caller_b ? -1 : 1;
    if (weight_of(graph, a) != weight_of(graph, b))
        return weight_of(graph, a) > weight_of(graph, b) ? -1 : 1;
    return 0;
}

static int likeliest_root_first(const void *first, const void *second, void *vertices)
{
    const vertex *a = (const vertex *)vertices + *(const uint32_t *)first;
    const vertex *b = (const vertex *)vertices + *(const uint32_t *)second;
    if (a->is_called != b->is_called)
        return a->is_called ? 1 : -1;
    if (a->surplus != b->surplus)
        return a->surplus > b->surplus ? -1 : 1;
    return 0;
}

static int callers_first(const void *first, const void *second, void *data)
{
    const search *s = data;
    uint32_t a = s->vertices[ff_graph_call(s->graph, *(const uint32_t *)first).callee].rank;
    uint32_t b = s->vertices[ff_graph_call(s->graph, *(const uint32_t *)second).callee].rank;
    if (a != b)
        return a > b ? -1 : 1;
    return 0;
}

static uint32_t *sorted_numbers(uint32_t count, GCompareDataFunc compare, void *data,
                                GError **error)
{
    uint32_t *numbers = FF_NEW(uint32_t, count, error);
    if (!numbers)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    ff_sort(numbers, count, sizeof *numbers, compare, data);
    return numbers;
}

static void describe_vertices(search *s)
{
    const ff_graph *graph = s->graph;
    for (uint32_t function = 0; function < graph->functions.count; function++)
        s->vertices[function].surplus = (double)graph->self[function * graph->width];
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        ff_call call = ff_graph_call(graph, s->by_caller[i]);
        vertex *caller = &s->vertices[call.caller];
        if (caller->end == 0)
            caller->next = i;
        caller->end = i + 1;
        if (call.caller == call.callee)
            continue;
        double weight = (double)weight_of(graph, s->by_caller[i]);
        caller->surplus += weight;
        s->vertices[call.callee].surplus -= weight;
        s->vertices[call.callee].is_called = true;
    }
}

/* Depth first: a function is ranked once all that it leads to is. */
static void rank_from(search *s, uint32_t start)
{
    s->vertices[start].rank = UNFINISHED;
    s->vertices[start].came_from = FF_NONE;
    for (uint32_t at = start; at != FF_NONE;) {
        vertex *here = &s->vertices[at];
        if (here->next == here->end) {
            here->rank = ++s->last_rank;
            at = here->came_from;
            continue;
        }
        uint32_t callee = ff_graph_call(s->graph, s->by_caller[here->next++]).callee;
        if (s->vertices[callee].rank == 0) {
            s->vertices[callee].rank = UNFINISHED;
            s->vertices[callee].came_from = at;
            at = callee;
        }
    }
}

static bool rank_all(search *s, GError **error)
{
    const int64_t no_cost[FF_MAX_METRICS] = {0};
    uint32_t count = s->graph->functions.count;
    g_autofree uint32_t *roots = sorted_numbers(count, likeliest_root_first, s->vertices, error);
    if (!roots)
        return false;
    rank_from(s, FF_OUTSIDE);
    for (uint32_t i = 0; i < count; i++) {
        if (s->vertices[roots[i]].rank)
            continue;
        rank_from(s, roots[i]);
        if (!ff_graph_add_call(s->graph, (ff_call){FF_OUTSIDE, roots[i]}, no_cost, error))
            return false;
    }
    s->vertices[FF_OUTSIDE].rank = ++s->last_rank;
    return true;
}

bool ff_graph_order(ff_graph *graph, ff_call_order *order, GError **error)
{
    g_auto(search) s = {.graph = graph};
    s.vertices = FF_NEW(vertex, graph->functions.count, error);
    if (!s.vertices)
        return false;
    s.by_caller = sorted_numbers(graph->calls.count, by_caller_and_weight, graph, error);
    if (!s.by_caller)
        return false;
    describe_vertices(&s);
    if (!rank_all(&s, error))
        return false;
    *order = (ff_call_order){sorted_numbers(graph->calls.count, callers_first, &s, error), 0};
    if (!order->calls)
        return false;
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        ff_call call = ff_graph_call(graph, order->calls[i]);
        if (s.vertices[call.caller].rank > s.vertices[call.callee].rank)
            order->calls[order->count++] = order->calls[i];
    }
    return true;
}
