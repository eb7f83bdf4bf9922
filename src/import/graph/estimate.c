/* The tree of a call graph. A function is taken to do the same whoever calls it: each place where
 * it stands in the tree has a share of it, and passes that share of its calls on to their callees.
 *
 * The paths through a graph can be exponentially many. So a call is put only below those places of
 * its caller where it would be large enough to see, and always below the largest. */
#include "base/memory.h"
#include "import/graph/order.h"

#include <math.h>

/* Of the total. */
#define SMALLEST_PLACE 1e-5

/* About how many places there may be besides one for each call. */
#define PLACES_TO_SPEND 200000.0

typedef struct {
    uint32_t node;
    float size;                   /* the largest of its shares that are costs */
    float shares[FF_MAX_METRICS]; /* of its function, by column; they add up to 1 over its places */
} place;

typedef struct {
    size_t first, end;
} place_range;

typedef struct {
    ff_graph *graph;
    ff_call_order order;
    double totals[FF_MAX_METRICS];
    double smallest;
    place *places; /* those of a function stand together, the largest first */
    size_t count, capacity;
    place_range *ranges; /* by function */
} estimate;

static void estimate_clear(estimate *e)
{
    g_free(e->order.calls);
    g_free(e->places);
    g_free(e->ranges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(estimate, estimate_clear)

static double weight_of(const ff_graph *graph, uint32_t call, size_t column)
{
    return (double)graph->weights[call * graph->width + column];
}

/* The call's largest share of a total. */
static double size_of_call(const estimate *e, uint32_t call)
{
    double size = 0;
    for (size_t column = 0; column < e->graph->width; column++)
        if ((int)column != e->graph->entries_column && e->totals[column] > 0)
            size = MAX(size, weight_of(e->graph, call, column) / e->totals[column]);
    return MIN(size, 1);
}

static void choose_smallest(estimate *e)
{
    const ff_graph *graph = e->graph;
    for (size_t i = 0; i < graph->functions.count * graph->width; i++)
        e->totals[i % graph->width] += (double)graph->self[i];
    double sizes = 0;
    for (size_t i = 0; i < e->order.count; i++)
        sizes += size_of_call(e, e->order.calls[i]);
    e->smallest = MAX(SMALLEST_PLACE, sizes / PLACES_TO_SPEND);
}

/* The callers' places that are large enough for this call. */
static place_range places_for(const estimate *e, uint32_t call)
{
    place_range all = e->ranges[ff_graph_call(e->graph, call).caller];
    double size = size_of_call(e, call);
    size_t end = all.first + 1;
    while (end < all.end && e->places[end].size * size >= e->smallest)
        end++;
    return (place_range){all.first, end};
}

/* Spreads `parts`, the call's shares of its callee, over new places below its caller's. */
static bool place_call(estimate *e, uint32_t call, const double *parts, GError **error)
{
    const ff_graph *graph = e->graph;
    place_range above = places_for(e, call);
    size_t count = above.end - above.first;
    if (!FF_RESERVE(e->places, e->capacity, e->count + count, error))
        return false;
    double sums[FF_MAX_METRICS] = {0};
    for (size_t i = above.first; i < above.end; i++)
        for (size_t column = 0; column < graph->width; column++)
            sums[column] += e->places[i].shares[column];

    uint32_t frame = graph->functions.items[ff_graph_call(graph, call).callee].value;
    for (size_t i = above.first; i < above.end; i++) {
        place below = {.node = ff_profile_child(graph->profile, e->places[i].node, frame, error)};
        if (below.node == FF_NONE)
            return false;
        for (size_t column = 0; column < graph->width; column++) {
            double part = 1.0 / (double)count;
            if (sums[column] > 0)
                part = e->places[i].shares[column] / sums[column];
            below.shares[column] = (float)(parts[column] * part);
            if ((int)column != graph->entries_column)
                below.size = MAX(below.size, below.shares[column]);
        }
        e->places[e->count++] = below;
    }
    return true;
}

static int largest_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const place *a = first;
    const place *b = second;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return 0;
}

/* Rounding the running sum, and not each part, makes the parts add up. */
static bool share_out(estimate *e, uint32_t function, size_t column, GError **error)
{
    place_range range = e->ranges[function];
    int64_t cost = e->graph->self[function * e->graph->width + column];
    long double whole = 0;
    for (size_t i = range.first; i < range.end; i++)
        whole += e->places[i].shares[column];
    long double share = 0;
    int64_t given = 0;
    for (size_t i = range.first; i < range.end && given < cost; i++) {
        share += e->places[i].shares[column];
        long double due = roundl((long double)cost * share / whole);
        int64_t sum = due < (long double)cost && i + 1 < range.end ? (int64_t)due : cost;
        if (!ff_profile_add(e->graph->profile, e->places[i].node, (int)column, sum - given, error))
            return false;
        given = sum;
    }
    return true;
}

/* `calls` are all those of one callee. */
static bool place_function(estimate *e, const uint32_t *calls, size_t count, GError **error)
{
    const ff_graph *graph = e->graph;
    double sums[FF_MAX_METRICS] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < graph->width; column++)
            sums[column] += weight_of(graph, calls[i], column);

    size_t first = e->count;
    for (size_t i = 0; i < count; i++) {
        double parts[FF_MAX_METRICS] = {1.0 / (double)count};
        for (size_t column = 0; column < graph->width; column++)
            parts[column] =
                sums[column] > 0 ? weight_of(graph, calls[i], column) / sums[column] : parts[0];
        if (!place_call(e, calls[i], parts, error))
            return false;
    }
    ff_sort(e->places + first, e->count - first, sizeof(place), largest_first, NULL);

    uint32_t function = ff_graph_call(graph, calls[0]).callee;
    e->ranges[function] = (place_range){first, e->count};
    for (size_t column = 0; column < graph->width; column++)
        if (!share_out(e, function, column, error))
            return false;
    return true;
}

static bool place_outside(estimate *e, GError **error)
{
    e->ranges = FF_NEW(place_range, e->graph->functions.count, error);
    if (!e->ranges || !FF_RESERVE(e->places, e->capacity, 1, error))
        return false;
    e->places[e->count++] = (place){.node = FF_ROOT};
    e->ranges[FF_OUTSIDE] = (place_range){0, 1};
    return true;
}

bool ff_graph_estimate_tree(ff_graph *graph, GError **error)
{
    g_auto(estimate) e = {.graph = graph};
    if (!ff_graph_order(graph, &e.order, error) || !place_outside(&e, error))
        return false;
    choose_smallest(&e);
    const uint32_t *calls = e.order.calls;
    for (size_t first = 0, end = 0; first < e.order.count; first = end) {
        uint32_t callee = ff_graph_call(graph, calls[first]).callee;
        while (end < e.order.count && ff_graph_call(graph, calls[end]).callee == callee)
            end++;
        if (!place_function(&e, calls + first, end - first, error))
            return false;
    }
    ff_notices_add(graph->profile->notices, FF_NOTICE_WARNING,
                   "the tree is an estimate, since a call graph has no stacks; self costs and "
                   "calls are exact");
    return true;
}
