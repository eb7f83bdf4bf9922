/* Which side of a pair has which stacks. */
#ifndef FF_COMPARE_SIDES_H
#define FF_COMPARE_SIDES_H

#include "profile/profile.h"

/* By node, which sides have its stack in any metric; a profile that is no pair is all "before". The
 * caller frees the array. */
enum { FF_SIDE_AFTER = 1, FF_SIDE_BEFORE = 2, FF_BOTH_SIDES = 3 };
uint8_t *ff_sides_of_nodes(const ff_profile *pair, GError **error);

/* The same by frame, from that array. */
uint8_t *ff_sides_of_frames(const ff_profile *pair, const uint8_t *of_node, GError **error);

/* Sets `*related` to whether any frame has weight on both sides. */
bool ff_sides_are_related(const ff_profile *pair, bool *related, GError **error);

#endif
