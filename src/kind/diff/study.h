/* From two sides to the gate's ruling on each metric, and from a comparison to what is shown. */
#ifndef FF_KIND_DIFF_STUDY_H
#define FF_KIND_DIFF_STUDY_H

#include "compare/gate.h"
#include "job/side.h"

/* Fills `gate`, which starts zeroed and which the caller clears whatever happens, with a ruling on
 * each metric of --metric, or on the default. Two names for one metric get one ruling. False if the
 * sides cannot be compared at all. Nothing is told to the listener: see the gate's notices. */
bool ff_compare_sides(const ff_job *job, const ff_side *before, const ff_side *after, ff_gate *gate,
                      GError **error);

/* Gives `result` the comparison's table, of at most `rows` (0 for all), and the picture or page
 * if the job wants them. */
bool ff_present_comparison(ff_job *job, const ff_comparison *comparison, int rows,
                           ff_result *result, GError **error);

#endif
