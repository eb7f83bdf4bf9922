#ifndef FF_KIND_CALLERS_TABLE_H
#define FF_KIND_CALLERS_TABLE_H

#include "profile/profile.h"
#include "report/report.h"

/* Who calls the chosen function and what it calls. Each stack counts once on either side: for the
 * caller of the function's outermost call, and for the callee of its innermost. So the callers'
 * totals add up to the function's, and so do the callees' with its self cost. */
ff_report *ff_report_callers(const ff_profile *profile, int column, const bool *chosen, int limit,
                             GError **error);

#endif
