#ifndef FF_REPORT_TOP_H
#define FF_REPORT_TOP_H

#include "profile/groups.h"
#include "report/report.h"

enum { FF_SORT_SELF, FF_SORT_TOTAL, FF_SORT_BLAME };

typedef struct {
    ff_group_by by; /* function or source; modules are a view */
    int sort;
    int limit; /* 0: all */
} ff_top_options;

/* The heaviest functions. With no limit, also those that have cost only in other metrics. */
ff_report *ff_report_top(const ff_profile *profile, int column, ff_top_options options,
                         GError **error);

#endif
