#ifndef FF_REPORT_TREE_H
#define FF_REPORT_TREE_H

#include "profile/profile.h"
#include "report/report.h"

/* The call tree with bars, in about `limit` rows that always reach the findings. With
 * `limit` 0 it has every stack that has weight. */
ff_report *ff_report_tree(const ff_profile *profile, int column, int limit, GError **error);

#endif
