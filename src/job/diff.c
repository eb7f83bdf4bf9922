#include "report/diff.h"
#include "compare/combine.h"
#include "job/load.h"
#include "job/present.h"

#define DEFAULT_ROWS 20

static ff_profile *load_pair(const ff_job *job, GError **error)
{
    if (!job->inputs[1])
        return ff_load_path(job, job->inputs[0], true, error);
    g_autoptr(ff_profile) before = ff_load_path(job, job->inputs[0], false, error);
    g_autoptr(ff_profile) after = before ? ff_load_path(job, job->inputs[1], false, error) : NULL;
    return after ? ff_profile_pair(before, after, job->settings->normalize, error) : NULL;
}

/* The gate applies to every metric asked for; the table and picture are of the first. */
static GArray *choose_columns(const ff_job *job, ff_profile *pair, GError **error)
{
    const ff_settings *settings = job->settings;
    g_autoptr(GPtrArray) names = ff_metrics_asked(settings);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
    if (!settings->metric)
        ff_settle_default_metric(pair, &settings->view);
    ff_job_warn(job, pair->notices);
    for (guint i = 0; i < names->len; i++) {
        int column = ff_choose_metric(pair, names->pdata[i], &settings->view, error);
        if (column < 0)
            return NULL;
        g_array_append_val(columns, column);
    }
    return g_steal_pointer(&columns);
}

/* Records the verdicts in the result and in its report. */
static void judge(const ff_job *job, const ff_profile *shown, const GArray *columns,
                  ff_result *result)
{
    double limit = job->settings->max_growth;
    json_t *gate = NULL;
    for (guint i = 0; limit >= 0 && i < columns->len; i++) {
        ff_comparison comparison = {shown, g_array_index(columns, int, i), false};
        ff_gate_record(&gate, &comparison, limit);
        ff_result_add_verdict(result, ff_gate_line(&comparison, limit));
        result->limit_exceeded |= ff_gate_verdict(&comparison, limit) == FF_GATE_FAIL;
    }
    ff_report_set(result->report, "gate", gate ? gate : json_null());
}

bool ff_job_diff(ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    if (g_strv_length(job->inputs) > 2)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "diff compares two profiles" FF_ADVICE "name BEFORE and AFTER");
    if (!ff_check_gate(settings, error))
        return false;
    g_autoptr(ff_profile) pair = load_pair(job, error);
    if (!pair)
        return false;
    g_autoptr(GArray) columns = choose_columns(job, pair, error);
    if (!columns)
        return false;
    int column = g_array_index(columns, int, 0);
    ff_view view = ff_settings_view(settings);
    g_autoptr(ff_profile) shown = ff_apply_views(pair, column, &view, error);
    if (!shown)
        return false;
    ff_comparison comparison = {shown, column, settings->normalize};
    result->report = ff_report_diff(&comparison, ff_settings_rows(settings, DEFAULT_ROWS), error);
    if (!result->report)
        return false;
    judge(job, shown, columns, result);
    return ff_present(job, shown, column, result, error);
}
