#ifndef FF_REPORT_CALLERS_H
#define FF_REPORT_CALLERS_H

#include "profile/profile.h"
#include "report/report.h"

/* Which frames are the one function called `name`, in full or bare. The caller frees the array. If
 * there is none or several, the error lists candidates. */
bool *ff_find_function(const ff_profile *profile, const char *name, GError **error);

/* Who calls the chosen function and what it calls. Each stack counts once on either side: for the
 * caller of the function's outermost call, and for the callee of its innermost. So the callers'
 * totals add up to the function's, and so do the callees' with its self cost. */
ff_report *ff_report_callers(const ff_profile *profile, int column, const bool *chosen, int limit,
                             GError **error);

#endif
