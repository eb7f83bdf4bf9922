#include "transform/copier.h"

#include "base/memory.h"

bool ff_copier_init(ff_copier *copier, const ff_profile *from, ff_profile *to, GError **error)
{
    *copier =
        (ff_copier){.from = from, .to = to ? ff_profile_ref(to) : ff_profile_new_like(from, error)};
    copier->frames = copier->to ? FF_NEW(uint32_t, from->frames.count, error) : NULL;
    copier->nodes = copier->frames ? FF_NEW(uint32_t, from->node_count, error) : NULL;
    if (!copier->nodes)
        return false;
    for (uint32_t frame = 0; frame < from->frames.count; frame++)
        copier->frames[frame] = FF_NONE;
    for (int column = 0; column < FF_MAX_COLUMNS; column++)
        copier->columns[column] = column;
    return true;
}

void ff_copier_clear(ff_copier *copier)
{
    ff_profile_unref(copier->to);
    g_free(copier->frames);
    g_free(copier->nodes);
}

uint32_t ff_copier_frame(ff_copier *copier, uint32_t node, GError **error)
{
    uint32_t *frame = &copier->frames[copier->from->nodes[node].frame];
    if (*frame == FF_NONE) {
        ff_frame_spec spec = ff_frame_to_spec(ff_profile_frame(copier->from, node));
        *frame = ff_frames_add(&copier->to->frames, &spec, error);
    }
    return *frame;
}

uint32_t ff_copier_child(ff_copier *copier, uint32_t parent, uint32_t node, GError **error)
{
    if (parent == FF_NONE)
        return FF_NONE;
    return ff_profile_child(copier->to, parent, ff_copier_frame(copier, node, error), error);
}

bool ff_copier_place(ff_copier *copier, uint32_t node, uint32_t target, GError **error)
{
    ff_profile *to = copier->to;
    copier->nodes[node] = target;
    for (int column = 0; target != FF_NONE && column < to->column_count; column++) {
        int source = copier->columns[column];
        int64_t weight = source < 0 ? 0 : copier->from->columns[source].self[node];
        if (weight == 0)
            continue;
        target = ff_profile_off_root(to, target, "(hidden)", error);
        if (!ff_profile_add(to, target, column, weight, error))
            return false;
    }
    return target != FF_NONE;
}

bool ff_copier_copy_all(ff_copier *copier, GError **error)
{
    for (uint32_t node = 1; node < copier->from->node_count; node++) {
        uint32_t target = ff_copier_child(copier, ff_copier_parent(copier, node), node, error);
        if (!ff_copier_place(copier, node, target, error))
            return false;
    }
    return true;
}
