#include "kind/diff/study.h"

#include "compare/combine.h"
#include "compare/findings.h"
#include "job/explore.h"
#include "job/load.h"
#include "job/snapshot_folder.h"
#include "kind/diff/arrange.h"
#include "kind/diff/side_by_side.h"
#include "kind/diff/table.h"
#include "profile/summary.h"

typedef struct {
    const ff_settings *settings;
    ff_view view;
    const ff_side *before, *after; /* NULL if one file held both */
    ff_profile *pair;
    ff_gate *gate;
} comparer;

static bool is_gated(const comparer *c)
{
    return c->gate->limit >= 0;
}

static bool check_related(const comparer *c, GError **error)
{
    const ff_profile *pair = c->pair;
    bool related;
    if (!ff_sides_are_related(pair, &related, error))
        return false;
    if (related)
        return true;
    g_autofree char *inputs =
        c->before ? g_strconcat(pair->baseline.input, " and ", pair->run.input, NULL)
                  : g_strconcat("the two sides of ", pair->run.input, NULL);
    return ff_gate_unrelated(c->gate->limit, inputs, pair->notices, error);
}

/* Whether the side has any of the metric once the views are applied. */
static bool shows(const comparer *c, const ff_side *side, const char *name)
{
    int column = side ? ff_own_column(side->profile, name, &c->view) : -1;
    if (column < 0)
        return false;
    g_autoptr(ff_profile) shown = ff_apply_views(side->profile, column, &c->view, NULL);
    return shown != NULL;
}

/* Shares of the means are compared as those of any two profiles are. */
static bool has_repeats(const comparer *c)
{
    if (!c->before || c->settings->normalize)
        return false;
    return ff_side_run_count(c->before) + ff_side_run_count(c->after) > 2;
}

static bool check_pairs(const comparer *c, GError **error)
{
    if (!c->settings->paired)
        return true;
    size_t before = c->before ? ff_side_run_count(c->before) : 1;
    size_t after = c->after ? ff_side_run_count(c->after) : 1;
    if (before == after)
        return true;
    return FF_FAIL(
        error, FF_ERROR_INPUT,
        "--paired needs as many runs on each side, but %s has %zu and %s has %zu" FF_ADVICE
        "remove the runs that have no partner",
        c->pair->baseline.input, before, c->pair->run.input, after);
}

static ff_latest latest_of(const comparer *c, const ff_comparison *comparison)
{
    if (!c->after)
        return (ff_latest){0};
    const ff_profile *after = c->after->profile;
    return (ff_latest){after, ff_profile_find_metric(after, ff_after(comparison)->metric.name)};
}

static bool test_repeats(const comparer *c, ff_comparison *comparison, GError **error)
{
    ff_latest later = latest_of(c, comparison);
    int earlier = ff_counterpart(later.profile, later.column, c->before->profile);
    g_autoptr(ff_cost_matrix) matrix = ff_cost_matrix_new();
    /* A program that was renamed has its later name, as in the pair. */
    if (c->after->runs && !ff_cost_matrix_learn_names(matrix, c->after->runs->pdata[0], error))
        return false;
    if (!ff_side_enter(c->before, earlier, c->settings, matrix, error))
        return false;
    size_t split = matrix->run_count;
    if (!ff_side_enter(c->after, later.column, c->settings, matrix, error))
        return false;
    ff_contrast contrast = {
        .split = split, .end = matrix->run_count, .paired = c->settings->paired};
    if (!ff_cost_matrix_merge_one_sided(matrix, split, split, error) ||
        !ff_compare_repeats(comparison, matrix, &contrast, later, c->gate->limit, error))
        return false;
    return ff_repeats_attach((ff_repeats *)comparison->repeats, matrix, comparison->pair, error);
}

static bool compare_metric(const comparer *c, const char *name, ff_comparison *comparison,
                           GError **error)
{
    int column = ff_choose_metric(c->pair, name, &c->view, error);
    if (column < 0)
        return false;
    comparison->column = column;
    comparison->normalize = c->settings->normalize;
    comparison->pair = ff_apply_views(c->pair, column, &c->view, error);
    if (!comparison->pair)
        return false;
    if (is_gated(c) && ff_after(comparison)->total == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: the views leave no %s to compare with the baseline's" FF_ADVICE
                       "widen them, or renew the baseline",
                       c->pair->run.input, ff_metric_noun(&ff_after(comparison)->metric));
    if (has_repeats(c))
        return test_repeats(c, comparison, error);
    return ff_find_changes(comparison, latest_of(c, comparison), &comparison->findings, error);
}

/* Takes over `problem`. */
static void refuse(const comparer *c, const char *name, GError *problem)
{
    const char *metric = name ? name : c->pair->columns[c->pair->default_column].metric.name;
    if (problem->code != FF_ERROR_NOTHING) {
        ff_gate_refuse(c->gate, metric, FF_GATE_ERROR, problem);
        return;
    }
    bool had = shows(c, c->before, name);
    bool has = shows(c, c->after, name);
    if (c->before && c->after && had != has) {
        g_clear_error(&problem);
        ff_set_error(&problem, FF_ERROR_NOTHING,
                     "%s has no %s to compare with that of %s" FF_ADVICE
                     "record both in the same way, or renew the baseline",
                     (had ? c->after : c->before)->profile->run.input, metric,
                     (had ? c->before : c->after)->profile->run.input);
    }
    ff_gate_refuse(c->gate, metric, had || has ? FF_GATE_ERROR : FF_GATE_ABSENT, problem);
}

static bool is_judged(const comparer *c, int column)
{
    for (guint i = 0; i < c->gate->rulings->len; i++) {
        const ff_ruling *ruling = c->gate->rulings->pdata[i];
        if (ruling->comparison.pair && ruling->comparison.column == column)
            return true;
    }
    return false;
}

static void warn_of_one_run(const comparer *c, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        int column = ff_choose_metric(c->pair, names->pdata[i], &c->view, NULL);
        if (column >= 0)
            ff_gate_warn_of_one_run(c->gate, &c->pair->columns[column].metric, c->pair->notices);
    }
}

/* What is said of repeats gives the number of runs too. */
static void drop_means_caption(ff_notices *notices)
{
    for (guint i = notices->len; i > 0; i--)
        if (strcmp(((const ff_notice *)notices->pdata[i - 1])->text, FF_MEANS_CAPTION) == 0)
            g_ptr_array_remove_index(notices, i - 1);
}

/* Takes over what the comparison points to. */
static void judge(const comparer *c, ff_comparison *comparison)
{
    ff_hidden_growth grown = {0};
    /* A view that leaves stacks out may mean to leave a benchmark out. */
    bool shows_all = !c->view.focus && !c->view.exclude && !c->view.zoom;
    if (c->before && shows_all)
        grown = ff_most_grown_benchmark(c->before->benchmarks, c->after->benchmarks,
                                        &ff_after(comparison)->metric);
    ff_gate_judge(c->gate, *comparison, &grown);
    g_free(grown.words);
    *comparison = (ff_comparison){0};
}

static bool compare_pair(const comparer *c, GError **error)
{
    if (!check_related(c, error) || !check_pairs(c, error))
        return false;
    if (!c->settings->metric)
        ff_settle_default_metric(c->pair, &c->view);
    g_autoptr(GPtrArray) names = ff_metrics_asked(c->settings);
    if (has_repeats(c))
        drop_means_caption(c->pair->notices);
    else if (is_gated(c))
        warn_of_one_run(c, names);
    ff_notices_copy(c->gate->notices, c->pair->notices);
    for (guint i = 0; i < names->len; i++) {
        g_auto(ff_comparison) comparison = {0};
        GError *problem = NULL;
        if (!compare_metric(c, names->pdata[i], &comparison, &problem))
            refuse(c, names->pdata[i], problem);
        else if (!is_judged(c, comparison.column))
            judge(c, &comparison);
    }
    return true;
}

bool ff_compare_sides(const ff_job *job, const ff_side *before, const ff_side *after, ff_gate *gate,
                      GError **error)
{
    const ff_settings *settings = job->settings;
    ff_gate_init(gate, settings->max_growth);
    g_autoptr(ff_profile) pair =
        ff_profile_pair(before->profile, after->profile, settings->normalize, error);
    if (!pair)
        return false;
    comparer c = {settings, ff_settings_view(settings), before, after, pair, gate};
    if (!ff_check_same_default(settings, before->profile, after->profile, error))
        return false;
    return compare_pair(&c, error);
}

typedef struct {
    ff_study base;
    ff_comparison comparison; /* borrows */
    ff_gate gate;             /* zeroed if the comparison came from elsewhere */
    json_t *runs;             /* how many each side has, if there is a folder of them */
} diff_study;

static void clear(ff_study *study)
{
    diff_study *s = (diff_study *)study;
    ff_gate_clear(&s->gate);
    json_decref(s->runs);
}

static void show(diff_study *s, const ff_comparison *comparison)
{
    ff_findings_copy(&s->base.findings, &comparison->findings);
    s->comparison = *comparison;
    s->comparison.findings = s->base.findings;
    ff_study_show(&s->base, ff_profile_ref(comparison->pair), comparison->column);
}

ff_study *ff_study_comparison(const ff_job *job, const ff_comparison *comparison)
{
    ff_study *study = ff_study_new(&ff_kind_diff, job, sizeof(diff_study));
    show((diff_study *)study, comparison);
    return study;
}

/* Folded stacks that end in two counts. */
static bool compare_one_input(const ff_job *job, ff_gate *gate, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_gate_init(gate, settings->max_growth);
    g_autoptr(ff_profile) pair = ff_load_path(job, job->inputs[0], true, error);
    if (!pair)
        return false;
    comparer c = {
        .settings = settings, .view = ff_settings_view(settings), .pair = pair, .gate = gate};
    return compare_pair(&c, error);
}

/* Sets `*runs` to the number on each side, if there is a folder of them. */
static bool compare_inputs(const ff_job *job, ff_gate *gate, json_t **runs, GError **error)
{
    g_auto(ff_side) before = {0};
    g_auto(ff_side) after = {0};
    if (!job->inputs[1] && ff_holds_snapshots(job, job->inputs[0]))
        return ff_load_first_and_last_snapshot(job, job->inputs[0], &before.profile, &after.profile,
                                               error) &&
               ff_compare_sides(job, &before, &after, gate, error);
    if (!job->inputs[1])
        return compare_one_input(job, gate, error);
    if (!ff_side_load(&before, job, job->inputs[0], error))
        return false;
    if (!ff_side_load(&after, job, job->inputs[1], error))
        return false;
    if (before.runs || after.runs)
        *runs = json_pack("{s:I, s:I}", "before", (json_int_t)ff_side_run_count(&before), "after",
                          (json_int_t)ff_side_run_count(&after));
    return ff_compare_sides(job, &before, &after, gate, error);
}

static bool check_usage(const ff_job *job, GError **error)
{
    if (g_strv_length(job->inputs) > 2)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "diff compares two profiles, or two folders of runs" FF_ADVICE
                       "name BEFORE and AFTER");
    if (job->settings->style.order == FF_ORDER_TIME)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "two runs have no one order in time" FF_ADVICE "leave out --order time");
    return ff_check_gate(job->settings, error);
}

static bool take_verdicts(diff_study *s, GError **error)
{
    for (guint i = 0; i < s->gate.rulings->len; i++) {
        const ff_ruling *ruling = s->gate.rulings->pdata[i];
        if (ruling->error)
            return ff_fail_with(error, ruling->error);
        if (ruling->line)
            g_ptr_array_add(s->base.verdicts, g_strdup(ruling->line));
    }
    s->base.limit_exceeded = ff_gate_find(&s->gate, FF_GATE_FAIL) != NULL;
    return true;
}

/* The gate applies to every metric asked for; the table and picture are of the first. */
static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    (void)first;
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_diff, job, sizeof(diff_study));
    diff_study *s = (diff_study *)study;
    if (!check_usage(job, error) || !compare_inputs(job, &s->gate, &s->runs, error))
        return NULL;
    ff_job_warn(job, s->gate.notices);
    if (!take_verdicts(s, error))
        return NULL;
    const ff_ruling *ruling = s->gate.rulings->pdata[0];
    show(s, &ruling->comparison);
    return g_steal_pointer(&study);
}

/* Programs keep "before" and "after" as their keys. */
static void name_side(ff_report *report, const ff_style *style, int side)
{
    const char *usual = side == FF_BEFORE ? "before" : "after";
    g_autofree char *name = ff_style_side_name(style, side);
    ff_report_set(report, side == FF_BEFORE ? "before_name" : "after_name", json_string(name));
    GArray *fields = ((ff_table *)report->tables->pdata[0])->fields;
    for (guint i = 0; i < fields->len; i++) {
        ff_field *field = &g_array_index(fields, ff_field, i);
        if (field->heading && g_strcmp0(field->path[0], usual) == 0)
            field->heading = g_string_chunk_insert(report->texts, name);
    }
}

static ff_report *tabulate(const ff_study *study, GError **error)
{
    const diff_study *s = (const diff_study *)study;
    int rows = ff_settings_rows(study->job->settings, FF_USUAL_ROWS);
    ff_report *report = ff_report_diff(&s->comparison, rows, error);
    if (!report)
        return NULL;
    for (int side = 0; side < FF_SIDES; side++)
        name_side(report, &study->job->settings->style, side);
    if (s->runs)
        ff_report_set(report, "runs", json_incref(s->runs));
    ff_report_set(report, "gate", s->gate.json ? json_incref(s->gate.json) : json_null());
    return report;
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const ff_comparison *comparison = &((const diff_study *)study)->comparison;
    if (style->side_by_side)
        return ff_layout_side_by_side(comparison, style, measurer, error);
    return ff_layout_diff(comparison, style, measurer, error);
}

static char *explore(const ff_study *study, GError **error)
{
    return ff_explore(study, &((const diff_study *)study)->comparison, error);
}

const ff_kind ff_kind_diff = {
    .name = "diff",
    .usage = {"BEFORE AFTER [-o FILE]...",
              "list and draw what changed between two profiles, or folders of runs",
              {"flamefold diff old.prof new.prof -o change.png",
               "flamefold diff old.prof new.prof --metric alloc --max-growth 5%",
               "flamefold diff old-runs/ new-runs/ --max-growth 2%",
               "flamefold diff snapshots/ -o growth.png"}},
    .groups =
        FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_DIFF,
    .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
    .study = study_inputs,
    .clear = clear,
    .tabulate = tabulate,
    .arrange = arrange,
    .explore = explore,
};
