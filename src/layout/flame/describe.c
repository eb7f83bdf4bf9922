#include "layout/flame/describe.h"

#include "profile/groups.h"
#include "profile/short_name.h"

void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices)
{
    g_autofree char *title = ff_run_title(&profile->run);
    g_autofree char *command = ff_run_command_line(&profile->run);
    ff_heading_init(heading, style, title, command, notices, column);
    heading->summary = ff_profile_summary(profile, column);
    if (profile->run.others_summed)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "The sum of %d profiles.",
                       profile->run.others_summed + 1);
    if (profile->columns[column].metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
}

bool ff_describe_hottest(ff_heading *heading, const ff_profile *profile, int column,
                         const ff_frame **hottest, GError **error)
{
    int64_t self;
    if (!ff_hottest_function(profile, column, hottest, &self, error))
        return false;
    if (!*hottest)
        return true;
    const ff_column *weights = &profile->columns[column];
    heading->lead = g_strdup("Most self cost:");
    heading->lead_name = ff_title_name((*hottest)->full);
    heading->lead_detail =
        g_strdup_printf("%s (%s)", ff_show_share(ff_share(self, weights->total)).text,
                        ff_show_amount(&weights->metric, self).text);
    return true;
}
