/* Two profiles into one: their sum, or the pair that a diff reads. Metrics are matched by name, or
 * else by dimension, and brought to their greatest common unit. Those that one side lacks go. */
#ifndef FF_COMPARE_COMBINE_H
#define FF_COMPARE_COMBINE_H

#include "profile/profile.h"

/* Adds `addend` to `sum`, which must not be shared. */
bool ff_profile_absorb(ff_profile *sum, const ff_profile *addend, GError **error);

/* Makes the sum of `count` profiles their mean. It gains decimals, and must not be shared. */
bool ff_profile_divide(ff_profile *sum, int count, GError **error);

/* Whether the two were recorded, and count the same thing. */
bool ff_metrics_agree(const ff_metric *a, const ff_metric *b);

/* The column of `other` that measures what `column` of `profile` does, or -1. */
int ff_counterpart(const ff_profile *profile, int column, const ff_profile *other);

/* Frames are matched as compare/function_index.h says. With `any_dimension`, default metrics that
 * measure different things are paired all the same. */
ff_profile *ff_profile_pair(const ff_profile *before, const ff_profile *after, bool any_dimension,
                            GError **error);

#endif
