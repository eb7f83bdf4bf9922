#include "report/pruning.h"

#include "base/memory.h"

/* Less than this part of the whole is never worth a line. */
#define LEAST_PART 1000

typedef struct {
    ff_pruning *pruning;
    const ff_profile *profile;
    const int64_t *self;
    uint32_t *only_child; /* by node: its one kept child; FF_ROOT for none, FF_NONE for several */
} cutter;

void ff_pruning_clear(ff_pruning *pruning)
{
    g_free(pruning->fates);
    g_free(pruning->totals);
}

static void mark_findings(ff_pruning *pruning, const ff_profile *profile,
                          const ff_findings *findings)
{
    for (int i = 0; i < findings->count; i++) {
        int64_t most = 0;
        for (uint32_t node = 1; node < profile->node_count; node++) {
            if (pruning->totals[node] > most &&
                ff_finding_is_about(&findings->items[i], ff_profile_frame(profile, node))) {
                most = pruning->totals[node];
                pruning->marked[i] = node;
            }
        }
    }
}

int ff_pruning_mark(const ff_pruning *pruning, uint32_t node)
{
    for (int i = 0; i < FF_MOST_FINDINGS; i++)
        if (pruning->marked[i] == node)
            return i;
    return -1;
}

static void keep_heavy(cutter *c, int64_t least)
{
    const ff_profile *profile = c->profile;
    uint8_t *fates = c->pruning->fates;
    for (uint32_t node = 0; node < profile->node_count; node++) {
        fates[node] = c->pruning->totals[node] >= least ? FF_NODE_SHOWN : FF_NODE_DROPPED;
        c->only_child[node] = FF_ROOT;
    }
    for (int i = 0; i < FF_MOST_FINDINGS; i++)
        for (uint32_t node = c->pruning->marked[i]; node != FF_ROOT;
             node = profile->nodes[node].parent)
            fates[node] = FF_NODE_SHOWN;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t *only = &c->only_child[profile->nodes[node].parent];
        if (fates[node] == FF_NODE_SHOWN)
            *only = *only == FF_ROOT ? node : FF_NONE;
    }
    c->pruning->least = least;
}

/* Whether the node is a link of a chain: it has one line below it, and little cost of its own. */
static bool only_passes_on(const cutter *c, uint32_t node)
{
    uint32_t child = c->only_child[node];
    return node != FF_ROOT && child != FF_ROOT && child != FF_NONE &&
           ff_pruning_mark(c->pruning, node) < 0 && c->self[node] < c->pruning->least;
}

/* A chain keeps its first and last links. */
static bool is_inner_link(const cutter *c, uint32_t node)
{
    return only_passes_on(c, node) && only_passes_on(c, c->profile->nodes[node].parent) &&
           only_passes_on(c, c->only_child[node]);
}

/* Returns how many lines that leaves. */
static size_t cut(cutter *c, int64_t least)
{
    keep_heavy(c, least);
    uint8_t *fates = c->pruning->fates;
    size_t lines = 0;
    for (uint32_t node = 1; node < c->profile->node_count; node++) {
        if (fates[node] == FF_NODE_DROPPED)
            continue;
        if (is_inner_link(c, node) && is_inner_link(c, c->profile->nodes[node].parent)) {
            fates[node] = FF_NODE_FOLDED;
            continue;
        }
        if (is_inner_link(c, node) && is_inner_link(c, c->only_child[node]))
            fates[node] = FF_NODE_FOLD;
        lines++;
    }
    return lines;
}

bool ff_pruning_init(ff_pruning *pruning, const ff_profile *profile, int column,
                     const ff_findings *findings, int lines, GError **error)
{
    const ff_column *weights = &profile->columns[column];
    *pruning = (ff_pruning){.totals = ff_profile_totals(profile, weights->self, error)};
    if (!pruning->totals)
        return false;
    mark_findings(pruning, profile, findings);
    pruning->fates = FF_NEW(uint8_t, profile->node_count, error);
    if (!pruning->fates)
        return false;
    g_autofree uint32_t *only_child = FF_NEW(uint32_t, profile->node_count, error);
    if (!only_child)
        return false;
    cutter c = {pruning, profile, weights->self, only_child};
    if (lines == 0) {
        keep_heavy(&c, 1);
        return true;
    }
    /* A tenth more at each step comes within a few lines of the limit, in at most 73 steps. */
    int64_t least = MAX(weights->total / LEAST_PART, 1);
    while (cut(&c, least) > (size_t)lines && least < weights->total)
        least += MIN(least / 10 + 1, weights->total - least);
    return true;
}
