#include "report/info.h"
#include "job/load.h"
#include "job/targets.h"

bool ff_job_info(ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    if (job->inputs[1])
        return FF_FAIL(error, FF_ERROR_USAGE, "info describes one input; name only one");
    g_autoptr(ff_targets) targets = ff_targets_plan(job, FF_TABLE, FF_TABLE, error);
    g_autoptr(ff_profile) profile =
        targets ? ff_load_path(job, job->inputs[0], false, error) : NULL;
    if (!profile)
        return false;
    /* Unlike the other commands, this one has something to say of a profile with no weight. */
    ff_view view = ff_settings_view(settings);
    ff_settle_default_metric(profile, &view);
    int column = settings->metric ? ff_choose_metric(profile, settings->metric, &view, error)
                                  : profile->default_column;
    g_autoptr(ff_profile) shown = column < 0 ? NULL : ff_view_apply(profile, column, &view, error);
    if (!shown)
        return false;
    ff_job_warn(job, shown->notices);
    g_autoptr(ff_report) report = ff_report_info(shown, column);
    return ff_targets_write(targets, job, &(ff_result){.report = report}, error);
}
