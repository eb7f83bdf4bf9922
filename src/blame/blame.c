#include "blame/blame.h"

#include "base/memory.h"

/* What is asked of a frame. Only the first two are known before they are needed. */
typedef struct {
    bool own, is_idle;
    bool has_part, has_waits, has_glue;
    bool waits, is_glue;
    ff_part part;
} frame_facts;

typedef struct {
    const ff_profile *profile;
    bool counts_waiting;
    frame_facts *facts; /* by frame */
} blamer;

static frame_facts *facts_at(const blamer *b, uint32_t node)
{
    return &b->facts[b->profile->nodes[node].frame];
}

static ff_part part_at(const blamer *b, uint32_t node)
{
    frame_facts *facts = facts_at(b, node);
    if (!facts->has_part)
        facts->part = ff_part_of_frame(ff_profile_frame(b->profile, node));
    facts->has_part = true;
    return facts->part;
}

static bool waits_at(const blamer *b, uint32_t node)
{
    frame_facts *facts = facts_at(b, node);
    if (!facts->has_waits)
        facts->waits = b->counts_waiting && ff_frame_blocks(ff_profile_frame(b->profile, node));
    facts->has_waits = true;
    return facts->waits;
}

static bool is_glue_at(const blamer *b, uint32_t node)
{
    frame_facts *facts = facts_at(b, node);
    if (!facts->has_glue)
        facts->is_glue = ff_frame_is_glue(ff_profile_frame(b->profile, node));
    facts->has_glue = true;
    return facts->is_glue;
}

static ff_culprit culprit_of_callee(const blamer *b, ff_culprit caller, uint32_t node)
{
    if (caller.part == FF_PART_WAITING || facts_at(b, node)->is_idle)
        return (ff_culprit){.part = FF_PART_WAITING};
    if (facts_at(b, node)->own)
        return (ff_culprit){.node = node};
    if (caller.node != FF_ROOT && caller.call == FF_ROOT && !is_glue_at(b, node))
        return (ff_culprit){.node = caller.node, .call = node};
    if (caller.part == FF_PART_OTHER && part_at(b, node))
        return (ff_culprit){.part = part_at(b, node)};
    return caller;
}

/* In a reversed tree the innermost frame comes first. */
static ff_culprit culprit_of_caller(const blamer *b, ff_culprit callee, uint32_t node)
{
    uint32_t call = b->profile->nodes[node].parent;
    if (callee.node != FF_ROOT || callee.part == FF_PART_WAITING)
        return callee;
    if (facts_at(b, node)->is_idle || (call == FF_ROOT && waits_at(b, node)))
        return (ff_culprit){.part = FF_PART_WAITING};
    if (facts_at(b, node)->own)
        return (ff_culprit){.node = node, .call = call};
    return part_at(b, node) ? (ff_culprit){.part = part_at(b, node)} : callee;
}

static void blame_nodes(const blamer *b, ff_culprit *culprits)
{
    const ff_profile *profile = b->profile;
    culprits[FF_ROOT].part = FF_PART_OTHER;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        ff_culprit outer = culprits[profile->nodes[node].parent];
        culprits[node] = profile->reversed ? culprit_of_caller(b, outer, node)
                                           : culprit_of_callee(b, outer, node);
    }
    if (profile->reversed || !b->counts_waiting)
        return;
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (culprits[node].node != node && waits_at(b, node))
            culprits[node] = (ff_culprit){.part = FF_PART_WAITING};
}

ff_culprit *ff_blame(const ff_profile *profile, int column, const bool *own, GError **error)
{
    const ff_frames *frames = &profile->frames;
    g_autofree frame_facts *facts = FF_NEW(frame_facts, frames->count, error);
    if (!facts)
        return NULL;
    for (uint32_t i = 0; i < frames->count; i++) {
        const ff_frame *frame = &frames->items[i];
        facts[i].own = own ? own[i] : ff_frame_is_own(frames, frame);
        facts[i].is_idle = ff_frame_is_idle(frame);
    }
    ff_culprit *culprits = FF_NEW(ff_culprit, profile->node_count, error);
    if (culprits)
        blame_nodes(&(blamer){profile, ff_may_count_waiting(profile, column), facts}, culprits);
    return culprits;
}

int64_t *ff_group_blame(const ff_groups *groups, const ff_profile *profile,
                        const ff_culprit *culprits, int column, GError **error)
{
    const int64_t *self = profile->columns[column].self;
    int64_t *blame = FF_NEW(int64_t, groups->keys.count + FF_PARTS, error);
    for (uint32_t node = 1; blame && node < profile->node_count; node++)
        if (self[node])
            blame[ff_group_of_culprit(groups, profile, culprits[node])] += self[node];
    return blame;
}
