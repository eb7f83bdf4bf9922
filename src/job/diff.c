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

/* Records the verdicts in the report, and returns the lines that give them. */
static GPtrArray *judge(ff_job *job, const ff_profile *shown, const GArray *columns,
                        ff_report *report)
{
    double limit = job->settings->max_growth;
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    json_t *gate = NULL;
    for (guint i = 0; limit >= 0 && i < columns->len; i++) {
        ff_comparison comparison = {shown, g_array_index(columns, int, i), false};
        ff_gate_record(&gate, &comparison, limit);
        g_ptr_array_add(lines, ff_gate_line(&comparison, limit));
        job->limit_exceeded |= ff_gate_verdict(&comparison, limit) == FF_GATE_FAIL;
    }
    ff_report_set(report, "gate", gate ? gate : json_null());
    return lines;
}

static bool write_comparison(ff_job *job, const ff_targets *targets, const ff_profile *shown,
                             const GArray *columns, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_comparison comparison = {shown, g_array_index(columns, int, 0), settings->normalize};
    g_autoptr(ff_report) report =
        ff_report_diff(&comparison, settings->limit < 0 ? DEFAULT_ROWS : settings->limit, error);
    g_auto(ff_presentation) made = {0};
    if (!report || !ff_present(&made, job, targets, shown, comparison.column, job->inputs, error))
        return false;
    g_autoptr(GPtrArray) verdicts = judge(job, shown, columns, report);
    bool written = ff_targets_write(
        targets, job, &(ff_result){.scene = made.scene, .page = made.page, .report = report},
        error);
    for (guint i = 0; i < verdicts->len; i++)
        ff_job_say(job, FF_SAY_VERDICT, verdicts->pdata[i]);
    return written;
}

bool ff_job_diff(ff_job *job, GError **error)
{
    if (g_strv_length(job->inputs) > 2)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "diff compares two profiles" FF_ADVICE "name BEFORE and AFTER");
    if (!ff_check_gate(job->settings, error))
        return false;
    g_autoptr(ff_targets) targets =
        ff_targets_plan(job, FF_TABLE | FF_PICTURE | FF_PAGE, FF_TABLE, error);
    g_autoptr(ff_profile) pair = targets ? load_pair(job, error) : NULL;
    g_autoptr(GArray) columns = pair ? choose_columns(job, pair, error) : NULL;
    if (!columns)
        return false;
    ff_view view = ff_settings_view(job->settings);
    g_autoptr(ff_profile) shown =
        ff_apply_views(pair, g_array_index(columns, int, 0), &view, error);
    return shown && write_comparison(job, targets, shown, columns, error);
}
