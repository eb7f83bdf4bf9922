#ifndef FF_PROFILE_VALIDITY_H
#define FF_PROFILE_VALIDITY_H

#include "profile/profile.h"

/* The first invariant of profile.h, frames.h or sequence.h that the profile breaks, in words; or
 * NULL. The tests and the fuzzer ask after every reader and view. */
const char *ff_profile_flaw(const ff_profile *profile);

#endif
