#include "report/info.h"
#include "command/work.h"
#include "job/load.h"
#include "kind/heap/study.h"
#include "report/eventlog.h"

/* Unlike the other commands, this one has something to say of a profile with no weight. */
static ff_report *describe_profile(const ff_job *job, ff_profile *profile, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_view view = ff_settings_view(settings);
    ff_settle_default_metric(profile, &view);
    int column = settings->metric ? ff_choose_metric(profile, settings->metric, &view, error)
                                  : profile->default_column;
    if (column < 0)
        return NULL;
    g_autoptr(ff_profile) shown = ff_view_apply(profile, column, &view, error);
    if (!shown)
        return NULL;
    ff_job_warn(job, shown->notices);
    return ff_report_info(shown, column);
}

/* `profile` is NULL if the log has no samples. */
static ff_report *describe_eventlog(const ff_job *job, ff_input *input, ff_profile *profile,
                                    GError **error)
{
    g_autoptr(ff_profile) empty = ff_profile_new();
    GError *failure = NULL;
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, empty->notices, &failure);
    g_autoptr(ff_outline) outline = NULL;
    if (log)
        outline = ff_outline_read(log, NULL, &failure);
    if (!ff_input_finish(input, failure, empty->notices, job->settings->import.strict, error) ||
        !outline)
        return NULL;
    ff_run_copy(&empty->run, &outline->run);
    if (!profile)
        ff_job_warn(job, empty->notices);
    ff_report *report = profile ? describe_profile(job, profile, error) : ff_report_info(empty, 0);
    if (report)
        ff_report_add_outline(report, outline);
    return report;
}

static ff_report *describe_input(const ff_job *job, ff_input *input, unsigned contents,
                                 GError **error)
{
    const ff_settings *settings = job->settings;
    bool is_log = contents & FF_HOLDS_SPANS;
    bool asks_for_census =
        (settings->metric || settings->import.at) && (contents & FF_HOLDS_CENSUSES);
    if (is_log && !(contents & FF_HOLDS_STACKS) && !asks_for_census)
        return describe_eventlog(job, input, NULL, error);
    g_autoptr(ff_profile) profile = ff_load_input(settings, input, false, error);
    if (!profile)
        return NULL;
    if (is_log)
        return describe_eventlog(job, input, profile, error);
    return describe_profile(job, profile, error);
}

bool ff_job_info(const ff_job *job, ff_result *result, GError **error)
{
    if (job->inputs[1])
        return FF_FAIL(error, FF_ERROR_USAGE, "info describes one input" FF_ADVICE "name only one");
    g_autoptr(ff_input) input = ff_job_open(job, job->inputs[0], error);
    unsigned contents;
    if (!input || !ff_contents_of(input, &job->settings->import, FF_HOLDS_ANY, &contents, error))
        return false;
    /* A log with no censuses still has the heap's size. */
    bool tells_of_heap = contents & (FF_HOLDS_CENSUSES | FF_HOLDS_SPANS);
    if (tells_of_heap && !ff_input_rewind(input, error))
        return false;
    result->report = describe_input(job, input, contents, error);
    if (!result->report)
        return false;
    if (!tells_of_heap)
        return true;
    return ff_input_rewind(input, error) && ff_heap_describe(job, input, result->report, error);
}
