/* The commands that answer a question about one profile: fold, top, tree and callers. */
#include "job/draw.h"
#include "job/load.h"
#include "kind/flame/arrange.h"
#include "profile/function.h"
#include "report/callers.h"
#include "report/top.h"
#include "report/tree.h"
#include "transform/filter.h"
#include "transform/rename.h"
#include "transform/reshape.h"

#define DEFAULT_TOP_ROWS 20
#define DEFAULT_TREE_ROWS 48

bool ff_job_fold(ff_job *job, ff_result *result, GError **error)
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

bool ff_job_top(ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, false, &column, error);
    if (!shown)
        return false;
    ff_top_options options = {
        .by = settings->by == FF_BY_SOURCE ? FF_BY_SOURCE : FF_BY_FUNCTION,
        .sort = settings->sort,
        .limit = ff_settings_rows(settings, DEFAULT_TOP_ROWS),
    };
    result->report = ff_report_top(shown, column, options, error);
    return result->report != NULL;
}

bool ff_job_tree(ff_job *job, ff_result *result, GError **error)
{
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, true, &column, error);
    if (!shown)
        return false;
    result->report =
        ff_report_tree(shown, column, ff_settings_rows(job->settings, DEFAULT_TREE_ROWS), error);
    return result->report != NULL;
}

/* The paths that lead to the function, starting from it. */
static ff_profile *callers_of(const ff_profile *profile, const bool *function, int column,
                              GError **error)
{
    g_autoptr(ff_profile) paths = ff_focus_callers(profile, function, error);
    if (!paths)
        return NULL;
    return ff_reverse(paths, column, error);
}

typedef struct {
    ff_neighbourhood views;
    int column;
} callers_picture;

static ff_scene *lay_out_callers(const void *subject, const ff_style *style, ff_measurer *measurer,
                                 GError **error)
{
    const callers_picture *picture = subject;
    return ff_layout_callers(&picture->views, picture->column, style, measurer, error);
}

static ff_scene *draw_callers(ff_job *job, const ff_profile *profile, int column,
                              const bool *chosen, GError **error)
{
    g_autoptr(ff_profile) merged = ff_merge_function(profile, chosen, error);
    if (!merged)
        return NULL;
    g_autofree bool *function = ff_find_function(merged, job->settings->function, error);
    if (!function)
        return NULL;
    g_autoptr(ff_profile) callees = ff_focus(merged, function, error);
    if (!callees)
        return NULL;
    if (callees->columns[column].total == 0) {
        ff_set_error(error, FF_ERROR_NOTHING,
                     "%s has no %s to draw" FF_ADVICE "try another --metric",
                     job->settings->function, profile->columns[column].metric.name);
        return NULL;
    }
    g_autoptr(ff_profile) callers = callers_of(merged, function, column, error);
    if (!callers)
        return NULL;
    callers_picture picture = {{.whole = profile, .callers = callers, .callees = callees}, column};
    return ff_job_draw(job, lay_out_callers, &picture, error);
}

bool ff_job_callers(ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!settings->function)
        return FF_FAIL(error, FF_ERROR_USAGE, "name the function with --function NAME");
    if (settings->style.order == FF_ORDER_TIME)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "callers have no order of time" FF_ADVICE
                       "use `flamefold render` with --focus");
    if (settings->view.reverse)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--reverse would make callers and callees change places" FF_ADVICE
                       "`callers` shows both, so leave it out");
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, false, &column, error);
    if (!shown)
        return false;
    g_autofree bool *chosen = ff_find_function(shown, settings->function, error);
    if (!chosen) {
        g_prefix_error(error, "%s: ", shown->run.input);
        return false;
    }
    result->report = ff_report_callers(shown, column, chosen, ff_settings_rows(settings, 0), error);
    if (!result->report)
        return false;
    if (!ff_job_wants(job, FF_FORM_PICTURE))
        return true;
    result->scene = draw_callers(job, shown, column, chosen, error);
    return result->scene != NULL;
}
