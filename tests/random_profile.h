#ifndef FF_TESTS_RANDOM_PROFILE_H
#define FF_TESTS_RANDOM_PROFILE_H

#include "support.h"

#define RANDOM_SEEDS 60

/* A profile read from random folded stacks, the same for the same seed. Its functions are M0.f0 to
 * M2.f5 and their CAFs; it has recursion, long chains, and weights of very different sizes.
 * `*total` is the sum of the weights that were written. */
ff_profile *random_profile(guint32 seed, int64_t *total);

#endif
