#include "transform/copier.h"

#include "base/memory.h"

typedef struct ff_destination {
    uint32_t node; /* FF_ROOT if the weight was dropped */
    bool with_calls;
} destination;

bool ff_copier_init(ff_copier *copier, const ff_profile *from, ff_profile *to, GError **error)
{
    *copier = (ff_copier){.from = from};
    copier->to = to ? ff_profile_ref(to) : ff_profile_new_like(from, error);
    if (!copier->to)
        return false;
    copier->frames = FF_NEW(uint32_t, from->frames.count, error);
    if (!copier->frames)
        return false;
    copier->nodes = FF_NEW(uint32_t, from->node_count, error);
    if (!copier->nodes)
        return false;
    for (uint32_t frame = 0; frame < from->frames.count; frame++)
        copier->frames[frame] = FF_NONE;
    for (int column = 0; column < FF_MAX_COLUMNS; column++)
        copier->columns[column] = column;
    if (!from->sequence)
        return true;
    copier->destinations = FF_NEW(destination, from->node_count, error);
    return copier->destinations != NULL;
}

void ff_copier_clear(ff_copier *copier)
{
    ff_profile_unref(copier->to);
    g_free(copier->frames);
    g_free(copier->nodes);
    g_free(copier->destinations);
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

static bool move_weights(ff_copier *copier, uint32_t node, destination place, GError **error)
{
    ff_profile *to = copier->to;
    copier->nodes[node] = place.node;
    if (place.node == FF_NONE)
        return false;
    if (place.with_calls && copier->from->nodes[node].guessed)
        to->nodes[place.node].guessed = true;
    for (int column = 0; column < to->column_count; column++) {
        int source = copier->columns[column];
        int64_t weight = source < 0 ? 0 : copier->from->columns[source].self[node];
        if (weight == 0 ||
            (!place.with_calls && ff_metric_counts_calls(&to->columns[column].metric)))
            continue;
        place.node = ff_profile_off_root(to, place.node, "(hidden)", error);
        if (!ff_profile_add(to, place.node, column, weight, error))
            return false;
    }
    if (copier->destinations)
        copier->destinations[node] = place;
    return true;
}

bool ff_copier_place(ff_copier *copier, uint32_t node, uint32_t target, GError **error)
{
    return move_weights(copier, node, (destination){target, .with_calls = true}, error);
}

bool ff_copier_dissolve(ff_copier *copier, uint32_t node, uint32_t target, GError **error)
{
    return move_weights(copier, node, (destination){target, .with_calls = false}, error);
}

static void copy_corrections(ff_copier *copier, int column)
{
    int source = copier->columns[column];
    const GArray *corrections = source < 0 ? NULL : copier->from->columns[source].corrections;
    for (guint i = 0; corrections && i < corrections->len; i++) {
        ff_correction correction = g_array_index(corrections, ff_correction, i);
        correction.frame = copier->frames[correction.frame];
        if (correction.frame != FF_NONE)
            ff_profile_correct(copier->to, column, correction);
    }
}

bool ff_copier_copy_all(ff_copier *copier, GError **error)
{
    for (uint32_t node = 1; node < copier->from->node_count; node++) {
        uint32_t target = ff_copier_child(copier, ff_copier_parent(copier, node), node, error);
        if (!ff_copier_place(copier, node, target, error))
            return false;
    }
    for (int column = 0; column < copier->to->column_count; column++)
        copy_corrections(copier, column);
    return true;
}

static bool copy_sequence(ff_copier *copier, GError **error)
{
    const ff_sequence *from = copier->from->sequence;
    ff_profile *to = copier->to;
    to->sequence = ff_sequence_new_like(from);
    for (size_t i = 0; i < from->count; i++) {
        ff_sequence_step step = from->steps[i];
        destination place = copier->destinations[step.node];
        if (place.node == FF_ROOT || copier->columns[step.column] < 0)
            continue;
        if (!place.with_calls && ff_metric_counts_calls(&to->columns[step.column].metric))
            continue;
        step.node = place.node;
        if (!ff_sequence_add(to->sequence, step, error))
            return false;
    }
    return true;
}

ff_profile *ff_copier_finish(ff_copier *copier, GError **error)
{
    if (copier->from->sequence && !copy_sequence(copier, error))
        return NULL;
    return g_steal_pointer(&copier->to);
}

ff_profile *ff_profile_copy(const ff_profile *profile, GError **error)
{
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error) || !ff_copier_copy_all(&copier, error))
        return NULL;
    copier.to->unshaped = profile->unshaped ? ff_profile_ref(profile->unshaped) : NULL;
    return ff_copier_finish(&copier, error);
}
