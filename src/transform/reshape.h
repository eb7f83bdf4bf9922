/* Transforms that change the stacks and keep every weight. Each returns a new profile, or NULL on
 * failure. */
#ifndef FF_TRANSFORM_RESHAPE_H
#define FF_TRANSFORM_RESHAPE_H

#include "profile/profile.h"

#define FF_REVERSED_CAPTION "Reversed: each stack runs from the function to its callers."

/* With `only_column` other than -1, the other columns become 0, and the stacks that only they
 * weigh are spared: a reversed tree shares few prefixes, and can be many times larger. */
ff_profile *ff_reverse(const ff_profile *profile, int only_column, GError **error);

/* A call to a function already on the stack returns to it: a;b;a;c becomes a;c. */
ff_profile *ff_collapse_recursion(const ff_profile *profile, GError **error);

/* Each stack keeps its own frames, and the library call that the last of them makes. */
ff_profile *ff_fold_libraries(const ff_profile *profile, GError **error);

#endif
