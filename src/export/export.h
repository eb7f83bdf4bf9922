/* A profile in other viewers' formats. */
#ifndef FF_EXPORT_EXPORT_H
#define FF_EXPORT_EXPORT_H

#include "base/output.h"
#include "profile/profile.h"

/* Only `column`, since the format takes several profiles for threads of one run. */
bool ff_write_speedscope(const ff_profile *profile, int column, ff_output *output, GError **error);

/* Every metric, gzipped; viewers show `column` first. */
bool ff_write_pprof(const ff_profile *profile, int column, ff_output *output, GError **error);

#endif
