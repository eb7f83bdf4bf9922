#ifndef FF_COMMAND_RENDER_H
#define FF_COMMAND_RENDER_H

#include "job/job.h"

/* Applies the view to a profile or comparison, and draws it as the job's settings ask. */
bool ff_draw_stacks(ff_job *job, const ff_profile *profile, int column, ff_view view,
                    ff_result *result, GError **error);

#endif
