/* The command that runs if none is named. */
#include "job/flame_chart.h"
#include "job/load.h"
#include "job/present.h"

static bool draw_stacks(ff_job *job, ff_result *result, GError **error)
{
    bool one_metric = !ff_job_wants(job, FF_FORM_HTML);
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, one_metric, &column, error);
    if (!shown)
        return false;
    result->subject = g_strdup(shown->columns[column].metric.name);
    if (job->settings->style.order == FF_ORDER_TIME)
        return ff_present_flame_chart(job, shown, column, result, error);
    return ff_present(job, shown, column, result, error);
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
    bool drawn = draw_stacks(job, result, error);
    job->settings = given;
    return drawn;
}
