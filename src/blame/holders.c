#include "blame/holders.h"

#include "base/memory.h"
#include "blame/blame.h"

#define NEARLY_ALL 0.98
#define MOST_LAYERS 4

static bool is_allocator(const ff_frame *frame)
{
    static const char pattern[] =
        "(^|[_.:])(x|e|z|my|safe|checked)?((m|c|re|z)?alloc(ate)?|strn?dup|memdup)\\d*"
        "(_?(n|array|zero(ed)?|aligned|bytes|memory|block|or_\\w+))?($|[(<])|operator new";
    bool may_match = strstr(frame->name, "lloc") || strstr(frame->name, "dup") ||
                     strstr(frame->name, "operator");
    return may_match && g_regex_match_simple(pattern, frame->name, G_REGEX_CASELESS, 0);
}

/* Sets `sole` to the function that has nearly all of the blame on own code, or to FF_NONE. */
static bool find_sole_culprit(const ff_profile *profile, int column, const ff_groups *groups,
                              const bool *own, uint32_t *sole, int64_t *sum, GError **error)
{
    g_autofree ff_culprit *culprits = ff_blame(profile, column, own, error);
    g_autofree int64_t *blame =
        culprits ? ff_group_blame(groups, profile, culprits, column, error) : NULL;
    if (!blame)
        return false;
    *sum = 0;
    *sole = FF_NONE;
    for (uint32_t group = 0; group < groups->keys.count; group++)
        *sum += blame[group];
    for (uint32_t group = 0; group < groups->keys.count; group++)
        if (ff_share(blame[group], *sum) >= NEARLY_ALL)
            *sole = group;
    return true;
}

/* Peels off one sole culprit after another. They were wrappers if the blame then divides, and not
 * if it runs out, as when a small program has only one function that allocates. */
bool ff_disown_wrappers(const ff_profile *profile, int column, bool *own, GError **error)
{
    size_t count = profile->frames.count;
    g_auto(ff_groups) groups = {0};
    if (!ff_groups_init(&groups, profile, FF_BY_FUNCTION, 0, error))
        return false;
    g_autofree bool *left = g_memdup2(own, count);
    int64_t whole = 0;
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        uint32_t sole;
        int64_t sum;
        if (!find_sole_culprit(profile, column, &groups, left, &sole, &sum, error))
            return false;
        whole = MAX(whole, sum);
        if (sole == FF_NONE && sum > whole / 2)
            memcpy(own, left, count);
        if (sole == FF_NONE)
            break;
        for (size_t frame = 0; frame < count; frame++)
            left[frame] &= groups.of_frame[frame] != sole;
    }
    return true;
}

bool *ff_own_but_allocators(const ff_profile *profile, GError **error)
{
    const ff_frames *frames = &profile->frames;
    bool *own = FF_NEW(bool, frames->count, error);
    for (uint32_t i = 0; own && i < frames->count; i++)
        own[i] = ff_frame_is_own(frames, &frames->items[i]) && !is_allocator(&frames->items[i]);
    return own;
}

uint32_t *ff_holders(const ff_profile *profile, int column, const bool *own, GError **error)
{
    g_autofree ff_culprit *culprits = ff_blame(profile, column, own, error);
    uint32_t *holders = culprits ? FF_NEW(uint32_t, profile->node_count, error) : NULL;
    for (uint32_t node = 1; holders && node < profile->node_count; node++) {
        uint32_t parent = profile->nodes[node].parent;
        bool is_function = !(ff_profile_frame(profile, node)->flags & FF_FRAME_SYNTHETIC);
        if (culprits[node].node != FF_ROOT)
            holders[node] = culprits[node].node;
        else
            holders[node] = is_function || parent == FF_ROOT ? node : holders[parent];
    }
    return holders;
}
