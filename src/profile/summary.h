/* Words for what a profile measured, which pictures and tables share. */
#ifndef FF_PROFILE_SUMMARY_H
#define FF_PROFILE_SUMMARY_H

#include "profile/profile.h"

#define FF_ESTIMATE_CAVEAT                                                                         \
    "Figures are estimates from rounded percentages; +RTS -P gives exact ones."

/* "time", "allocation", "samples" */
const char *ff_metric_noun(const ff_metric *metric);

/* "time, 51.2 s over 4 capabilities, 12.8 s each", or "1,234 samples". */
char *ff_profile_summary(const ff_profile *profile, int column);

#endif
