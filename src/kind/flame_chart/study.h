#ifndef FF_KIND_FLAME_CHART_STUDY_H
#define FF_KIND_FLAME_CHART_STUDY_H

#include "job/job.h"

/* What ff_present() does under --order time: a picture, HTML or a trace, as the job wants. */
bool ff_present_flame_chart(ff_job *job, const ff_profile *shown, int column, ff_result *result,
                            GError **error);

#endif
