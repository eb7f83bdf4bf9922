#include "job/load.h"
#include "job/present.h"

/* A picture is of no use on a terminal, so it goes to PROFILE.METRIC.svg in the current folder. */
static void divert_from_terminal(const ff_job *job, ff_target *target, const ff_metric *metric)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *input = g_path_get_basename(nameless ? "profile" : job->inputs[0]);
    g_autofree char *part = ff_file_name_part(metric->name);
    g_free(target->path);
    target->path = g_strconcat(input, ".", part, target->kind->extensions[0], NULL);
}

bool ff_job_render(ff_job *job, GError **error)
{
    g_autoptr(ff_targets) targets = ff_targets_plan(job, FF_PICTURE | FF_PAGE, FF_PICTURE, error);
    if (!targets)
        return false;
    int column;
    g_autoptr(ff_profile) profile =
        ff_load_shown(job, !ff_targets_want(targets, FF_PAGE), &column, error);
    g_auto(ff_presentation) made = {0};
    if (!profile || !ff_present(&made, job, targets, profile, column, job->inputs, error))
        return false;
    ff_target *first = &g_array_index(targets, ff_target, 0);
    bool diverted = !job->settings->outputs && job->listener.terminal.columns;
    if (diverted)
        divert_from_terminal(job, first, &profile->columns[column].metric);
    if (!ff_targets_write(targets, job, &(ff_result){.scene = made.scene, .page = made.page},
                          error))
        return false;
    if (diverted)
        ff_job_say(job, FF_SAY_WROTE, first->path);
    return true;
}
