/* The findings of one profile. */
#ifndef FF_BLAME_HOT_SPOTS_H
#define FF_BLAME_HOT_SPOTS_H

#include "blame/finding.h"
#include "profile/profile.h"

/* Fills `findings`, which is empty: with the functions that have much blame, or else with the
 * program's phases. With too few samples there are none, and the remark says so. */
bool ff_find_hot_spots(const ff_profile *profile, int column, ff_findings *findings,
                       GError **error);

#endif
