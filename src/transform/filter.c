#include "transform/filter.h"

#include "base/memory.h"
#include "profile/pattern.h"
#include "transform/copier.h"

/* What becomes of one node. */
typedef enum {
    DROP,        /* with its self weight */
    JOIN_PARENT, /* its self weight goes to where its parent went */
    KEEP,
} fate;

/* A node's fate, by where it stands in relation to the chosen frames on its stack. */
typedef struct {
    fate outside;   /* none so far, and none further in */
    fate leading;   /* none so far, but one further in */
    fate outermost; /* it is the first */
    fate inner;     /* it is a later one */
    fate below;     /* it is not chosen, but a caller is */
} rules;

enum { CHOSEN_ABOVE = 1, CHOSEN_BELOW = 2 };

static uint8_t *find_relations(const ff_profile *profile, const bool *chosen, GError **error)
{
    const ff_node *nodes = profile->nodes;
    uint8_t *relations = FF_NEW(uint8_t, profile->node_count, error);
    if (!relations)
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t parent = nodes[node].parent;
        if (parent != FF_ROOT && (chosen[nodes[parent].frame] || relations[parent]))
            relations[node] = CHOSEN_ABOVE;
    }
    for (uint32_t node = profile->node_count - 1; node > FF_ROOT; node--)
        if (chosen[nodes[node].frame] || (relations[node] & CHOSEN_BELOW))
            relations[nodes[node].parent] |= CHOSEN_BELOW;
    return relations;
}

static fate fate_of(const rules *r, bool chosen, uint8_t relations)
{
    if (relations & CHOSEN_ABOVE)
        return chosen ? r->inner : r->below;
    if (chosen)
        return r->outermost;
    return relations & CHOSEN_BELOW ? r->leading : r->outside;
}

/* With `path_only`, a node that merely leads to a chosen frame loses its self weight. */
static ff_profile *filter(const ff_profile *profile, const bool *chosen, rules r, bool path_only,
                          GError **error)
{
    g_auto(ff_copier) copier = {0};
    g_autofree uint8_t *relations = find_relations(profile, chosen, error);
    if (!relations || !ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        bool is_chosen = chosen[profile->nodes[node].frame];
        fate f = fate_of(&r, is_chosen, relations[node]);
        uint32_t target = ff_copier_parent(&copier, node);
        if (f == KEEP && (target = ff_copier_child(&copier, target, node, error)) == FF_NONE)
            return NULL;
        copier.nodes[node] = target;
        bool weightless = f == DROP || (path_only && !is_chosen && relations[node] == CHOSEN_BELOW);
        if (!weightless && !ff_copier_place(&copier, node, target, error))
            return NULL;
    }
    return g_steal_pointer(&copier.to);
}

ff_profile *ff_exclude(const ff_profile *profile, const bool *chosen, GError **error)
{
    return filter(profile, chosen, (rules){.outside = KEEP, .leading = KEEP}, false, error);
}

ff_profile *ff_hide(const ff_profile *profile, const bool *chosen, GError **error)
{
    rules r = {.outside = KEEP,
               .leading = KEEP,
               .outermost = JOIN_PARENT,
               .inner = JOIN_PARENT,
               .below = KEEP};
    return filter(profile, chosen, r, false, error);
}

ff_profile *ff_leave_out(const ff_profile *profile, const bool *chosen, int only_column,
                         GError **error)
{
    g_auto(ff_copier) copier = {0};
    g_autofree int64_t *totals = NULL;
    if (!ff_copier_init(&copier, profile, NULL, error) ||
        (only_column >= 0 &&
         !(totals = ff_profile_totals(profile, profile->columns[only_column].self, error))))
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t parent = copier.nodes[node] = ff_copier_parent(&copier, node);
        if (chosen[profile->nodes[node].frame])
            continue;
        bool done = totals && totals[node] == 0
                        ? ff_copier_frame(&copier, node, error) != FF_NONE
                        : ff_copier_place(&copier, node,
                                          ff_copier_child(&copier, parent, node, error), error);
        if (!done)
            return NULL;
    }
    return g_steal_pointer(&copier.to);
}

ff_profile *ff_focus(const ff_profile *profile, const bool *chosen, GError **error)
{
    rules r = {.outermost = KEEP, .inner = KEEP, .below = KEEP};
    return filter(profile, chosen, r, false, error);
}

ff_profile *ff_focus_callers(const ff_profile *profile, const bool *chosen, GError **error)
{
    rules r = {.leading = KEEP, .outermost = KEEP, .inner = JOIN_PARENT, .below = JOIN_PARENT};
    return filter(profile, chosen, r, true, error);
}

ff_profile *ff_zoom(const ff_profile *profile, const char *stack, GError **error)
{
    g_auto(GStrv) names = g_strsplit(stack, ";", -1);
    uint32_t last = g_strv_length(names);
    g_auto(ff_copier) copier = {0};
    g_autofree bool *on_stack = FF_NEW(bool, profile->node_count, error);
    if (!on_stack || !ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    on_stack[FF_ROOT] = true;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t depth = profile->nodes[node].depth;
        on_stack[node] = on_stack[profile->nodes[node].parent] &&
                         (depth > last || ff_pattern_spells(names[depth - 1],
                                                            ff_profile_frame(profile, node)->full));
        if (!on_stack[node] || depth < last)
            continue;
        uint32_t target = ff_copier_child(&copier, ff_copier_parent(&copier, node), node, error);
        if (!ff_copier_place(&copier, node, target, error))
            return NULL;
    }
    if (copier.to->node_count > 1)
        return g_steal_pointer(&copier.to);
    ff_set_error(error, FF_ERROR_NOTHING,
                 "--zoom names no stack" FF_ADVICE "copy one, or its start, from `flamefold fold`");
    return NULL;
}

static bool mark_large(const ff_profile *profile, int column, double share, bool *large,
                       GError **error)
{
    g_autofree int64_t *totals = ff_profile_totals(profile, profile->columns[column].self, error);
    /* The margin keeps a subtree of exactly the share, whatever the rounding. */
    double least = share * (1 - 1e-12) * (double)profile->columns[column].total;
    for (uint32_t node = 0; totals && node < profile->node_count; node++)
        large[node] |= totals[node] > 0 && (double)totals[node] >= least;
    return totals != NULL;
}

ff_profile *ff_merge_small(const ff_profile *profile, int column, double share, const char *name,
                           GError **error)
{
    g_auto(ff_copier) copier = {0};
    g_autofree bool *large = FF_NEW(bool, profile->node_count, error);
    if (!large || !mark_large(profile, column, share, large, error) ||
        !mark_large(profile, column + profile->pair_offset, share, large, error) ||
        !ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    uint32_t small = ff_frames_add_synthetic(&copier.to->frames, name, error);
    large[FF_ROOT] = true;
    for (uint32_t node = 1; small != FF_NONE && node < profile->node_count; node++) {
        uint32_t target = ff_copier_parent(&copier, node);
        if (large[node])
            target = ff_copier_child(&copier, target, node, error);
        else if (large[profile->nodes[node].parent])
            target = ff_profile_child(copier.to, target, small, error);
        if (!ff_copier_place(&copier, node, target, error))
            return NULL;
    }
    return small == FF_NONE ? NULL : g_steal_pointer(&copier.to);
}
