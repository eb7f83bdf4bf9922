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
static int64_t *totals_in_tree(const ff_profile *profile, GError **error)
{
    size_t count = profile->frames.count;
    g_autofree int64_t *totals = ff_profile_totals(profile, profile->columns[0].self, error);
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

bool ff_graph_correct_totals(const ff_graph *graph, GError **error)
{
    ff_profile *profile = graph->profile;
    g_autofree int64_t *in_tree = totals_in_tree(profile, error);
    if (!in_tree)
        return false;
    for (uint32_t function = FF_OUTSIDE + 1; function < graph->functions.count; function++) {
        uint32_t frame = graph->functions.items[function].value;
        int64_t stated = MIN(graph->facts[function].total, profile->columns[0].total);
        if (stated && stated != in_tree[frame])
            ff_profile_correct(profile, 0,
                               (ff_correction){frame, (double)(stated - in_tree[frame])});
    }
    return true;
}
