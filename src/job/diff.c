#include "job/diff.h"

#include "base/memory.h"
#include "compare/combine.h"
#include "job/load.h"
#include "job/present.h"
#include "profile/summary.h"
#include "report/diff.h"

#define DEFAULT_ROWS 20

#define SAME_WAY "record both in the same way"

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

/* The column that the side would show by itself, or -1. */
static int own_column(const comparer *c, const ff_profile *side, const char *name)
{
    int column = ff_choose_metric(side, name, &c->view, NULL);
    for (int next = 0; !name && column < 0 && next < side->column_count; next++)
        if (ff_view_has_weight(side, next, &c->view))
            column = next;
    return column;
}

/* With no metric named, a gate must not turn to another because one side lacks the usual one. */
static bool check_defaults_agree(const comparer *c, GError **error)
{
    const ff_profile *before = c->before->profile;
    const ff_profile *after = c->after->profile;
    int earlier = own_column(c, before, NULL);
    int later = own_column(c, after, NULL);
    if (earlier < 0 || later < 0 || ff_counterpart(after, later, before) == earlier)
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s measures %s but %s measures %s" FF_ADVICE SAME_WAY
                   ", or name a --metric that both have",
                   before->run.input, ff_metric_noun(&before->columns[earlier].metric),
                   after->run.input, ff_metric_noun(&after->columns[later].metric));
}

static bool has_frame_in_common(const ff_profile *pair, bool *has, GError **error)
{
    enum { AFTER = 1, BEFORE = 2 };
    g_autofree uint8_t *of_node = FF_NEW(uint8_t, pair->node_count, error);
    if (!of_node)
        return false;
    g_autofree uint8_t *of_frame = FF_NEW(uint8_t, pair->frames.count, error);
    if (!of_frame)
        return false;
    *has = false;
    for (uint32_t node = pair->node_count - 1; node > FF_ROOT && !*has; node--) {
        for (int column = 0; column < pair->column_count; column++)
            if (pair->columns[column].self[node])
                of_node[node] |= column < pair->pair_offset ? AFTER : BEFORE;
        of_node[pair->nodes[node].parent] |= of_node[node];
        of_frame[pair->nodes[node].frame] |= of_node[node];
        *has = of_frame[pair->nodes[node].frame] == (AFTER | BEFORE);
    }
    return true;
}

/* Whatever a failed build left in a profile's place would otherwise pass as a great gain. */
static bool check_related(const comparer *c, GError **error)
{
    const ff_profile *pair = c->pair;
    bool related;
    if (!has_frame_in_common(pair, &related, error))
        return false;
    if (related)
        return true;
    if (!is_gated(c)) {
        ff_notices_add(pair->notices, FF_NOTICE_WARNING, "the two sides have no frame in common");
        return true;
    }
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s and %s have no frame in common" FF_ADVICE
                   "check that both are profiles of the same program",
                   pair->baseline.input ? pair->baseline.input : "its baseline", pair->run.input);
}

/* Whether the side has any of the metric once the views are applied. */
static bool shows(const comparer *c, const ff_side *side, const char *name)
{
    int column = side ? own_column(c, side->profile, name) : -1;
    if (column < 0)
        return false;
    g_autoptr(ff_profile) shown = ff_apply_views(side->profile, column, &c->view, NULL);
    return shown != NULL;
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
    return true;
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
    if (had != has) {
        g_clear_error(&problem);
        ff_set_error(&problem, FF_ERROR_NOTHING,
                     "%s has no %s to compare with that of %s" FF_ADVICE SAME_WAY
                     ", or renew the baseline",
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

static bool compare_pair(const comparer *c, GError **error)
{
    if (!check_related(c, error))
        return false;
    if (!c->settings->metric)
        ff_settle_default_metric(c->pair, &c->view);
    ff_notices_copy(c->gate->notices, c->pair->notices);
    g_autoptr(GPtrArray) names = ff_metrics_asked(c->settings);
    for (guint i = 0; i < names->len; i++) {
        g_auto(ff_comparison) comparison = {0};
        GError *problem = NULL;
        if (!compare_metric(c, names->pdata[i], &comparison, &problem)) {
            refuse(c, names->pdata[i], problem);
        } else if (!is_judged(c, comparison.column)) {
            ff_gate_judge(c->gate, comparison);
            comparison = (ff_comparison){0};
        }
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
    if (is_gated(&c) && !settings->metric && !check_defaults_agree(&c, error))
        return false;
    return compare_pair(&c, error);
}

bool ff_present_comparison(ff_job *job, const ff_comparison *comparison, int rows,
                           ff_result *result, GError **error)
{
    result->report = ff_report_diff(comparison, rows, error);
    if (!result->report)
        return false;
    return ff_present(job, comparison->pair, comparison->column, result, error);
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

static bool compare_inputs(const ff_job *job, ff_gate *gate, GError **error)
{
    if (!job->inputs[1])
        return compare_one_input(job, gate, error);
    g_auto(ff_side) before = {0};
    g_auto(ff_side) after = {0};
    if (!ff_side_load(&before, job, job->inputs[0], error))
        return false;
    if (!ff_side_load(&after, job, job->inputs[1], error))
        return false;
    return ff_compare_sides(job, &before, &after, gate, error);
}

/* The gate applies to every metric asked for; the table and picture are of the first. */
bool ff_job_diff(ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    if (g_strv_length(job->inputs) > 2)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "diff compares two profiles, or two folders of runs" FF_ADVICE
                       "name BEFORE and AFTER");
    g_auto(ff_gate) gate = {0};
    if (!ff_check_gate(settings, error) || !compare_inputs(job, &gate, error))
        return false;
    ff_job_warn(job, gate.notices);
    for (guint i = 0; i < gate.rulings->len; i++) {
        const ff_ruling *ruling = gate.rulings->pdata[i];
        if (ruling->error)
            return ff_fail_with(error, ruling->error);
        if (ruling->line)
            ff_result_add_verdict(result, g_strdup(ruling->line));
    }
    result->limit_exceeded = ff_gate_find(&gate, FF_GATE_FAIL) != NULL;
    const ff_ruling *first = gate.rulings->pdata[0];
    int rows = ff_settings_rows(settings, DEFAULT_ROWS);
    if (!ff_present_comparison(job, &first->comparison, rows, result, error))
        return false;
    ff_report_set(result->report, "gate", gate.json ? json_incref(gate.json) : json_null());
    return true;
}
