#ifndef FF_EXPORT_CALLS_H
#define FF_EXPORT_CALLS_H

#include "base/output.h"
#include "profile/profile.h"

/* A flame chart as Chrome trace events: a slice for each unbroken stay in a function. The profile
 * must have a sequence. */
bool ff_write_calls(const ff_profile *profile, int column, ff_output *output, GError **error);

#endif
