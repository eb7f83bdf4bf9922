/* From a profile or comparison, after its views, to a picture or the explorer's HTML. */
#ifndef FF_KIND_FLAME_PRESENT_H
#define FF_KIND_FLAME_PRESENT_H

#include "job/job.h"

/* Gives `result` whichever of the two the job wants. */
bool ff_present(ff_job *job, const ff_profile *shown, int column, ff_result *result,
                GError **error);

#endif
