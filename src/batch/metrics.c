#include "batch/metrics.h"

#include "job/load.h"

/* The views' advice is dropped, since a suggestion could name what one of them removed. */
static ff_profile *apply_views(const ff_profile *profile, int column, const ff_view *view,
                               GError **error)
{
    g_autoptr(GError) problem = NULL;
    ff_profile *shown = ff_apply_views(profile, column, view, &problem);
    if (shown)
        return shown;
    if (problem->code == FF_ERROR_NOTHING)
        ff_set_error(error, FF_ERROR_NOTHING, "%s", problem->message);
    else
        ff_fail_with(error, problem);
    return NULL;
}

static void record_total(ff_item *item, const ff_column *weights)
{
    const ff_metric *metric = &weights->metric;
    json_t *description = json_object();
    ff_report_describe_metric(description, metric);
    json_object_set_new(item->metrics, metric->name, description);
    json_object_set_new(item->totals, metric->name, ff_json_weight(metric, weights->total));
}

static bool draw_metric(const ff_desk *desk, const ff_profile *profile, const char *name,
                        GError **error)
{
    ff_view view = ff_settings_view(desk->job->settings);
    int column = ff_choose_metric(profile, name, &view, error);
    if (column < 0)
        return false;
    /* Two names may stand for one metric. */
    if (json_object_get(desk->item->totals, profile->columns[column].metric.name))
        return true;
    g_autoptr(ff_profile) shown = apply_views(profile, column, &view, error);
    if (!shown)
        return false;
    ff_notices_copy(desk->item->notices, shown->notices);
    record_total(desk->item, &shown->columns[column]);
    return ff_sheet_of_profile(desk, shown, column, error);
}

/* In the unit of the input's own total, which that of a comparison may be finer than. */
static json_t *baseline_total(const ff_ruling *ruling, const ff_profile *profile)
{
    const ff_column *before = ff_before(&ruling->comparison);
    int column = ff_profile_find_metric(profile, ruling->metric);
    int64_t own_ns = column < 0 ? 0 : profile->columns[column].metric.unit_ns;
    int64_t finer = 1;
    if (own_ns && before->metric.unit_ns)
        finer = MAX(1, own_ns / before->metric.unit_ns);
    if (before->total % finer == 0)
        return ff_json_weight(&before->metric, before->total / finer);
    double scale = (double)finer * (double)ff_power_of_ten(before->metric.decimals);
    return json_real((double)before->total / scale);
}

static bool draw_change(const ff_desk *desk, const ff_profile *profile, const ff_ruling *ruling,
                        GError **error)
{
    ff_item *item = desk->item;
    if (!item->baseline_totals)
        item->baseline_totals = json_object();
    if (json_object_get(item->baseline_totals, ruling->metric))
        return true;
    json_object_set_new(item->baseline_totals, ruling->metric, baseline_total(ruling, profile));
    if (ruling->line)
        g_ptr_array_add(item->verdicts, g_strdup(ruling->line));
    return ff_sheet_of_ruling(desk, ruling, error);
}

static bool is_ruling_on(const ff_ruling *ruling, const char *name)
{
    const ff_comparison *comparison = &ruling->comparison;
    if (!name || strcmp(ruling->metric, name) == 0)
        return true;
    return comparison->pair && ff_profile_find_metric(comparison->pair, name) == comparison->column;
}

/* There is one for every name that was asked for. */
static const ff_ruling *ruling_on(const ff_gate *gate, const char *name)
{
    guint i = 0;
    while (i + 1 < gate->rulings->len && !is_ruling_on(gate->rulings->pdata[i], name))
        i++;
    return gate->rulings->pdata[i];
}

/* Other ways of naming the inputs would call this one new, so the growth is not a sure failure. */
static bool refuse_guess(const ff_item *item, GError **error)
{
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s: it is over the limit against %s, but only their names pair the two, where "
                   "other inputs pair by path" FF_ADVICE
                   "keep the baseline's folders as the inputs'",
                   item->path, item->baseline_path);
}

static bool follow_ruling(const ff_desk *desk, const ff_profile *profile, const ff_ruling *ruling,
                          ff_outcome *outcome, GError **error)
{
    bool is_gated = desk->job->settings->max_growth >= 0;
    if (ruling->verdict == FF_GATE_ABSENT)
        return true;
    if (ruling->verdict == FF_GATE_ERROR) {
        if (is_gated || ruling->error->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, ruling->error);
        ff_item_note(desk->item, ruling->error);
        return true;
    }
    if (!draw_change(desk, profile, ruling, error))
        return false;
    if (ruling->verdict == FF_GATE_FAIL && desk->item->partner_is_guessed)
        return refuse_guess(desk->item, error);
    if (is_gated)
        *outcome = ruling->verdict == FF_GATE_FAIL ? FF_OUTCOME_FAILED : FF_OUTCOME_PASSED;
    return true;
}

static bool show_metric(const ff_desk *desk, const ff_profile *profile, const ff_gate *gate,
                        const char *name, ff_outcome *outcome, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (!draw_metric(desk, profile, name, &problem)) {
        if (problem->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, problem);
        ff_item_note(desk->item, problem);
    }
    if (!gate)
        return true;
    return follow_ruling(desk, profile, ruling_on(gate, name), outcome, error);
}

void ff_show_metrics(const ff_desk *desk, const ff_profile *profile, const ff_gate *gate)
{
    g_autoptr(GPtrArray) names = ff_metrics_asked(desk->job->settings);
    for (guint i = 0; i < names->len; i++) {
        ff_outcome *outcome = &g_array_index(desk->item->outcomes, ff_outcome, i);
        g_autoptr(GError) error = NULL;
        if (show_metric(desk, profile, gate, names->pdata[i], outcome, &error))
            continue;
        *outcome = FF_OUTCOME_ERROR;
        ff_item_fail(desk->item, error);
    }
}
