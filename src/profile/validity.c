#include "profile/validity.h"

#include "base/text.h"

static const char *flaw_in_frames(const ff_frames *frames)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        const ff_frame *frame = &frames->items[i];
        const char *texts[] = {frame->module, frame->name, frame->source, frame->full, frame->key};
        for (size_t k = 0; k < G_N_ELEMENTS(texts); k++)
            if (!ff_text_is_clean(ff_bytes_of(texts[k])))
                return "a frame's text is not clean";
        ff_frame_spec spec = ff_frame_to_spec(frame);
        if (ff_frames_find(frames, &spec) != i)
            return "two frames are equal";
    }
    return NULL;
}

static const char *flaw_in_tree(const ff_profile *profile)
{
    const ff_node *nodes = profile->nodes;
    g_autofree uint32_t *seen_under = g_new0(uint32_t, profile->frames.count + 1);
    uint32_t listed = 1;
    for (uint32_t node = 0; node < profile->node_count; node++) {
        for (uint32_t child = nodes[node].first_child; child; child = nodes[child].next_sibling) {
            if (child <= node || child >= profile->node_count || nodes[child].parent != node)
                return "a child does not follow its parent";
            if (nodes[child].depth != nodes[node].depth + 1)
                return "a depth is wrong";
            if (nodes[child].frame >= profile->frames.count)
                return "a node has no frame";
            if (seen_under[nodes[child].frame] == node + 1)
                return "two siblings have one frame";
            seen_under[nodes[child].frame] = node + 1;
            listed++;
        }
    }
    return listed == profile->node_count ? NULL : "a node is not among its parent's children";
}

static const char *flaw_in_weights(const ff_column *column, uint32_t node_count)
{
    if (column->self[FF_ROOT] != 0)
        return "the root has weight";
    int64_t left = column->total;
    for (uint32_t node = 0; node < node_count; node++) {
        if (column->self[node] < 0)
            return "a weight is negative";
        if (column->self[node] > left)
            return "the weights pass their total";
        left -= column->self[node];
    }
    return left == 0 ? NULL : "the weights fall short of their total";
}

static const char *flaw_in_order(const ff_profile *profile, int column)
{
    const ff_sequence *sequence = profile->sequence;
    size_t size = profile->node_count * sizeof(int64_t);
    g_autofree int64_t *sums = g_malloc0(size);
    for (size_t i = 0; i < sequence->count; i++) {
        const ff_sequence_step *step = &sequence->steps[i];
        if (step->node >= profile->node_count || step->lane >= sequence->lanes->len)
            return "a step has no node or no lane";
        if (step->column == column)
            sums[step->node] += step->weight;
    }
    if (memcmp(sums, profile->columns[column].self, size) != 0)
        return "the steps do not add up to the weights";
    return NULL;
}

const char *ff_profile_flaw(const ff_profile *profile)
{
    if (profile->column_count && profile->default_column >= ff_profile_metric_count(profile))
        return "the default metric is not there";
    const char *flaw = flaw_in_frames(&profile->frames);
    if (!flaw)
        flaw = flaw_in_tree(profile);
    for (int column = 0; !flaw && column < profile->column_count; column++)
        flaw = flaw_in_weights(&profile->columns[column], profile->node_count);
    for (int column = 0; !flaw && profile->sequence && column < profile->column_count; column++)
        flaw = flaw_in_order(profile, column);
    return flaw;
}
