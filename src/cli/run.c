#include "cli/run.h"

#include "base/text.h"
#include "cli/console.h"
#include "cli/targets.h"

/* A picture is of no use on a terminal, so it goes to PROFILE.SUBJECT.svg in the current folder. */
static void divert_from_terminal(const ff_job *job, const ff_result *result, ff_target *target)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *input = g_path_get_basename(nameless ? "profile" : job->inputs[0]);
    g_autofree char *subject = ff_text_for_file_name(result->subject);
    g_free(target->path);
    target->path = g_strconcat(input, ".", subject, target->writer->extensions[0], NULL);
}

static bool deliver(const ff_command *command, const ff_job *job, const ff_result *result,
                    ff_targets *targets, GError **error)
{
    bool diverted = command->usual == FF_FORM_PICTURE && !job->settings->outputs &&
                    ff_console_terminal().columns;
    if (diverted)
        divert_from_terminal(job, result, ff_target_at(targets, 0));
    if (!ff_targets_write(targets, job, result, error))
        return false;
    if (diverted)
        ff_console_say(FF_SAY_WROTE, ff_target_at(targets, 0)->path);
    return true;
}

bool ff_run_command(const ff_command *command, ff_job *job, bool *grew, GError **error)
{
    if (command->groups & FF_OPTIONS_BATCH)
        return ff_run_batch(job, grew, error);
    if (command->groups & FF_OPTIONS_TIMELINE)
        return ff_run_timeline(command, job, error);

    g_autoptr(ff_targets) targets = ff_targets_plan(job, command->forms, command->usual, error);
    if (!targets)
        return false;
    job->forms = ff_targets_forms(targets);
    g_auto(ff_result) result = {0};
    if (!command->work(job, &result, error))
        return false;
    *grew = result.limit_exceeded;
    bool delivered = deliver(command, job, &result, targets, error);
    for (guint i = 0; result.verdicts && i < result.verdicts->len; i++)
        ff_console_say(FF_SAY_VERDICT, result.verdicts->pdata[i]);
    return delivered;
}
