#include "job/load.h"
#include "job/targets.h"
#include "layout/flame.h"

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
    g_autoptr(ff_targets) targets = ff_targets_plan(job, FF_PICTURE, FF_PICTURE, error);
    int column;
    g_autoptr(ff_profile) profile = targets ? ff_load_shown(job, true, &column, error) : NULL;
    ff_measurer *measurer = profile ? ff_job_measurer(job, error) : NULL;
    if (!measurer)
        return false;
    g_autoptr(ff_scene) scene =
        ff_layout_flame(profile, column, &job->settings->style, measurer, error);
    ff_target *first = &g_array_index(targets, ff_target, 0);
    bool diverted = !job->settings->outputs && job->listener.terminal.columns;
    if (diverted)
        divert_from_terminal(job, first, &profile->columns[column].metric);
    if (!scene || !ff_targets_write(targets, job, &(ff_result){.scene = scene}, error))
        return false;
    if (diverted)
        ff_job_say(job, FF_SAY_WROTE, first->path);
    return true;
}
