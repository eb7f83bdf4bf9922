/* `go test -bench` runs each benchmark for a fixed time, so slower code gives the same profile with
 * fewer iterations. Such a profile is compared by the cost of one iteration. */
#ifndef FF_JOB_ITERATIONS_H
#define FF_JOB_ITERATIONS_H

#include "compare/benchmarks.h"
#include "option/settings.h"

/* If the profile, which was just read from `path`, is of benchmarks: scales it to one iteration of
 * each, by NAME.txt beside it. Without that file a gate on time is an error. Unless `benchmarks` is
 * NULL, their costs are added to `*benchmarks`, which is made when first needed. */
bool ff_scale_to_one_iteration(ff_profile *profile, const char *path, const ff_settings *settings,
                               ff_benchmarks **benchmarks, GError **error);

#endif
