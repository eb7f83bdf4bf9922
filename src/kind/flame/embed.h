#ifndef FF_KIND_FLAME_EMBED_H
#define FF_KIND_FLAME_EMBED_H

#include "job/job.h"

/* What --embed does in place of applying the views and ff_present(): the result also gets a
 * payload, and neither it nor the caption holds anything that the views or the style removed. */
bool ff_present_embedded(ff_job *job, const ff_profile *profile, int column, ff_view view,
                         ff_result *result, GError **error);

#endif
