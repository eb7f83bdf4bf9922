/* A function is taken to do the same whoever calls it: each *place* where it stands in the tree has
 * a share of it, and passes that share of its calls on to their callees. A cycle is entered as one
 * function is, and its routes take the part of calls.
 *
 * The paths through a graph can be exponentially many. So a call is put only below those places of
 * its caller where it would be large enough to see, and always below the largest. */
#include "import/graph/estimate.h"

#include "base/memory.h"
#include "import/graph/fidelity.h"
#include "import/graph/loops.h"

#include <math.h>

/* Of the total. */
#define SMALLEST_PLACE 1e-5

/* About how many places there may be besides one for each call. */
#define PLACES_TO_SPEND 200000.0

typedef struct {
    uint32_t node;
    float size;                   /* the largest of its shares that are costs */
    float shares[FF_MAX_METRICS]; /* by column; they add up to 1 over its range */
} place;

typedef struct {
    size_t first, end;
} place_range;

typedef struct {
    ff_graph *graph;
    ff_components components;
    ff_routes routes;
    int64_t *own; /* by call and column: its share of its callee's own cost */
    double totals[FF_MAX_METRICS];
    double smallest;
    place *places;
    size_t count, capacity;
    /* By call. First the places of its caller, each with its share of the call; then, once it is
     * placed, those of its callee. */
    place_range *ranges;
} estimate;

static void estimate_clear(estimate *e)
{
    ff_components_clear(&e->components);
    ff_routes_clear(&e->routes);
    g_free(e->own);
    g_free(e->places);
    g_free(e->ranges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(estimate, estimate_clear)

/* Divides a cost into whole parts. Rounding the running sum, and not each part, makes them add up.
 */
typedef struct {
    int64_t cost, given;
    long double whole, share;
    size_t parts, parts_given;
} divider;

static int64_t next_part(divider *d, double share)
{
    d->parts_given++;
    d->share += share;
    long double fraction =
        d->whole > 0 ? d->share / d->whole : (long double)d->parts_given / d->parts;
    long double due = roundl((long double)d->cost * fraction);
    int64_t before = d->given;
    d->given = due < (long double)d->cost && d->parts_given < d->parts ? (int64_t)due : d->cost;
    return d->given - before;
}

/* Each call has what the file says of it, and its share of the rest. */
static void divide_own_cost(estimate *e, uint32_t function, size_t column)
{
    const ff_graph *graph = e->graph;
    ff_numbers calls = ff_list(&e->components.calls_of, function);
    divider rest = {.cost = graph->self[function * graph->width + column], .parts = calls.count};
    for (uint32_t i = 0; i < calls.count; i++) {
        int64_t *own = &e->own[calls.items[i] * graph->width + column];
        *own = column ? 0 : MIN(graph->callee_self[calls.items[i]], rest.cost);
        rest.cost -= *own;
        rest.whole += (double)ff_graph_onward(graph, calls.items[i], column);
    }
    for (uint32_t i = 0; i < calls.count; i++)
        e->own[calls.items[i] * graph->width + column] +=
            next_part(&rest, (double)ff_graph_onward(graph, calls.items[i], column));
}

/* The call's largest share of a total. */
static double size_of_call(const estimate *e, uint32_t call)
{
    double size = 0;
    for (size_t column = 0; column < e->graph->width; column++)
        if ((int)column != e->graph->entries_column && e->totals[column] > 0)
            size = MAX(size, (double)ff_graph_weight(e->graph, call, column) / e->totals[column]);
    return MIN(size, 1);
}

static void choose_smallest(estimate *e)
{
    const ff_graph *graph = e->graph;
    for (size_t i = 0; i < graph->functions.count * graph->width; i++)
        e->totals[i % graph->width] += (double)graph->self[i];
    double sizes = 0;
    for (uint32_t call = 0; call < graph->calls.count; call++)
        sizes += size_of_call(e, call);
    e->smallest = MAX(SMALLEST_PLACE, sizes / PLACES_TO_SPEND);
}

static bool add_place(estimate *e, place item, GError **error)
{
    if (item.node == FF_NONE || !FF_RESERVE(e->places, e->capacity, e->count + 1, error))
        return false;
    e->places[e->count++] = item;
    return true;
}

static int largest_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const place *a = first;
    const place *b = second;
    return (a->size < b->size) - (a->size > b->size);
}

/* Makes a range of the places from `first` on, whose shares are amounts so far. */
static place_range finish_range(estimate *e, size_t first)
{
    for (size_t column = 0; column < e->graph->width; column++) {
        double sum = 0;
        for (size_t i = first; i < e->count; i++)
            sum += e->places[i].shares[column];
        for (size_t i = first; i < e->count && sum > 0; i++) {
            place *item = &e->places[i];
            item->shares[column] = (float)(item->shares[column] / sum);
            if ((int)column != e->graph->entries_column)
                item->size = MAX(item->size, item->shares[column]);
        }
    }
    ff_sort(e->places + first, e->count - first, sizeof(place), largest_first, NULL);
    return (place_range){first, e->count};
}

/* Those places where something of this size is large enough. */
static place_range places_for(const estimate *e, place_range all, double size)
{
    size_t end = all.first + 1;
    while (end < all.end && e->places[end].size * size >= e->smallest)
        end++;
    return (place_range){all.first, end};
}

static uint32_t child_for(const estimate *e, uint32_t node, uint32_t call, GError **error)
{
    uint32_t frame = e->graph->functions.items[ff_graph_call(e->graph, call).callee].value;
    return ff_profile_child(e->graph->profile, node, frame, error);
}

/* Gives the callee's new places, from `first` on, their parts of the call in one column. */
static bool divide_call(estimate *e, uint32_t call, size_t first, size_t column, GError **error)
{
    const ff_graph *graph = e->graph;
    divider own = {.cost = e->own[call * graph->width + column], .parts = e->count - first};
    for (size_t i = first; i < e->count; i++)
        own.whole += e->places[i].shares[column];
    double onward = (double)ff_graph_onward(graph, call, column);
    for (size_t i = first; i < e->count; i++) {
        float *share = &e->places[i].shares[column];
        if (!ff_profile_add(graph->profile, e->places[i].node, (int)column, next_part(&own, *share),
                            error))
            return false;
        *share = (float)(own.whole > 0 ? onward * *share / own.whole : onward / (double)own.parts);
    }
    return true;
}

/* Adds the callee's places below those of the caller. */
static bool place_call(estimate *e, uint32_t call, GError **error)
{
    size_t first = e->count;
    place_range above = places_for(e, e->ranges[call], size_of_call(e, call));
    for (size_t i = above.first; i < above.end; i++) {
        place below = e->places[i];
        below.node = child_for(e, below.node, call, error);
        below.size = 0;
        if (!add_place(e, below, error))
            return false;
    }
    for (size_t column = 0; column < e->graph->width; column++)
        if (!divide_call(e, call, first, column, error))
            return false;
    return true;
}

static bool place_function(estimate *e, uint32_t function, GError **error)
{
    size_t first = e->count;
    if (function == FF_OUTSIDE && !add_place(e, (place){.node = FF_ROOT}, error))
        return false;
    ff_numbers calls = ff_list(&e->components.calls_of, function);
    for (uint32_t i = 0; i < calls.count; i++)
        if (!place_call(e, calls.items[i], error))
            return false;
    place_range places = finish_range(e, first);
    calls = ff_list(&e->components.calls_by, function);
    for (uint32_t i = 0; i < calls.count; i++)
        e->ranges[calls.items[i]] = places;
    return true;
}

/* The node that a step was last followed to, and the node of the entry that it was followed from.
 */
typedef struct {
    uint32_t from, node;
} footprint;

typedef struct {
    footprint *prints; /* by step */
    uint32_t *pending;
} trail;

static uint32_t follow_way(estimate *e, trail t, uint32_t from, uint32_t step, GError **error)
{
    const ff_step *steps = e->routes.steps;
    size_t count = 0;
    for (; steps[step].previous != FF_NONE && t.prints[step].from != from;
         step = steps[step].previous)
        t.pending[count++] = step;
    uint32_t node = t.prints[step].from == from ? t.prints[step].node : from;
    while (count-- > 0) {
        node = child_for(e, node, steps[t.pending[count]].call, error);
        t.prints[t.pending[count]] = (footprint){from, node};
    }
    return node;
}

/* Adds the places where the route makes its last call. */
static bool place_route(estimate *e, trail t, ff_route route, GError **error)
{
    double size = route.amount / MAX(e->totals[0], 1);
    /* With many routes, each gets fewer places, which keeps the tree small. */
    size_t thousands = e->routes.count / 1000;
    place_range above = places_for(e, e->ranges[route.way.entry], size / (double)(1 + thousands));
    double sum = 0;
    for (size_t i = above.first; i < above.end; i++)
        sum += e->places[i].shares[0];
    for (size_t i = above.first; i < above.end; i++) {
        place below = {.node = follow_way(e, t, e->places[i].node, route.way.step, error)};
        double part = sum > 0 ? e->places[i].shares[0] / sum : 1;
        for (size_t column = 0; column < e->graph->width; column++)
            below.shares[column] = (float)(route.amount * part);
        if (!add_place(e, below, error))
            return false;
    }
    return true;
}

static int by_last_call(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const ff_route *a = first;
    const ff_route *b = second;
    return (a->last_call > b->last_call) - (a->last_call < b->last_call);
}

static bool place_routes(estimate *e, GError **error)
{
    ff_routes *routes = &e->routes;
    g_autofree footprint *prints = FF_NEW(footprint, routes->step_count, error);
    g_autofree uint32_t *pending = prints ? FF_NEW(uint32_t, routes->step_count, error) : NULL;
    if (!pending)
        return false;
    ff_sort(routes->items, routes->count, sizeof(ff_route), by_last_call, NULL);
    for (uint32_t i = 0; i < routes->count;) {
        uint32_t call = routes->items[i].last_call;
        size_t first = e->count;
        for (; i < routes->count && routes->items[i].last_call == call; i++)
            if (!place_route(e, (trail){prints, pending}, routes->items[i], error))
                return false;
        e->ranges[call] = finish_range(e, first);
    }
    return true;
}

/* The calls of the members that come from within the cycle, or else those that do not. */
static bool place_calls(estimate *e, ff_numbers members, bool from_within, GError **error)
{
    for (uint32_t i = 0; i < members.count; i++) {
        ff_numbers calls = ff_list(&e->components.calls_of, members.items[i]);
        for (uint32_t k = 0; k < calls.count; k++) {
            uint32_t call = calls.items[k];
            if (ff_call_is_in_cycle(&e->components, ff_graph_call(e->graph, call)) != from_within)
                continue;
            size_t first = e->count;
            if (!place_call(e, call, error))
                return false;
            e->ranges[call] = finish_range(e, first);
        }
    }
    return true;
}

static bool place_cycle(estimate *e, ff_numbers members, GError **error)
{
    return ff_routes_find(&e->routes, members, error) && ff_routes_add_loops(&e->routes, error) &&
           place_calls(e, members, false, error) && place_routes(e, error) &&
           place_calls(e, members, true, error);
}

static bool prepare(estimate *e, GError **error)
{
    ff_graph *graph = e->graph;
    if (!ff_components_find(graph, &e->components, error))
        return false;
    e->own = FF_NEW(int64_t, graph->calls.count * graph->width, error);
    e->ranges = e->own ? FF_NEW(place_range, graph->calls.count, error) : NULL;
    if (!e->ranges)
        return false;
    for (uint32_t function = 0; function < graph->functions.count; function++)
        for (size_t column = 0; column < graph->width; column++)
            divide_own_cost(e, function, column);
    choose_smallest(e);
    return ff_routes_init(&e->routes, graph, &e->components, e->own, error);
}

bool ff_graph_estimate_tree(ff_graph *graph, GError **error)
{
    g_auto(estimate) e = {.graph = graph};
    if (!prepare(&e, error))
        return false;
    for (uint32_t component = 0; component < e.components.count; component++) {
        ff_numbers members = ff_list(&e.components.members, component);
        bool is_cycle = members.count > 1;
        if (is_cycle ? !place_cycle(&e, members, error)
                     : !place_function(&e, members.items[0], error))
            return false;
    }
    ff_notices_add(graph->profile->notices, FF_NOTICE_WARNING,
                   "the tree is an estimate, since a call graph has no stacks; each function's own "
                   "figures are exact");
    return ff_graph_mark_guesses(graph, error) &&
           ff_graph_correct_totals(graph, &e.components, error);
}
