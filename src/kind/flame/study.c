#include "kind/flame/study.h"

#include "blame/hot_spots.h"
#include "compare/findings.h"
#include "embed/carrier.h"
#include "job/explore.h"
#include "job/load.h"
#include "kind/diff/study.h"
#include "kind/flame/arrange.h"
#include "kind/flame/embed.h"
#include "report/top.h"

#define ROWS_IN_REPORT 10

static ff_study *study_change(const ff_job *job, const ff_profile *pair, int column,
                              const ff_view *view, GError **error)
{
    if (job->settings->embed) {
        ff_refuse_embedding("comparison", error);
        return NULL;
    }
    g_autoptr(ff_profile) shown = ff_apply_views(pair, column, view, error);
    if (!shown)
        return NULL;
    ff_comparison comparison = {
        .pair = shown, .column = column, .normalize = job->settings->normalize};
    ff_study *study = NULL;
    if (ff_find_changes(&comparison, (ff_latest){0}, &comparison.findings, error))
        study = ff_study_comparison(job, &comparison);
    ff_findings_clear(&comparison.findings);
    return study;
}

ff_study *ff_study_flame(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                         GError **error)
{
    view.one_metric = !ff_job_wants(job, FF_FORM_HTML | FF_FORM_TABLE | FF_FORM_REPORT);
    if (profile->pair_offset)
        return study_change(job, profile, column, &view, error);

    g_autoptr(ff_study) study = ff_study_new(&ff_kind_flame, job, sizeof(ff_study));
    ff_profile *shown = job->settings->embed
                            ? ff_embed(job, profile, column, view, &study->payload, error)
                            : ff_apply_views(profile, column, &view, error);
    if (!ff_study_show(study, shown, column) ||
        !ff_find_hot_spots(shown, column, &study->findings, error))
        return NULL;
    study->footer = study->payload ? FF_EMBEDDED_FOOTER : NULL;
    return g_steal_pointer(&study);
}

static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    int column;
    ff_loading loading = {.first = first, .may_compare = !job->inputs[1]};
    g_autoptr(ff_profile) sum = ff_load_sum_with(job, loading, &column, error);
    if (!sum)
        return NULL;
    return ff_study_flame(job, sum, column, ff_settings_view(job->settings), error);
}

ff_report *ff_tabulate_stacks(const ff_study *study, GError **error)
{
    ff_top_options options = {.limit = ff_settings_rows(study->job->settings, FF_USUAL_ROWS)};
    /* A report's reader wants the functions that can be changed, and few of them. */
    if (ff_job_wants(study->job, FF_FORM_REPORT))
        options = (ff_top_options){.sort = FF_SORT_BLAME,
                                   .limit = ff_settings_rows(study->job->settings, ROWS_IN_REPORT)};
    return ff_report_top(study->shown, study->column, options, error);
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    return ff_layout_flame(study->shown, study->column, &study->findings, style, measurer, error);
}

const ff_kind ff_kind_flame = {
    .name = "flame",
    .groups =
        FF_OPTIONS_OUTPUT | FF_OPTIONS_EMBED | FF_READS_TREES | FF_DRAWS_TREES | FF_OPTIONS_ROWS,
    .forms = FF_FORM_PICTURE | FF_FORM_HTML,
    .needs = FF_HOLDS_STACKS,
    .study = study_inputs,
    .tabulate = ff_tabulate_stacks,
    .arrange = arrange,
    .explore = ff_explore_stacks,
};
