/* The flame graph of one profile, or of the sum of several. */
#ifndef FF_KIND_FLAME_STUDY_H
#define FF_KIND_FLAME_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_flame;

/* Of a profile that is in memory, before its views. A comparison gives the study of a diff. */
ff_study *ff_study_flame(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                         GError **error);

/* The heaviest functions of any study that shows stacks. */
ff_report *ff_tabulate_stacks(const ff_study *study, GError **error);

#endif
