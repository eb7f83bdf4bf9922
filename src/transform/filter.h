/* Transforms that keep or drop by frame. `chosen` is indexed by frame. Each returns a new profile,
 * or NULL on failure. */
#ifndef FF_TRANSFORM_FILTER_H
#define FF_TRANSFORM_FILTER_H

#include "profile/profile.h"

typedef ff_profile *(*ff_filter)(const ff_profile *profile, const bool *chosen, GError **error);

/* Drops every stack that holds a chosen frame. */
ff_profile *ff_exclude(const ff_profile *profile, const bool *chosen, GError **error);

/* Drops chosen frames. Their self cost and their children go to their callers, whose own count of
 * calls stays as it is. */
ff_profile *ff_hide(const ff_profile *profile, const bool *chosen, GError **error);

/* Drops chosen frames and their self cost. Their children go to their callers. With `only_column`
 * other than -1, the stacks that have no weight there go too, though their frames stay known. */
ff_profile *ff_leave_out(const ff_profile *profile, const bool *chosen, int only_column,
                         GError **error);

/* Keeps the stacks that hold a chosen frame, from the outermost such frame on. */
ff_profile *ff_focus(const ff_profile *profile, const bool *chosen, GError **error);

/* Keeps the same stacks, up to that frame. Reversed, they are its callers. */
ff_profile *ff_focus_callers(const ff_profile *profile, const bool *chosen, GError **error);

/* Gathers, under each caller, the subtrees with less than `share` of `column` into one frame. In a
 * comparison a subtree must be that small on both sides. */
ff_profile *ff_merge_small(const ff_profile *profile, int column, double share, const char *name,
                           GError **error);

#endif
