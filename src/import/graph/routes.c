#include "import/graph/routes.h"

#include "base/memory.h"

/* Of the cycle's cost. */
#define NEGLIGIBLE 1e-6

/* Of the cycle's cost: a call that has this much is on its trunk. */
#define NEARLY_ALL 0.98

/* A step takes memory, which a look at a call does not. */
#define WORK_OF_A_STEP 16

bool ff_routes_init(ff_routes *r, const ff_graph *graph, const ff_components *components,
                    const int64_t *own, GError **error)
{
    *r = (ff_routes){.own = own};
    r->way = FF_NEW(uint32_t, 2 * (size_t)graph->functions.count, error);
    r->known = r->way ? FF_NEW(ff_way, graph->functions.count, error) : NULL;
    return r->known && ff_budgets_init(&r->budgets, graph, components, error);
}

void ff_routes_clear(ff_routes *r)
{
    ff_budgets_clear(&r->budgets);
    g_free(r->steps);
    g_free(r->items);
    g_free(r->way);
    g_free(r->known);
}

bool ff_routes_extend(ff_routes *r, uint32_t *step, ff_numbers calls, GError **error)
{
    if (!FF_RESERVE(r->steps, r->step_capacity, (size_t)r->step_count + calls.count, error))
        return false;
    for (uint32_t i = 0; i < calls.count; i++) {
        r->steps[r->step_count] = (ff_step){calls.items[i], *step};
        *step = r->step_count++;
    }
    r->budgets.work += (int64_t)WORK_OF_A_STEP * calls.count;
    return true;
}

bool ff_routes_add(ff_routes *r, ff_route route, GError **error)
{
    if (!FF_RESERVE(r->items, r->capacity, (size_t)r->count + 1, error))
        return false;
    r->items[r->count++] = route;
    return true;
}

static bool is_inner(const ff_budgets *b, uint32_t call)
{
    return ff_call_is_in_cycle(b->components, ff_graph_call(b->graph, call));
}

static double own_cost(const ff_routes *r, uint32_t call)
{
    return (double)r->own[call * r->budgets.graph->width];
}

/* What the routes that end in this call add up to. */
static double ending_in(const ff_routes *r, uint32_t call)
{
    if (is_inner(&r->budgets, call))
        return own_cost(r, call);
    return (double)ff_graph_weight(r->budgets.graph, call, 0);
}

static double total_of(const ff_budgets *b, uint32_t function)
{
    if (b->graph->facts[function].total)
        return (double)b->graph->facts[function].total;
    double called = 0;
    ff_numbers calls = ff_list(&b->components->calls_of, function);
    for (uint32_t i = 0; i < calls.count; i++)
        called += (double)ff_graph_weight(b->graph, calls.items[i], 0);
    return called;
}

/* A budget starts with what is left once the routes' last calls are paid for. */
static void set_budgets(ff_routes *r, uint32_t function)
{
    ff_budgets *b = &r->budgets;
    ff_numbers calls = ff_list(&b->components->calls_of, function);
    for (uint32_t i = 0; i < calls.count; i++) {
        double weight = (double)ff_graph_weight(b->graph, calls.items[i], 0);
        b->calls[calls.items[i]].left = MAX(weight - own_cost(r, calls.items[i]), 0);
    }
    double self = (double)b->graph->self[function * b->graph->width];
    b->functions[function].left = total_of(b, function) - self;
    calls = ff_list(&b->components->calls_by, function);
    for (uint32_t i = 0; i < calls.count; i++) {
        b->functions[function].left -= ending_in(r, calls.items[i]);
        r->cost += ending_in(r, calls.items[i]);
    }
}

typedef struct {
    uint32_t *items;
    uint32_t count;
    size_t capacity;
} call_list;

static void call_list_clear(call_list *list)
{
    g_free(list->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(call_list, call_list_clear)

/* The members' calls in `lists`; with `entries_only`, those that come from elsewhere. */
static bool gather(const ff_routes *r, const ff_lists *lists, bool entries_only, call_list *list,
                   GError **error)
{
    for (uint32_t i = 0; i < r->members.count; i++) {
        ff_numbers calls = ff_list(lists, r->members.items[i]);
        for (uint32_t k = 0; k < calls.count; k++) {
            if (entries_only && is_inner(&r->budgets, calls.items[k]))
                continue;
            if (!FF_RESERVE(list->items, list->capacity, (size_t)list->count + 1, error))
                return false;
            list->items[list->count++] = calls.items[k];
        }
    }
    return true;
}

/* No file says what a call from outside cost if it went into a cycle. Together they cost what the
 * other entries leave unexplained. */
static void weigh_calls_from_outside(ff_routes *r, const call_list *entries)
{
    ff_budgets *b = &r->budgets;
    double missing = r->cost;
    double least = 0;
    double totals = 0;
    for (uint32_t i = 0; i < entries->count; i++) {
        ff_call call = ff_graph_call(b->graph, entries->items[i]);
        missing -= b->calls[entries->items[i]].left;
        if (call.caller == FF_OUTSIDE) {
            least += b->calls[entries->items[i]].left;
            totals += total_of(b, call.callee);
        }
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        ff_call call = ff_graph_call(b->graph, entries->items[i]);
        double *left = &b->calls[entries->items[i]].left;
        if (call.caller == FF_OUTSIDE && missing > 0)
            *left += missing * total_of(b, call.callee) / MAX(totals, 1);
        else if (call.caller == FF_OUTSIDE)
            *left *= MAX(least + missing, 0) / MAX(least, 1);
    }
}

/* What goes in must end somewhere, whatever a file's rounding or overhead. */
static void balance_entries(ff_routes *r, const call_list *entries)
{
    ff_budget *calls = r->budgets.calls;
    double sum = 0;
    for (uint32_t i = 0; i < entries->count; i++)
        sum += calls[entries->items[i]].left;
    for (uint32_t i = 0; i < entries->count; i++) {
        double *left = &calls[entries->items[i]].left;
        *left = r->cost * (sum > 0 ? *left / sum : 1.0 / entries->count);
    }
}

static bool is_nowhere(G_GNUC_UNUSED ff_budgets *b, G_GNUC_UNUSED uint32_t function,
                       G_GNUC_UNUSED void *data)
{
    return false;
}

static uint32_t end_of(const ff_routes *r, uint32_t step)
{
    return ff_graph_call(r->budgets.graph, r->steps[step].call).callee;
}

/* Of the calls, the first that has nearly all of the cost left; or FF_NONE. */
static uint32_t trunk_call(const ff_routes *r, ff_numbers calls)
{
    const ff_budgets *b = &r->budgets;
    for (uint32_t i = 0; i < calls.count; i++) {
        uint32_t callee = ff_graph_call(b->graph, calls.items[i]).callee;
        bool is_member =
            b->components->component_of[callee] == b->components->component_of[r->members.items[0]];
        if (is_member && b->graph->facts[callee].total &&
            b->calls[calls.items[i]].left > NEARLY_ALL * r->cost)
            return calls.items[i];
    }
    return FF_NONE;
}

static bool find_trunk(ff_routes *r, ff_numbers entries, GError **error)
{
    ff_budgets *b = &r->budgets;
    uint32_t call = trunk_call(r, entries);
    r->trunk = (ff_way){call == FF_NONE ? entries.items[0] : call, FF_NONE};
    b->tip = FF_NONE;
    if (!ff_routes_extend(r, &r->trunk.step, (ff_numbers){&r->trunk.entry, 1}, error))
        return false;
    while (call != FF_NONE) {
        uint32_t caller = end_of(r, r->trunk.step);
        call = trunk_call(r, ff_list(&b->components->calls_by, caller));
        if (call == FF_NONE)
            break;
        if (!ff_routes_extend(r, &r->trunk.step, (ff_numbers){&call, 1}, error))
            return false;
        b->tip = end_of(r, r->trunk.step);
        b->calls[call].left = b->functions[caller].left = b->functions[b->tip].left = 0;
    }
    return true;
}

/* Some way to every member, for the costs that no search is made for. */
static bool find_any_ways(ff_routes *r, GError **error)
{
    ff_budgets *b = &r->budgets;
    b->strictness = FF_KEEP_NONE;
    ff_budgets_search(b, end_of(r, r->trunk.step), false, is_nowhere, NULL);
    r->known[b->met[0]] = r->trunk;
    for (uint32_t i = 1; i < b->met_count; i++) {
        uint32_t call = b->met_by[b->met[i]];
        ff_way way = r->known[ff_graph_call(b->graph, call).caller];
        if (!ff_routes_extend(r, &way.step, (ff_numbers){&call, 1}, error))
            return false;
        r->known[b->met[i]] = way;
    }
    for (uint32_t step = r->trunk.step; step != FF_NONE; step = r->steps[step].previous)
        if (end_of(r, step) != b->tip)
            r->known[end_of(r, step)].step = step;
    return true;
}

typedef struct {
    double amount;
    uint32_t entry;
} entry_wish;

/* Chooses the entry that has just the amount left, or else the most. */
static bool has_entry(ff_budgets *b, uint32_t function, void *data)
{
    entry_wish *wish = data;
    double most = b->negligible;
    ff_numbers calls = ff_list(&b->components->calls_of, function);
    for (uint32_t i = 0; i < calls.count; i++, b->work++) {
        double left = is_inner(b, calls.items[i]) ? 0 : b->calls[calls.items[i]].left;
        if (left > b->negligible && ff_is_same_amount(left, wish->amount))
            left = G_MAXDOUBLE;
        if (left > most) {
            most = left;
            wish->entry = calls.items[i];
        }
    }
    return most > b->negligible;
}

static bool is_tip(ff_budgets *b, uint32_t function, G_GNUC_UNUSED void *data)
{
    return function == b->tip;
}

/* As find_way(), but from the tip. What is on the trunk and never nested needs no way. */
static ff_numbers find_branch(ff_routes *r, uint32_t caller)
{
    ff_budgets *b = &r->budgets;
    for (uint32_t step = r->trunk.step; step != FF_NONE; step = r->steps[step].previous) {
        if (end_of(r, step) == caller && b->graph->facts[caller].never_nested)
            return (ff_numbers){0};
        ff_budgets_push(b, r->steps[step].call);
    }
    /* A way back to the tip is there at the latest when no budget is kept. */
    for (b->strictness = FF_KEEP_ALL; b->work < FF_MAX_ROUTE_WORK; b->strictness++)
        if (ff_budgets_search(b, caller, true, is_tip, NULL) != FF_NONE)
            return (ff_numbers){r->way, ff_budgets_way(b, b->tip, true, r->way)};
    return (ff_numbers){0};
}

/* The calls from an entry to the caller of `last_call`, within as many budgets as can be; or none.
 */
static ff_numbers find_way(ff_routes *r, uint32_t last_call, double amount)
{
    ff_budgets *b = &r->budgets;
    uint32_t caller = ff_graph_call(b->graph, last_call).caller;
    ff_budgets_start_stack(b);
    ff_budgets_push(b, last_call);
    b->functions[caller].stack = b->stack;
    if (b->tip != FF_NONE)
        return find_branch(r, caller);
    for (b->strictness = FF_KEEP_ALL; b->work < FF_MAX_ROUTE_WORK; b->strictness++) {
        entry_wish wish = {amount, FF_NONE};
        uint32_t found = ff_budgets_search(b, caller, true, has_entry, &wish);
        if (found != FF_NONE) {
            r->way[0] = wish.entry;
            return (ff_numbers){r->way, 1 + ff_budgets_way(b, found, true, r->way + 1)};
        }
        if (b->strictness == FF_KEEP_NONE)
            break;
    }
    return (ff_numbers){0};
}

static bool route_call(ff_routes *r, uint32_t last_call, GError **error)
{
    ff_budgets *b = &r->budgets;
    ff_way *known = &r->known[ff_graph_call(b->graph, last_call).caller];
    uint32_t first = r->count;
    double left = ending_in(r, last_call);
    while (left > b->negligible) {
        ff_numbers calls = find_way(r, last_call, left);
        if (calls.count == 0)
            break;
        bool has_trunk = b->tip != FF_NONE;
        double entering = has_trunk ? left : MIN(left, b->calls[calls.items[0]].left);
        ff_route route = {.way = has_trunk ? r->trunk : (ff_way){calls.items[0], FF_NONE},
                          .last_call = last_call,
                          .amount = ff_budgets_allow(b, calls, entering)};
        if (!ff_routes_extend(r, &route.way.step, calls, error) || !ff_routes_add(r, route, error))
            return false;
        ff_budgets_spend(b, calls, route.amount);
        left -= route.amount;
        *known = route.way;
    }
    if (r->count > first && left <= b->negligible)
        return true;
    return ff_routes_add(r, (ff_route){*known, last_call, .amount = left}, error);
}

static int costliest_first(const void *first, const void *second, void *routes)
{
    double a = ending_in(routes, *(const uint32_t *)first);
    double b = ending_in(routes, *(const uint32_t *)second);
    return (a < b) - (a > b);
}

bool ff_routes_find(ff_routes *r, ff_numbers members, GError **error)
{
    ff_budgets *b = &r->budgets;
    r->members = members;
    r->count = r->step_count = 0;
    r->cost = 0;
    for (uint32_t i = 0; i < members.count; i++)
        set_budgets(r, members.items[i]);
    b->negligible = r->cost * NEGLIGIBLE;

    g_auto(call_list) entries = {0};
    g_auto(call_list) last_calls = {0};
    if (!gather(r, &b->components->calls_of, true, &entries, error) ||
        !gather(r, &b->components->calls_by, false, &last_calls, error))
        return false;
    /* ff_components_find() gives every component a call that leads into it. */
    g_assert(entries.count > 0);
    weigh_calls_from_outside(r, &entries);
    balance_entries(r, &entries);
    if (!find_trunk(r, (ff_numbers){entries.items, entries.count}, error) ||
        !find_any_ways(r, error))
        return false;
    ff_sort(last_calls.items, last_calls.count, sizeof(uint32_t), costliest_first, r);
    for (uint32_t i = 0; i < last_calls.count; i++)
        if (!route_call(r, last_calls.items[i], error))
            return false;
    return true;
}
