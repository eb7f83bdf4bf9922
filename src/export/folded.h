#ifndef FF_EXPORT_FOLDED_H
#define FF_EXPORT_FOLDED_H

#include "base/output.h"
#include "profile/profile.h"

/* Writes "frame;frame WEIGHT" lines, merged by name, sorted bytewise, or in their order if that was
 * kept, without zero weights. */
bool ff_write_folded(const ff_profile *profile, int column, ff_output *output, GError **error);

#endif
