/* The commands that answer a question about one profile: fold, top and callers. */
#include "job/load.h"
#include "job/targets.h"
#include "layout/flame/flame.h"
#include "report/callers.h"
#include "report/top.h"
#include "transform/filter.h"
#include "transform/reshape.h"

#define DEFAULT_TOP_ROWS 20

bool ff_job_fold(ff_job *job, GError **error)
{
    g_autoptr(ff_targets) targets = ff_targets_plan(job, FF_STACKS, FF_STACKS, error);
    if (!targets)
        return false;
    bool only_folded = true;
    for (guint i = 0; i < targets->len; i++)
        only_folded &= strcmp(g_array_index(targets, ff_target, i).kind->name, "folded") == 0;
    int column;
    g_autoptr(ff_profile) profile = ff_load_shown(job, only_folded, &column, error);
    return profile && ff_targets_write(targets, job,
                                       &(ff_result){.profile = profile, .column = column}, error);
}

bool ff_job_top(ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    g_autoptr(ff_targets) targets = ff_targets_plan(job, FF_TABLE, FF_TABLE, error);
    int column;
    g_autoptr(ff_profile) profile = targets ? ff_load_shown(job, false, &column, error) : NULL;
    if (!profile)
        return false;
    ff_top_options options = {settings->by == FF_BY_SOURCE ? FF_BY_SOURCE : FF_BY_FUNCTION,
                              settings->sort,
                              settings->limit < 0 ? DEFAULT_TOP_ROWS : settings->limit};
    g_autoptr(ff_report) report = ff_report_top(profile, column, options, error);
    return report && ff_targets_write(targets, job, &(ff_result){.report = report}, error);
}

static ff_scene *draw_callers(ff_job *job, const ff_profile *profile, int column,
                              const bool *chosen, GError **error)
{
    g_autoptr(ff_profile) merged = ff_merge_function(profile, chosen, error);
    g_autofree bool *function =
        merged ? ff_find_function(merged, job->settings->function, error) : NULL;
    g_autoptr(ff_profile) callees = function ? ff_focus(merged, function, error) : NULL;
    g_autoptr(ff_profile) paths = callees ? ff_focus_callers(merged, function, error) : NULL;
    g_autoptr(ff_profile) callers = paths ? ff_reverse(paths, column, error) : NULL;
    if (!callers)
        return NULL;
    if (callees->columns[column].total == 0) {
        ff_set_error(error, FF_ERROR_NOTHING,
                     "%s has no %s to draw" FF_ADVICE "try another --metric",
                     job->settings->function, profile->columns[column].metric.name);
        return NULL;
    }
    ff_measurer *measurer = ff_job_measurer(job, error);
    ff_neighbourhood views = {profile, callers, callees};
    return measurer ? ff_layout_callers(&views, column, &job->settings->style, measurer, error)
                    : NULL;
}

bool ff_job_callers(ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!settings->function)
        return FF_FAIL(error, FF_ERROR_USAGE, "name the function with --function NAME");
    g_autoptr(ff_targets) targets = ff_targets_plan(job, FF_TABLE | FF_PICTURE, FF_TABLE, error);
    int column;
    g_autoptr(ff_profile) profile = targets ? ff_load_shown(job, false, &column, error) : NULL;
    if (!profile)
        return false;
    g_autofree bool *chosen = ff_find_function(profile, settings->function, error);
    if (!chosen) {
        g_prefix_error(error, "%s: ", profile->run.input);
        return false;
    }
    g_autoptr(ff_report) report =
        ff_report_callers(profile, column, chosen, MAX(settings->limit, 0), error);
    g_autoptr(ff_scene) scene = NULL;
    if (!report || (ff_targets_want(targets, FF_PICTURE) &&
                    !(scene = draw_callers(job, profile, column, chosen, error))))
        return false;
    return ff_targets_write(targets, job, &(ff_result){.scene = scene, .report = report}, error);
}
