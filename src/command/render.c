/* The command that runs if none is named. */
#include "command/render.h"

#include "job/load.h"
#include "kind/flame/embed.h"
#include "kind/flame/present.h"
#include "kind/heap/study.h"
#include "kind/timeline/study.h"

bool ff_draw_stacks(ff_job *job, const ff_profile *profile, int column, ff_view view,
                    ff_result *result, GError **error)
{
    result->subject = g_strdup(profile->columns[column].metric.name);
    if (job->settings->embed)
        return ff_present_embedded(job, profile, column, view, result, error);
    view.one_metric = !ff_job_wants(job, FF_FORM_HTML);
    g_autoptr(ff_profile) shown = ff_apply_views(profile, column, &view, error);
    if (!shown)
        return false;
    return ff_present(job, shown, column, result, error);
}

static bool draw_sum(ff_job *job, ff_result *result, GError **error)
{
    int column;
    g_autoptr(ff_profile) sum = ff_load_sum(job, &column, error);
    if (!sum)
        return false;
    return ff_draw_stacks(job, sum, column, ff_settings_view(job->settings), result, error);
}

/* Whether every option that was given means something in the picture of a command that takes
 * `groups`. If one does not, the user is after stacks. */
static bool options_suit(const ff_settings *settings, unsigned groups)
{
    groups |= FF_OPTIONS_OUTPUT | FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PICTURE |
              FF_OPTIONS_LIBRARY;
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (!((option->group | option->also) & groups))
            return false;
    }
    return settings->style.order != FF_ORDER_TIME;
}

static bool draw_heap(ff_job *job, ff_input *input, ff_result *result, GError **error)
{
    g_autoptr(ff_notices) notices = ff_notices_new();
    if (!ff_heap_default_result(job, input, notices, result, error))
        return false;
    ff_job_warn(job, notices);
    return true;
}

static bool draw_timeline(ff_job *job, ff_input *input, ff_result *result, GError **error)
{
    g_autoptr(ff_notices) notices = ff_notices_new();
    result->scene = ff_timeline_default_picture(job, input, notices, error);
    if (!result->scene)
        return false;
    result->subject = g_strdup("timeline");
    result->report = ff_report_new(notices, 0);
    ff_job_warn(job, notices);
    return true;
}

/* `no_samples` is the error to give if the options rule out the log's other pictures. */
static bool draw_log(ff_job *job, ff_input *input, const GError *no_samples, ff_result *result,
                     GError **error)
{
    if (!options_suit(job->settings, FF_OPTIONS_HEAP))
        return ff_fail_with(error, no_samples);
    g_autoptr(GError) no_heap = NULL;
    if (draw_heap(job, input, result, &no_heap))
        return true;
    if (no_heap->code != FF_ERROR_NO_SAMPLES)
        return ff_fail_with(error, no_heap);
    if (!options_suit(job->settings, 0) || job->settings->import.window)
        return ff_fail_with(error, no_samples);
    ff_result_clear(result);
    return draw_timeline(job, input, result, error);
}

/* A flame graph if the file has stacks of time, else its heap, else its timeline. */
static bool draw_most_useful(ff_job *job, ff_result *result, GError **error)
{
    g_autoptr(ff_input) input = ff_job_open(job, job->inputs[0], error);
    if (!input)
        return false;
    if (ff_is_heap_profile(job, input) && options_suit(job->settings, FF_OPTIONS_HEAP))
        return draw_heap(job, input, result, error);
    g_autoptr(GError) problem = NULL;
    g_autoptr(ff_profile) profile = ff_load_input(job->settings, input, false, &problem);
    if (!profile && problem->code == FF_ERROR_NO_SAMPLES)
        return draw_log(job, input, problem, result, error);
    if (!profile)
        return ff_fail_with(error, problem);
    g_clear_pointer(&input, ff_input_free);
    int column = ff_column_asked(job, profile, error);
    if (column < 0)
        return false;
    return ff_draw_stacks(job, profile, column, ff_settings_view(job->settings), result, error);
}

bool ff_job_render(ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *given = job->settings;
    ff_settings implied = *given;
    if (job->forms == FF_FORM_TRACE)
        implied.style.order = FF_ORDER_TIME;
    bool is_chart = implied.style.order == FF_ORDER_TIME;
    if (ff_job_wants(job, FF_FORM_TRACE) && !is_chart)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "a trace is a flame chart, and the picture beside it would be none" FF_ADVICE
                       "add --order time");
    implied.import.may_compare = !job->inputs[1] && !is_chart;

    job->settings = &implied;
    bool drawn =
        job->inputs[1] ? draw_sum(job, result, error) : draw_most_useful(job, result, error);
    job->settings = given;
    return drawn;
}
