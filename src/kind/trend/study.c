/* Each run is read, added to a matrix and let go, so that a long history fits in memory. */
#include "kind/trend/study.h"
#include "compare/combine.h"
#include "compare/findings.h"
#include "compare/trend_gate.h"
#include "compare/trend_search.h"
#include "job/iterations.h"
#include "job/load.h"
#include "job/runs.h"
#include "job/side.h"

#include "kind/trend/arrange.h"
#include "kind/trend/table.h"
#include "profile/summary.h"

typedef struct {
    ff_study base;        /* its notices: every run's warnings, then the last one's captions */
    GPtrArray *names;     /* of the metrics asked for */
    GPtrArray *trends;    /* one for each */
    ff_profile *previous; /* the last run, after the views */
    ff_profile *known;    /* the last such that the views left anything of */
    int column;           /* of the first metric in `previous` */
    ff_gate gate;
} history;

static void clear(ff_study *study)
{
    history *h = (history *)study;
    ff_gate_clear(&h->gate);
    g_ptr_array_unref(h->names);
    g_ptr_array_unref(h->trends);
    ff_profile_unref(h->previous);
    ff_profile_unref(h->known);
}

/* Every run must have the metric of the first. */
static int column_in(const history *h, guint metric, const ff_profile *run, GError **error)
{
    const ff_cost_matrix *matrix = ((const ff_trend *)h->trends->pdata[metric])->matrix;
    const char *name = h->names->pdata[metric];
    if (!name && matrix->run_count && ff_profile_find_metric(run, matrix->metric.name) >= 0)
        name = matrix->metric.name;
    int column = ff_choose_metric(run, name, &h->base.job->settings->view, error);
    if (column < 0 || matrix->run_count == 0 ||
        ff_metrics_agree(&matrix->metric, &run->columns[column].metric))
        return column;
    ff_set_error(error, FF_ERROR_INPUT,
                 "%s measures %s but the runs before it measure %s" FF_ADVICE
                 "record all in the same way, or name a --metric that all have",
                 run->run.input, ff_metric_noun(&run->columns[column].metric),
                 ff_metric_noun(&matrix->metric));
    return -1;
}

static bool check_belongs(history *h, const ff_profile *shown, GError **error)
{
    if (shown->frames.count == 0)
        return true;
    g_autoptr(ff_profile) known = h->known;
    h->known = ff_profile_ref(shown);
    bool related = true;
    if (known && !ff_profiles_overlap(known, shown, &related, error))
        return false;
    if (related)
        return true;
    g_autofree char *inputs = g_strconcat(known->run.input, " and ", shown->run.input, NULL);
    return ff_gate_unrelated(h->base.job->settings->max_growth, inputs, h->base.notices, error);
}

static void keep_warnings(history *h, const ff_notices *notices)
{
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION)
            ff_notices_add(h->base.notices, notice->kind, "%s", notice->text);
    }
}

static bool add_run(history *h, const char *path, GError **error)
{
    const ff_settings *settings = h->base.job->settings;
    g_autoptr(ff_profile) run = ff_load_path(h->base.job, path, false, error);
    if (!run || !ff_scale_to_one_iteration(run, path, settings, NULL, error))
        return false;
    if (!settings->metric)
        ff_settle_default_metric(run, &settings->view);
    g_autoptr(ff_profile) shown = ff_shown_run(settings, run, error);
    if (!shown || !check_belongs(h, shown, error))
        return false;
    if (h->previous && !ff_check_same_default(settings, h->previous, shown, error))
        return false;
    for (guint metric = 0; metric < h->trends->len; metric++) {
        ff_trend *trend = h->trends->pdata[metric];
        int column = column_in(h, metric, run, error);
        if (column < 0 || !ff_cost_matrix_add(trend->matrix, shown, column, error))
            return false;
        if (metric == 0)
            h->column = column;
    }
    keep_warnings(h, shown->notices);
    ff_profile_unref(h->previous);
    h->previous = g_steal_pointer(&shown);
    return true;
}

static bool add_runs(history *h, const char *input, GError **error)
{
    if (!ff_is_folder_of_runs(h->base.job, input))
        return add_run(h, input, error);
    g_auto(GStrv) paths = ff_list_runs(h->base.job, input, error);
    if (!paths)
        return false;
    for (char **path = paths; *path; path++)
        if (!add_run(h, *path, error))
            return false;
    return true;
}

static bool add_point(history *h, const char *input, GError **error)
{
    if (!add_runs(h, input, error))
        return false;
    g_autofree char *name = ff_job_input_name(h->base.job, input);
    for (guint metric = 0; metric < h->trends->len; metric++)
        ff_trend_add_point(h->trends->pdata[metric], input, name);
    return true;
}

static bool read_history(history *h, GError **error)
{
    for (guint metric = 0; metric < h->names->len; metric++)
        g_ptr_array_add(h->trends, ff_trend_new());
    for (char **input = h->base.job->inputs; *input; input++)
        if (!add_point(h, *input, error))
            return false;
    g_assert(h->previous);
    ff_notices_copy(h->base.notices, h->previous->notices);
    return true;
}

static bool search(ff_trend *trend, ff_gate *gate, GError **error)
{
    const ff_cost_matrix *matrix = trend->matrix;
    if (ff_cost_matrix_mean_total(matrix, 0, matrix->run_count) == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "the views leave no %s in any input" FF_ADVICE
                       "try them on one input with `top`, which suggests names",
                       ff_metric_noun(&matrix->metric));
    if (!ff_trend_search(trend, error))
        return false;
    return gate->limit < 0 || ff_trend_judge(trend, gate, error);
}

static void add_verdicts(history *h)
{
    const ff_gate *gate = &h->gate;
    for (guint metric = 0; metric < gate->rulings->len; metric++) {
        const ff_trend *trend = h->trends->pdata[metric];
        const ff_ruling *ruling = gate->rulings->pdata[metric];
        size_t last = trend->points->len - 1;
        size_t level = ff_trend_level(trend);
        g_ptr_array_add(h->base.verdicts,
                        g_strdup_printf("%s against %s%s: %s", ff_trend_at(trend, last)->name,
                                        level + 1 < last ? "the level since " : "",
                                        ff_trend_at(trend, level)->name, ruling->line));
    }
    h->base.limit_exceeded = ff_gate_find(gate, FF_GATE_FAIL) != NULL;
}

/* The gate applies to every metric asked for; the table and picture are of the first. */
static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    (void)first;
    if (!job->inputs[1]) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "trend needs two inputs or more" FF_ADVICE
                     "name a profile or a folder of runs for each commit, the oldest first; "
                     "for snapshots of one process, use `flamefold heap`");
        return NULL;
    }
    if (!ff_check_gate(job->settings, error))
        return NULL;
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_trend, job, sizeof(history));
    history *h = (history *)study;
    h->names = ff_metrics_asked(job->settings);
    h->trends = g_ptr_array_new_with_free_func((GDestroyNotify)ff_trend_free);
    ff_gate_init(&h->gate, job->settings->max_growth);
    if (!read_history(h, error))
        return NULL;
    for (guint metric = 0; metric < h->trends->len; metric++)
        if (!search(h->trends->pdata[metric], &h->gate, error))
            return NULL;
    if (!ff_find_shifts(h->trends->pdata[0], (ff_latest){h->previous, h->column}, NULL,
                        &study->findings, error))
        return NULL;
    ff_notices_copy(study->notices, h->gate.notices);
    ff_job_warn(job, study->notices);
    add_verdicts(h);
    return g_steal_pointer(&study);
}

static ff_report *tabulate(const ff_study *study, GError **error)
{
    (void)error;
    const history *h = (const history *)study;
    int rows = ff_settings_rows(study->job->settings, FF_USUAL_ROWS);
    g_autofree char *program = ff_run_program(&h->previous->run);
    ff_report *report = ff_report_trend(h->trends->pdata[0], &study->findings, program,
                                        study->notices, h->column, rows);
    ff_report_set(report, "gate", h->gate.json ? json_incref(h->gate.json) : json_null());
    return report;
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const history *h = (const history *)study;
    return ff_layout_trend(h->trends->pdata[0], h->previous, study->notices, h->column, style,
                           measurer, error);
}

const ff_kind ff_kind_trend = {
    .name = "trend",
    .usage = {"RUN... [-o FILE]...",
              "show cost by function over many commits, and where it stepped",
              {"flamefold trend history/*.prof -o trend.png",
               "flamefold trend v1/ v2/ v3/ --max-growth 2%"}},
    .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_OPTIONS_PICTURE | FF_OPTIONS_ROWS |
              FF_OPTIONS_TREND,
    .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
    .study = study_inputs,
    .clear = clear,
    .tabulate = tabulate,
    .arrange = arrange,
};
