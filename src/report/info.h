#ifndef FF_REPORT_INFO_H
#define FF_REPORT_INFO_H

#include "profile/profile.h"
#include "report/report.h"

/* What the input is and what it measured. `column` is the metric that would be drawn. */
ff_report *ff_report_info(const ff_profile *profile, int column);

#endif
