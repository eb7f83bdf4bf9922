/* The commands that answer a question about one profile: fold, top and tree. */
#include "command/work.h"
#include "job/load.h"
#include "report/top.h"
#include "report/tree.h"

#define DEFAULT_TREE_ROWS 48

bool ff_job_fold(const ff_job *job, ff_result *result, GError **error)
{
    g_autoptr(ff_profile) sum = ff_load_sum(job, &result->column, error);
    if (!sum)
        return false;
    /* Names are written as they came, and some hold their line. */
    ff_view view = ff_settings_view(job->settings);
    view.lines = FF_LINES_KEPT;
    view.one_metric = !ff_job_wants(job, FF_FORM_METRICS);
    result->profile = ff_apply_views(sum, result->column, &view, error);
    return result->profile != NULL;
}

bool ff_job_top(const ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, false, &column, error);
    if (!shown)
        return false;
    ff_top_options options = {
        .by = settings->by == FF_BY_SOURCE ? FF_BY_SOURCE : FF_BY_FUNCTION,
        .sort = settings->sort,
        .limit = ff_settings_rows(settings, FF_USUAL_ROWS),
    };
    result->report = ff_report_top(shown, column, options, error);
    return result->report != NULL;
}

bool ff_job_tree(const ff_job *job, ff_result *result, GError **error)
{
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, true, &column, error);
    if (!shown)
        return false;
    result->report =
        ff_report_tree(shown, column, ff_settings_rows(job->settings, DEFAULT_TREE_ROWS), error);
    return result->report != NULL;
}
