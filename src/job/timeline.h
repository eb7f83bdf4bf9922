#ifndef FF_JOB_TIMELINE_H
#define FF_JOB_TIMELINE_H

#include "job/job.h"

/* Each window makes files of its own. */
#define FF_MAX_WINDOWS 10000U

/* One picture of the whole log, or of --from and --to, with the default script. Adds its warnings
 * to `notices` and says nothing. Errors name the input, which may have been through ff_import(). */
ff_scene *ff_timeline_default_picture(ff_job *job, ff_input *input, ff_notices *notices,
                                      GError **error);

#endif
