/* Who answers for live memory. It is blame, but a program's own wrappers of malloc do not count as
 * own, or they would hold it all. */
#ifndef FF_BLAME_HOLDERS_H
#define FF_BLAME_HOLDERS_H

#include "profile/profile.h"

/* By frame, whether it is own and has no name like xmalloc, checked_alloc or g_strdup. The caller
 * frees the array. */
bool *ff_own_but_allocators(const ff_profile *profile, GError **error);

/* Clears `own` for wrappers of any name: nearly all of the column goes through them, on behalf of
 * several callers. */
bool ff_disown_wrappers(const ff_profile *profile, int column, bool *own, GError **error);

/* By node, the node that names its band: the blamed own function's, or else the innermost
 * function's. `own` is by frame. The caller frees the array. */
uint32_t *ff_holders(const ff_profile *profile, int column, const bool *own, GError **error);

#endif
