/* Frames gathered into functions or modules, and what each group costs. */
#ifndef FF_PROFILE_GROUPS_H
#define FF_PROFILE_GROUPS_H

#include "base/names.h"
#include "profile/profile.h"

typedef enum {
    FF_BY_FUNCTION, /* module and name, whatever the source location */
    FF_BY_MODULE,
    FF_BY_SOURCE, /* module, name and source location */
} ff_group_by;

typedef struct {
    ff_names keys;      /* one for each group; its value is the group's first frame */
    uint32_t *of_frame; /* each frame's group */
    ff_group_by by;
} ff_groups;

/* What people see for the module "". */
#define FF_NO_MODULE "(no module)"

/* Replaces `key` with the bytes that the frame's group is known by. With FF_BY_MODULE that is the
 * module, cut to `module_depth` parts if that is not 0. */
void ff_group_key(GString *key, const ff_frame *frame, ff_group_by by, int module_depth);

bool ff_groups_init(ff_groups *groups, const ff_profile *profile, ff_group_by by, int module_depth,
                    GError **error);
void ff_groups_clear(ff_groups *groups);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_groups, ff_groups_clear)

static inline uint32_t ff_group_of_node(const ff_groups *groups, const ff_profile *profile,
                                        uint32_t node)
{
    return groups->of_frame[profile->nodes[node].frame];
}

static inline const ff_frame *ff_group_frame(const ff_groups *groups, const ff_profile *profile,
                                             uint32_t group)
{
    return &profile->frames.items[groups->keys.items[group].value];
}

typedef struct {
    int64_t self;
    int64_t total; /* counts each stack once, however often the group is on it */
} ff_cost;

/* Each group's cost in one column; the caller frees the array. In a reversed profile the function
 * that ran is at the root end of a stack, and the self cost is its. */
ff_cost *ff_group_costs(const ff_groups *groups, const ff_profile *profile, int column,
                        GError **error);

/* The same, but totals leave out the subtrees lighter than `least`, and so most of a large tree. */
ff_cost *ff_group_rough_costs(const ff_groups *groups, const ff_profile *profile, int column,
                              int64_t least, GError **error);

#endif
