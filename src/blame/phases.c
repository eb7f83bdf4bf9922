#include "blame/phases.h"

#include "base/memory.h"

#include <stdlib.h>

/* As shares of the whole. A branch over the first is the program rather than a phase of it, and is
 * split if one of its callees has the second and there is room for more findings. */
#define LARGEST_PHASE 0.6
#define LEAST_TO_SPLIT_OFF 0.1
#define LEAST_PHASE 0.05

/* A function that costs this much more in the whole tree than in a phase is a general helper. */
#define HELPER_FACTOR 1.15
#define NEGLIGIBLE_PART 1000

/* Branches that share no stack cannot be more than this, if each has LEAST_PHASE. */
#define MOST_BRANCHES 20

/* The calls of one own function from another branch, perhaps through libraries. */
typedef struct {
    uint32_t first; /* of a list of nodes; the heaviest */
    int64_t cost;
} branch;

typedef struct {
    branch items[MOST_BRANCHES]; /* heaviest first */
    int count;
} branches;

typedef struct {
    const ff_profile *profile;
    const ff_groups *functions;
    const int64_t *totals;
    ff_cost *costs;   /* by function, in the whole tree */
    uint32_t *next;   /* by node: the next of its branch, or FF_ROOT */
    branch *callees;  /* by function, while one branch is split */
    uint32_t *called; /* the functions that have a branch there */
    uint32_t called_count;
} splitter;

static void splitter_clear(splitter *s)
{
    g_free(s->costs);
    g_free(s->next);
    g_free(s->callees);
    g_free(s->called);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(splitter, splitter_clear)

static double share_of(const splitter *s, int64_t cost)
{
    return ff_share(cost, s->totals[FF_ROOT]);
}

static void add_call(splitter *s, uint32_t node)
{
    uint32_t function = ff_group_of_node(s->functions, s->profile, node);
    branch *callee = &s->callees[function];
    if (callee->cost == 0)
        s->called[s->called_count++] = function;
    callee->cost += s->totals[node];
    bool is_heaviest = !callee->first || s->totals[node] > s->totals[callee->first];
    uint32_t *link = is_heaviest ? &callee->first : &s->next[callee->first];
    s->next[node] = *link;
    *link = node;
}

/* Adds the nearest own frames above `caller`. */
static void add_calls_from(splitter *s, uint32_t caller)
{
    const ff_profile *profile = s->profile;
    for (ff_walk walk = {caller, false}; ff_walk_next(profile, &walk) && walk.node != caller;) {
        if (walk.leaving)
            continue;
        bool is_own = ff_frame_is_own(&profile->frames, ff_profile_frame(profile, walk.node));
        if (is_own && s->totals[walk.node])
            add_call(s, walk.node);
        walk.leaving = is_own;
    }
}

static void insert(branches *list, branch added)
{
    int place = list->count++;
    for (; place > 0 && list->items[place - 1].cost < added.cost; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = added;
}

static branches split(splitter *s, branch caller)
{
    uint32_t node = caller.first;
    do {
        add_calls_from(s, node);
        node = s->next[node];
    } while (node != FF_ROOT);
    branches heavy = {0};
    for (uint32_t i = 0; i < s->called_count; i++) {
        branch *callee = &s->callees[s->called[i]];
        if (share_of(s, callee->cost) > LEAST_PHASE)
            insert(&heavy, *callee);
        *callee = (branch){0};
    }
    s->called_count = 0;
    return heavy;
}

static branches split_program(splitter *s)
{
    branches phases = split(s, (branch){FF_ROOT, 0});
    while (phases.count && phases.count < FF_MOST_FINDINGS &&
           share_of(s, phases.items[0].cost) > LARGEST_PHASE) {
        branches parts = split(s, phases.items[0]);
        if (parts.count == 0 || share_of(s, parts.items[0].cost) < LEAST_TO_SPLIT_OFF)
            break;
        for (int i = 1; i < phases.count; i++)
            insert(&parts, phases.items[i]);
        phases = parts;
    }
    return phases;
}

/* Neither a helper such as forEach nor a lambda says what a phase of this cost does. */
static bool is_telling(const splitter *s, uint32_t node, int64_t cost)
{
    const char *name = ff_profile_frame(s->profile, node)->name;
    uint32_t function = ff_group_of_node(s->functions, s->profile, node);
    if (!g_ascii_isalpha(name[0]) && name[0] != '_' && !g_str_has_prefix(name, "(*"))
        return false;
    return !strstr(name, "$Lambda") && !strstr(name, "lambda$") && !strchr(name, '\\') &&
           (double)s->costs[function].total <= HELPER_FACTOR * (double)cost;
}

/* The first function that tells, as long as nearly all of the branch goes on to it. */
static branch name_branch(splitter *s, branch outer)
{
    branch named = outer;
    while (!is_telling(s, named.first, outer.cost)) {
        branches parts = split(s, named);
        if (parts.count == 0 || parts.items[0].cost < outer.cost / 10 * 9)
            return outer;
        named = parts.items[0];
    }
    return named;
}

static ff_phase describe(splitter *s, branch outer)
{
    ff_phase phase = {.node = outer.first, .cost = outer.cost};
    const ff_frame *function = ff_profile_frame(s->profile, outer.first);
    for (branches parts = split(s, outer); parts.count && parts.items[0].cost > outer.cost / 3 * 2;
         parts = split(s, parts.items[0])) {
        branch inner = parts.items[0];
        if (!is_telling(s, inner.first, outer.cost) ||
            ff_same_function(function, ff_profile_frame(s->profile, inner.first)))
            continue;
        phase.inner = inner.first;
        phase.inner_cost = inner.cost;
    }
    return phase;
}

static int heaviest_first(const void *a, const void *b)
{
    const ff_phase *first = a;
    const ff_phase *second = b;
    return (first->cost < second->cost) - (first->cost > second->cost);
}

bool ff_find_phases(const ff_profile *profile, int column, const ff_groups *functions,
                    const int64_t *totals, ff_phases *phases, GError **error)
{
    g_auto(splitter)
        s = {profile, functions, totals, .next = FF_NEW(uint32_t, profile->node_count, error)};
    s.callees = s.next ? FF_NEW(branch, functions->keys.count, error) : NULL;
    s.called = s.callees ? FF_NEW(uint32_t, functions->keys.count, error) : NULL;
    int64_t least = totals[FF_ROOT] / NEGLIGIBLE_PART;
    s.costs = s.called ? ff_group_rough_costs(functions, profile, column, least, error) : NULL;
    if (!s.costs)
        return false;
    branches found = split_program(&s);
    phases->count = MIN(found.count, FF_MOST_FINDINGS);
    for (int i = 0; i < phases->count; i++)
        phases->items[i] = describe(&s, name_branch(&s, found.items[i]));
    qsort(phases->items, (size_t)phases->count, sizeof *phases->items, heaviest_first);
    return true;
}
