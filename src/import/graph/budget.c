#include "import/graph/budget.h"

#include "base/memory.h"

bool ff_budgets_init(ff_budgets *b, const ff_graph *graph, const ff_components *components,
                     GError **error)
{
    size_t count = graph->functions.count;
    *b = (ff_budgets){.graph = graph, .components = components};
    b->functions = FF_NEW(ff_budget, count + graph->calls.count, error);
    b->met = b->functions ? FF_NEW(uint32_t, 3 * count, error) : NULL;
    if (!b->met)
        return false;
    b->calls = b->functions + count;
    b->met_by = b->met + count;
    b->met_in = b->met_by + count;
    return true;
}

void ff_budgets_clear(ff_budgets *b)
{
    g_free(b->functions);
    g_free(b->met);
}

void ff_budgets_push(ff_budgets *b, uint32_t call)
{
    b->calls[call].stack = b->stack;
    b->functions[ff_graph_call(b->graph, call).callee].stack = b->stack;
    b->work++;
}

/* How much may pass, if the budget is one that is kept up to `strictness`. */
static double room(const ff_budgets *b, ff_budget budget, ff_strictness strictness)
{
    return budget.stack == b->stack || b->strictness > strictness ? G_MAXDOUBLE : budget.left;
}

static bool can_pass(const ff_budgets *b, uint32_t call, uint32_t function)
{
    if (room(b, b->calls[call], FF_KEEP_ALL) <= b->negligible)
        return false;
    if (b->strictness == FF_KEEP_ALL && ff_budgets_on_stack(b, function))
        return !b->graph->facts[function].never_nested || function == b->tip;
    return room(b, b->functions[function], FF_KEEP_FUNCTIONS) > b->negligible;
}

static void meet(ff_budgets *b, uint32_t function, uint32_t call)
{
    b->met[b->met_count++] = function;
    b->met_by[function] = call;
    b->met_in[function] = b->search;
}

uint32_t ff_budgets_search(ff_budgets *b, uint32_t start, bool among_callers, ff_goal is_goal,
                           void *data)
{
    const ff_lists *lists = among_callers ? &b->components->calls_of : &b->components->calls_by;
    b->search++;
    b->met_count = 0;
    meet(b, start, FF_NONE);
    if (is_goal(b, start, data))
        return start;
    for (uint32_t next = 0; next < b->met_count; next++) {
        ff_numbers calls = ff_list(lists, b->met[next]);
        for (uint32_t i = 0; i < calls.count; i++, b->work++) {
            ff_call call = ff_graph_call(b->graph, calls.items[i]);
            uint32_t function = among_callers ? call.caller : call.callee;
            if (b->met_in[function] == b->search || !ff_call_is_in_cycle(b->components, call) ||
                !can_pass(b, calls.items[i], function))
                continue;
            meet(b, function, calls.items[i]);
            if (is_goal(b, function, data))
                return function;
        }
    }
    return FF_NONE;
}

uint32_t ff_budgets_way(const ff_budgets *b, uint32_t found, bool among_callers, uint32_t *calls)
{
    uint32_t count = 0;
    for (uint32_t at = found; b->met_by[at] != FF_NONE; count++) {
        calls[count] = b->met_by[at];
        ff_call call = ff_graph_call(b->graph, calls[count]);
        at = among_callers ? call.callee : call.caller;
    }
    for (uint32_t i = 0; !among_callers && i < count / 2; i++) {
        uint32_t call = calls[i];
        calls[i] = calls[count - 1 - i];
        calls[count - 1 - i] = call;
    }
    return count;
}

double ff_budgets_allow(const ff_budgets *b, ff_numbers calls, double wanted)
{
    for (uint32_t i = 0; i < calls.count; i++) {
        uint32_t callee = ff_graph_call(b->graph, calls.items[i]).callee;
        wanted = MIN(wanted, room(b, b->calls[calls.items[i]], FF_KEEP_ALL));
        wanted = MIN(wanted, room(b, b->functions[callee], FF_KEEP_FUNCTIONS));
    }
    return wanted;
}

void ff_budgets_spend(ff_budgets *b, ff_numbers calls, double amount)
{
    for (uint32_t i = 0; i < calls.count; i++) {
        uint32_t call = calls.items[i];
        uint32_t callee = ff_graph_call(b->graph, call).callee;
        if (b->calls[call].stack != b->stack)
            b->calls[call].left -= amount;
        if (!ff_budgets_on_stack(b, callee))
            b->functions[callee].left -= amount;
        ff_budgets_push(b, call);
    }
}
