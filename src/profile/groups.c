#include "profile/groups.h"

#include "base/memory.h"

#include <math.h>

/* Appends "A.B.*" for A.B.C.D at depth 2. Parts end at "::", "/" or ".". */
static void append_module(GString *key, const char *module, int depth)
{
    const char *separator = strstr(module, "::") ? "::" : strchr(module, '/') ? "/" : ".";
    const char *end = depth ? module + (module[0] == '/') : NULL;
    for (int part = 0; end && part < depth; part++) {
        end = strstr(end, separator);
        end = end ? end + strlen(separator) : NULL;
    }
    if (end)
        g_string_append_c(g_string_append_len(key, module, end - module), '*');
    else
        g_string_append(key, module);
}

void ff_group_key(GString *key, const ff_frame *frame, ff_group_by by, int module_depth)
{
    g_string_truncate(key, 0);
    append_module(key, frame->module, by == FF_BY_MODULE ? module_depth : 0);
    /* A synthetic frame belongs to no module, not even the nameless one. */
    if (by != FF_BY_MODULE || (frame->flags & FF_FRAME_SYNTHETIC))
        g_string_append(g_string_append_c(key, '\0'), frame->name);
    if (by == FF_BY_SOURCE)
        g_string_append(g_string_append_c(key, '\0'), frame->source);
}

bool ff_groups_init(ff_groups *groups, const ff_profile *profile, ff_group_by by, int module_depth,
                    GError **error)
{
    *groups = (ff_groups){.of_frame = FF_NEW(uint32_t, profile->frames.count, error), .by = by};
    if (!groups->of_frame)
        return false;
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t frame = 0; frame < profile->frames.count; frame++) {
        ff_group_key(key, &profile->frames.items[frame], by, module_depth);
        uint32_t group = ff_names_add(&groups->keys, (ff_bytes){key->str, key->len}, error);
        if (group == FF_NONE)
            return false;
        if (groups->keys.items[group].value == FF_NONE)
            groups->keys.items[group].value = frame;
        groups->of_frame[frame] = group;
    }
    return true;
}

void ff_groups_clear(ff_groups *groups)
{
    ff_names_clear(&groups->keys);
    g_clear_pointer(&groups->of_frame, g_free);
}

static ff_cost *self_costs(const ff_groups *groups, const ff_profile *profile, int column,
                           GError **error)
{
    const int64_t *weights = profile->columns[column].self;
    g_autofree int64_t *totals = NULL;
    if (profile->reversed) {
        totals = ff_profile_totals(profile, weights, error);
        if (!totals)
            return NULL;
        weights = totals;
    }
    ff_cost *costs = FF_NEW(ff_cost, groups->keys.count, error);
    if (!costs)
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        if (weights[node] == 0 || (profile->reversed && profile->nodes[node].depth > 1))
            continue;
        costs[ff_group_of_node(groups, profile, node)].self += weights[node];
    }
    return costs;
}

static void correct_totals(const ff_groups *groups, const ff_column *column, ff_cost *costs)
{
    for (guint i = 0; column->corrections && i < column->corrections->len; i++) {
        ff_correction correction = g_array_index(column->corrections, ff_correction, i);
        ff_cost *cost = &costs[groups->of_frame[correction.frame]];
        double total = round((double)cost->total + correction.amount);
        cost->total =
            total < (double)column->total ? MAX((int64_t)MAX(total, 0), cost->self) : column->total;
    }
}

ff_cost *ff_group_costs(const ff_groups *groups, const ff_profile *profile, int column,
                        GError **error)
{
    ff_cost *costs = ff_group_rough_costs(groups, profile, column, 1, error);
    if (costs && groups->by != FF_BY_MODULE)
        correct_totals(groups, &profile->columns[column], costs);
    return costs;
}

ff_cost *ff_group_rough_costs(const ff_groups *groups, const ff_profile *profile, int column,
                              int64_t least, GError **error)
{
    g_autofree int64_t *totals = ff_profile_totals(profile, profile->columns[column].self, error);
    if (!totals)
        return NULL;
    g_autofree uint32_t *on_stack = FF_NEW(uint32_t, groups->keys.count, error);
    if (!on_stack)
        return NULL;
    ff_cost *costs = self_costs(groups, profile, column, error);
    for (ff_walk walk = {0}; costs && ff_walk_next(profile, &walk);) {
        if (totals[walk.node] < least) {
            walk.leaving = true;
            continue;
        }
        uint32_t group = ff_group_of_node(groups, profile, walk.node);
        if (walk.leaving)
            on_stack[group]--;
        else if (on_stack[group]++ == 0)
            costs[group].total += totals[walk.node];
    }
    return costs;
}
