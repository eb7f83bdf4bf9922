#include "transform/filter.h"

#include "base/memory.h"
#include "transform/copier.h"

/* What becomes of one node. */
typedef enum {
    DROP,        /* with its self weight */
    JOIN_PARENT, /* its self weight goes to where its parent went */
    DISSOLVE,    /* the same, but for the count of its calls */
    KEEP,
} fate;

/* A node's fate, by where it stands in relation to the chosen frames on its stack. */
typedef struct {
    fate outside;   /* none so far, and none further in */
    fate leading;   /* none so far, but one further in */
    fate outermost; /* it is the first */
    fate inner;     /* it is a later one */
    fate below;     /* it is not chosen, but a caller is */
    bool path_only; /* a node that merely leads to a chosen frame loses its self weight */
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

static bool meet_fate(ff_copier *copier, uint32_t node, fate f, bool weightless, GError **error)
{
    uint32_t target = ff_copier_parent(copier, node);
    if (f == KEEP)
        target = ff_copier_child(copier, target, node, error);
    copier->nodes[node] = target;
    if (f == DROP || weightless)
        return target != FF_NONE;
    if (f == DISSOLVE)
        return ff_copier_dissolve(copier, node, target, error);
    return ff_copier_place(copier, node, target, error);
}

static ff_profile *filter(const ff_profile *profile, const bool *chosen, rules r, GError **error)
{
    g_auto(ff_copier) copier = {0};
    g_autofree uint8_t *relations = find_relations(profile, chosen, error);
    if (!relations || !ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        bool is_chosen = chosen[profile->nodes[node].frame];
        bool only_leads = !is_chosen && relations[node] == CHOSEN_BELOW;
        if (!meet_fate(&copier, node, fate_of(&r, is_chosen, relations[node]),
                       r.path_only && only_leads, error))
            return NULL;
    }
    return ff_copier_finish(&copier, error);
}

ff_profile *ff_exclude(const ff_profile *profile, const bool *chosen, GError **error)
{
    return filter(profile, chosen, (rules){.outside = KEEP, .leading = KEEP}, error);
}

ff_profile *ff_hide(const ff_profile *profile, const bool *chosen, GError **error)
{
    rules r = {
        .outside = KEEP, .leading = KEEP, .outermost = DISSOLVE, .inner = DISSOLVE, .below = KEEP};
    return filter(profile, chosen, r, error);
}

/* `totals` is NULL, or tells the subtrees to drop by being 0. */
static bool copy_unless_chosen(ff_copier *copier, const bool *chosen, const int64_t *totals,
                               GError **error)
{
    for (uint32_t node = 1; node < copier->from->node_count; node++) {
        uint32_t parent = ff_copier_parent(copier, node);
        copier->nodes[node] = parent;
        if (chosen[copier->from->nodes[node].frame])
            continue;
        if (totals && totals[node] == 0) {
            if (ff_copier_frame(copier, node, error) == FF_NONE)
                return false;
            continue;
        }
        if (!ff_copier_place(copier, node, ff_copier_child(copier, parent, node, error), error))
            return false;
    }
    return true;
}

ff_profile *ff_leave_out(const ff_profile *profile, const bool *chosen, int only_column,
                         GError **error)
{
    g_autofree int64_t *totals = NULL;
    if (only_column >= 0) {
        totals = ff_profile_totals(profile, profile->columns[only_column].self, error);
        if (!totals)
            return NULL;
    }
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error) ||
        !copy_unless_chosen(&copier, chosen, totals, error))
        return NULL;
    return ff_copier_finish(&copier, error);
}

ff_profile *ff_focus(const ff_profile *profile, const bool *chosen, GError **error)
{
    rules r = {.outermost = KEEP, .inner = KEEP, .below = KEEP};
    return filter(profile, chosen, r, error);
}

ff_profile *ff_focus_callers(const ff_profile *profile, const bool *chosen, GError **error)
{
    rules r = {.leading = KEEP,
               .outermost = KEEP,
               .inner = JOIN_PARENT,
               .below = DISSOLVE,
               .path_only = true};
    return filter(profile, chosen, r, error);
}

static bool mark_large(const ff_profile *profile, int column, double share, bool *large,
                       GError **error)
{
    g_autofree int64_t *totals = ff_profile_totals(profile, profile->columns[column].self, error);
    if (!totals)
        return false;
    /* The margin keeps a subtree of exactly the share, whatever the rounding. */
    double least = share * (1 - 1e-12) * (double)profile->columns[column].total;
    for (uint32_t node = 0; node < profile->node_count; node++)
        large[node] |= totals[node] > 0 && (double)totals[node] >= least;
    return true;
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
    if (small == FF_NONE)
        return NULL;
    large[FF_ROOT] = true;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t target = ff_copier_parent(&copier, node);
        if (large[node])
            target = ff_copier_child(&copier, target, node, error);
        else if (large[profile->nodes[node].parent])
            target = ff_profile_child(copier.to, target, small, error);
        if (!ff_copier_place(&copier, node, target, error))
            return NULL;
    }
    return ff_copier_finish(&copier, error);
}
