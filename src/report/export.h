/* A profile in other viewers' formats. `column` is the metric that they should show first. */
#ifndef FF_REPORT_EXPORT_H
#define FF_REPORT_EXPORT_H

#include "base/output.h"
#include "profile/profile.h"

bool ff_write_speedscope(const ff_profile *profile, int column, ff_output *output, GError **error);
bool ff_write_pprof(const ff_profile *profile, int column, ff_output *output, GError **error);

#endif
