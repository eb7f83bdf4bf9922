#include "layout/flame/describe.h"

void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices)
{
    ff_heading_of_run(heading, style, &profile->run, notices, column);
    heading->summary = ff_profile_summary(profile, column);
    if (profile->run.others_summed)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "The sum of %d profiles.",
                       profile->run.others_summed + 1);
    if (profile->columns[column].metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
}
