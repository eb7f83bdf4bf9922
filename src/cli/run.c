#include "cli/run.h"

#include "base/text.h"
#include "cli/batch.h"
#include "cli/console.h"
#include "cli/delivery.h"
#include "cli/targets.h"

static ff_form text_form(const ff_timeline_options *options, const char *path)
{
    if (g_str_has_suffix(path, ".totals.txt"))
        return FF_FORM_TOTALS_TEXT;
    bool timed = g_str_has_suffix(path, ".timed.txt") || strcmp(path, "timed.txt") == 0 ||
                 (options->timed_text && !options->totals);
    return timed ? FF_FORM_TIMED_TEXT : FF_FORM_TOTALS_TEXT;
}

static void add_usual(ff_targets *targets, const ff_job *job, const char *ending, ff_form form)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *stem = g_path_get_basename(nameless ? "eventlog" : job->inputs[0]);
    if (g_str_has_suffix(stem, ".gz"))
        stem[ff_stem_length(stem)] = '\0';
    stem[ff_stem_length(stem)] = '\0';
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    ff_targets_add(targets, path, ff_writer_usual(form))->is_unnamed = true;
}

/* As ff_targets_plan(), with ghc-events-analyze's flags and file names for its three reports. */
static ff_targets *timeline_targets(const ff_job *job, unsigned forms, GError **error)
{
    const ff_timeline_options *options = &job->settings->timeline;
    bool named = job->settings->outputs || job->settings->format;
    ff_targets *targets =
        named ? ff_targets_plan(job, forms, FF_FORM_PICTURE, error) : ff_targets_new();
    if (!targets)
        return NULL;
    for (guint i = 0; i < targets->len; i++) {
        ff_target *target = ff_target_at(targets, i);
        if (strcmp(target->writer->name, "text") == 0)
            target->writer = ff_writer_usual(text_form(options, target->path));
    }
    unsigned placed = ff_targets_forms(targets);
    bool all = !named && !options->totals && !options->timed && !options->timed_text;
    if ((all || options->totals) &&
        !(placed & (FF_FORM_TOTALS_TEXT | FF_FORM_TABLE | FF_FORM_REPORT)))
        add_usual(targets, job, ".totals.txt", FF_FORM_TOTALS_TEXT);
    if ((all || options->timed) && !(placed & FF_FORM_PICTURE))
        add_usual(targets, job, ".timed.svg", FF_FORM_PICTURE);
    if ((all || options->timed_text) && !(placed & FF_FORM_TIMED_TEXT))
        add_usual(targets, job, ".timed.txt", FF_FORM_TIMED_TEXT);
    /* Scripts read the names that a bare `timeline` prints, so only a terminal gets more. */
    if (all && ff_console_terminal().columns && !job->settings->import.window)
        ff_targets_add(targets, "-", ff_writer_usual(FF_FORM_SUMMARY))->is_unnamed = true;
    return targets;
}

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
        return timeline_targets(job, command->forms, error);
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
