/* The stacks of one recording, in the order in which they ran. */
#ifndef FF_KIND_FLAME_CHART_STUDY_H
#define FF_KIND_FLAME_CHART_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_flame_chart;

/* Of a profile that is in memory, before its views. */
ff_study *ff_study_flame_chart(const ff_job *job, const ff_profile *profile, int column,
                               ff_view view, GError **error);

#endif
