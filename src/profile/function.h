/* Finds the one function that --function names, and orders frames by name. */
#ifndef FF_PROFILE_FUNCTION_H
#define FF_PROFILE_FUNCTION_H

#include "profile/profile.h"

/* Which frames are the one function called `name`, in full or bare. The caller frees the array. If
 * there is none or several, the error lists candidates. */
bool *ff_find_function(const ff_profile *profile, const char *name, GError **error);

/* By full name, then by source, then by module. */
int ff_compare_frames(const ff_frame *a, const ff_frame *b);

#endif
