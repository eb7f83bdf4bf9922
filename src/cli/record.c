#include "cli/record.h"

#include "cli/console.h"
#include "cli/endings.h"
#include "cli/run.h"
#include "cli/targets.h"
#include "job/load.h"
#include "record/record.h"

static bool is_for_recording(const ff_option *option)
{
    return option->group == FF_OPTIONS_RECORD;
}

static bool check_options(const ff_command *next, const ff_settings *settings, GError **error)
{
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (!is_for_recording(option) && !ff_command_takes(next, option))
            return FF_FAIL(error, FF_ERROR_USAGE, "--%s %s --against", option->name,
                           settings->against ? "does not go with" : "needs");
    }
    return ff_check_gate(settings, error);
}

/* A recording may take long, so what can be refused is refused first. */
static bool check_usage(const ff_command *next, const ff_job *job, GError **error)
{
    if (strcmp(job->inputs[0], "-") == 0)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "name the command to record" FF_ADVICE
                       "as in `flamefold record -o flame.png -- node app.js`");
    if (!check_options(next, job->settings, error))
        return false;
    g_autoptr(ff_targets) targets = ff_targets_plan(job, next->forms, next->usual, error);
    return targets != NULL;
}

/* A page quotes the options that it was made with, and --against holds a program's arguments. */
static GStrv without_recording(char *const *given)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; given && *given; given += 2) {
        if (is_for_recording(ff_option_find(given[0])))
            continue;
        g_strv_builder_add(kept, given[0]);
        g_strv_builder_add(kept, given[1]);
    }
    return g_strv_builder_end(kept);
}

/* Standard output is the program's, so a picture goes there only on request. */
static bool show(const ff_command *next, const ff_job *asked, GStrv profiles, bool *grew,
                 GError **error)
{
    ff_settings settings = *asked->settings; /* borrows */
    g_auto(GStrv) given = without_recording(settings.given);
    settings.given = given;
    settings.paired = settings.against != NULL;
    /* Beside the profile, or beside the folder of runs. */
    g_autofree char *picture =
        g_strdup_printf("%.*s.svg", (int)strcspn(profiles[0], "/"), profiles[0]);
    char *usual_outputs[] = {picture, NULL};
    bool is_unnamed = !settings.against && !settings.outputs && !settings.format;
    if (is_unnamed)
        settings.outputs = usual_outputs;

    ff_job job = *asked;
    job.settings = &settings;
    job.inputs = profiles;
    job.listener = ff_console_listener(settings.quiet); /* whose patience starts again */
    if (!ff_run_command(next, &job, grew, error))
        return false;
    g_autofree char *note = g_strconcat("the picture is in ", picture, NULL);
    if (is_unnamed)
        ff_console_say(FF_SAY_WARNING, note);
    return true;
}

bool ff_run_record(const ff_job *job, bool *grew, GError **error)
{
    const ff_command *next = ff_command_find(job->settings->against ? "diff" : "render");
    if (!check_usage(next, job, error))
        return false;
    g_auto(ff_recording) recording = {0};
    ff_divert_signals(ff_record_take_signal);
    bool was_recorded = ff_record(job, &recording, error);
    ff_divert_signals(NULL);
    if (!was_recorded)
        return false;
    if (show(next, job, recording.kept, grew, error))
        return !recording.failure || ff_fail_with(error, recording.failure);
    if (recording.failure)
        ff_console_say(FF_SAY_ERROR, recording.failure->message);
    return false;
}
