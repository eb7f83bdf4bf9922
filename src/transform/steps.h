/* The steps that a reader takes in the explorer, so that a command can take them too. Where views
 * have one fixed order, steps follow each other as they are given. */
#ifndef FF_TRANSFORM_STEPS_H
#define FF_TRANSFORM_STEPS_H

#include "profile/profile.h"

/* `step` is a value of --then, and `column` the metric to be shown. The result is a new profile,
 * with a caption for the step. */
ff_profile *ff_take_step(const ff_profile *profile, int column, const char *step, GError **error);

/* These two take the name of one function, whose frames become one at the root. */
ff_profile *ff_callees_of(const ff_profile *profile, const char *name, GError **error);
ff_profile *ff_callers_of(const ff_profile *profile, const char *name, GError **error);

#endif
