#include "kind/flame_chart/study.h"

#include "blame/hot_spots.h"
#include "export/calls.h"
#include "job/explore.h"
#include "job/load.h"
#include "kind/flame/embed.h"
#include "kind/flame/study.h"
#include "kind/flame_chart/arrange.h"

typedef struct {
    ff_study base;
    ff_order order; /* only if there is to be a picture */
} chart_study;

static void clear(ff_study *study)
{
    ff_order_clear(&((chart_study *)study)->order);
}

static bool check_usage(const ff_job *job, const ff_profile *profile, GError **error)
{
    if (job->settings->embed)
        return ff_refuse_embedding("flame chart", error);
    if (profile->sequence)
        return true;
    return FF_FAIL(error, FF_ERROR_USAGE,
                   "--order time is for the flame chart of one recording" FF_ADVICE
                   "leave it out here");
}

ff_study *ff_study_flame_chart(const ff_job *job, const ff_profile *profile, int column,
                               ff_view view, GError **error)
{
    if (!check_usage(job, profile, error))
        return NULL;
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_flame_chart, job, sizeof(chart_study));
    chart_study *s = (chart_study *)study;
    view.one_metric = !ff_job_wants(job, FF_FORM_HTML | FF_FORM_TABLE | FF_FORM_REPORT);
    if (!ff_study_show(study, ff_apply_views(profile, column, &view, error), column) ||
        !ff_find_hot_spots(study->shown, column, &study->findings, error))
        return NULL;
    if (ff_job_wants(job, FF_FORM_PICTURE) &&
        !ff_order_init(&s->order, study->shown, column, error))
        return NULL;
    return g_steal_pointer(&study);
}

static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    if (job->settings->style.order != FF_ORDER_TIME && job->forms != FF_FORM_TRACE) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "a trace is a flame chart, and the picture beside it would be none" FF_ADVICE
                     "add --order time");
        return NULL;
    }
    int column;
    ff_loading loading = {.first = first, .ordered = true};
    g_autoptr(ff_profile) profile = ff_load_sum_with(job, loading, &column, error);
    if (!profile)
        return NULL;
    return ff_study_flame_chart(job, profile, column, ff_settings_view(job->settings), error);
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const chart_study *s = (const chart_study *)study;
    return ff_layout_flame_chart(study->shown, study->column, &s->order, &study->findings, style,
                                 measurer, error);
}

static bool stream(ff_study *study, ff_form form, ff_terminal terminal, ff_output *output,
                   GError **error)
{
    (void)form;
    (void)terminal;
    return ff_write_calls(study->shown, study->column, output, error);
}

const ff_kind ff_kind_flame_chart = {
    .name = "flame chart",
    .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_DRAWS_TREES | FF_OPTIONS_ROWS,
    .forms = FF_FORM_PICTURE | FF_FORM_HTML | FF_FORM_TRACE,
    .study = study_inputs,
    .clear = clear,
    .tabulate = ff_tabulate_stacks,
    .arrange = arrange,
    .explore = ff_explore_stacks,
    .stream = stream,
};
