#include "import/graph/fidelity.h"

#include "base/memory.h"

/* A box is proven if no more than this share of it could belong elsewhere. */
#define TOLERANCE 0.05

bool ff_graph_mark_guesses(const ff_graph *graph, GError **error)
{
    ff_profile *profile = graph->profile;
    const int64_t *self = profile->columns[0].self;
    g_autofree int64_t *totals = ff_profile_totals(profile, self, error);
    g_autofree double *passed_on = totals ? FF_NEW(double, profile->frames.count, error) : NULL;
    if (!passed_on)
        return false;
    for (uint32_t node = 1; node < profile->node_count; node++)
        passed_on[profile->nodes[node].frame] += (double)(totals[node] - self[node]);
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t parent = profile->nodes[node].parent;
        if (parent == FF_ROOT)
            continue;
        double elsewhere =
            passed_on[profile->nodes[parent].frame] - (double)(totals[parent] - self[parent]);
        profile->nodes[node].guessed = elsewhere > TOLERANCE * (double)totals[node];
    }
    return true;
}

/* By frame: the cost of the stacks that hold it. */
static int64_t *totals_in_tree(const ff_profile *profile, size_t column, GError **error)
{
    size_t count = profile->frames.count;
    g_autofree int64_t *totals = ff_profile_totals(profile, profile->columns[column].self, error);
    g_autofree uint32_t *on_stack = totals ? FF_NEW(uint32_t, count, error) : NULL;
    int64_t *sums = on_stack ? FF_NEW(int64_t, count, error) : NULL;
    for (ff_walk walk = {0}; sums && ff_walk_next(profile, &walk);) {
        uint32_t frame = profile->nodes[walk.node].frame;
        if (walk.leaving)
            on_stack[frame]--;
        else if (on_stack[frame]++ == 0)
            sums[frame] += totals[walk.node];
    }
    return sums;
}

/* Outside cycles a function costs what it spends itself and in its calls. 0 if nothing tells. */
static double true_total(const ff_graph *graph, const ff_components *components, uint32_t function,
                         size_t column)
{
    if (column == 0 && graph->facts[function].total)
        return (double)graph->facts[function].total;
    if (ff_list(&components->members, components->component_of[function]).count > 1)
        return 0;
    double total = (double)graph->self[function * graph->width + column];
    ff_numbers calls = ff_list(&components->calls_by, function);
    for (uint32_t i = 0; i < calls.count; i++)
        total += (double)ff_graph_weight(graph, calls.items[i], column);
    return total;
}

/* `users` counts each frame's functions: Callgrind has one for each level of a recursion. */
static bool correct_column(const ff_graph *graph, const ff_components *components,
                           const uint32_t *users, size_t column, GError **error)
{
    g_autofree int64_t *in_tree = totals_in_tree(graph->profile, column, error);
    if (!in_tree)
        return false;
    for (uint32_t function = FF_OUTSIDE + 1; function < graph->functions.count; function++) {
        uint32_t frame = graph->functions.items[function].value;
        double total = users[frame] == 1 ? true_total(graph, components, function, column) : 0;
        if (total > 0 && total != (double)in_tree[frame])
            ff_profile_correct(graph->profile, (int)column,
                               (ff_correction){frame, total - (double)in_tree[frame]});
    }
    return true;
}

bool ff_graph_correct_totals(const ff_graph *graph, const ff_components *components, GError **error)
{
    g_autofree uint32_t *users = FF_NEW(uint32_t, graph->profile->frames.count, error);
    if (!users)
        return false;
    for (uint32_t function = FF_OUTSIDE + 1; function < graph->functions.count; function++)
        users[graph->functions.items[function].value]++;
    for (size_t column = 0; column < graph->width; column++)
        if ((int)column != graph->entries_column &&
            !correct_column(graph, components, users, column, error))
            return false;
    return true;
}
