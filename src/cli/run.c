#include "cli/run.h"

#include "base/text.h"
#include "cli/batch.h"
#include "cli/console.h"
#include "cli/delivery.h"
#include "cli/timeline_targets.h"

/* A picture is of no use on a terminal, so it goes to PROFILE.SUBJECT.svg in the current folder. */
static void divert_from_terminal(const ff_job *job, const ff_result *result, ff_target *target)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *input = g_path_get_basename(nameless ? "profile" : job->inputs[0]);
    g_autofree char *subject = ff_text_for_file_name(result->study->subject);
    g_free(target->path);
    target->path = g_strconcat(input, ".", subject, target->writer->extensions[0], NULL);
    target->is_unnamed = true;
}

static ff_targets *plan_targets(const ff_command *command, const ff_job *job, GError **error)
{
    if (command->groups & FF_OPTIONS_TIMELINE)
        return ff_timeline_targets(job, command->forms, error);
    return ff_targets_plan(job, command->forms, command->usual, error);
}

bool ff_run_command(const ff_command *command, const ff_job *asked, bool *grew, GError **error)
{
    if (command->groups & FF_OPTIONS_BATCH)
        return ff_run_batch(asked, grew, error);
    g_autoptr(ff_targets) targets = plan_targets(command, asked, error);
    if (!targets)
        return false;
    ff_job job = *asked;
    job.command = command->name;
    job.forms = ff_targets_forms(targets);
    g_auto(ff_result) result = {0};
    if (!ff_command_start(command, &job, &result, error))
        return false;
    if (command->usual == FF_FORM_PICTURE && !job.settings->outputs &&
        ff_console_terminal().columns)
        divert_from_terminal(&job, &result, ff_target_at(targets, 0));

    bool delivered = ff_deliver(targets, &job, &result, error);
    const ff_study *study = result.study;
    *grew = study && study->limit_exceeded;
    for (guint i = 0; study && i < study->verdicts->len; i++)
        ff_console_say(FF_SAY_VERDICT, study->verdicts->pdata[i]);
    return delivered;
}
