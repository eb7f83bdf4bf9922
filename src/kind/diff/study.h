/* What changed between two profiles, or two folders of runs. */
#ifndef FF_KIND_DIFF_STUDY_H
#define FF_KIND_DIFF_STUDY_H

#include "compare/gate.h"
#include "job/side.h"
#include "job/study.h"

extern const ff_kind ff_kind_diff;

/* Fills `gate`, which starts zeroed and which the caller clears whatever happens, with a ruling on
 * each metric of --metric, or on the default. Two names for one metric get one ruling. False if the
 * sides cannot be compared at all. Nothing is told to the listener: see the notices of the gate. */
bool ff_compare_sides(const ff_job *job, const ff_side *before, const ff_side *after, ff_gate *gate,
                      GError **error);

/* Of a comparison that has been through the views. Its repeats must outlive the study. */
ff_study *ff_study_comparison(const ff_job *job, const ff_comparison *comparison);

#endif
