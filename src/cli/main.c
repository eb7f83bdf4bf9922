#include "base/json_memory.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/endings.h"
#include "cli/help.h"
#include "cli/record.h"
#include "cli/run.h"
#include "timeline/script.h"

#include <unistd.h>

static void describe_scripts(ff_output *output)
{
    ff_output_printf(output, "%s\nThe default --script-totals is\n\n%s", ff_script_grammar,
                     ff_default_totals_script);
    ff_output_printf(output, "\nThe default --script-timed is\n\n%s", ff_default_timed_script);
}

static bool print_about(const ff_arguments *arguments, GError **error)
{
    g_autoptr(ff_output) output = ff_output_open("-", error);
    if (!output)
        return false;
    if (arguments->version)
        ff_output_text(output, PACKAGE_STRING "\n");
    else if (arguments->settings.timeline.help_script && !arguments->help)
        describe_scripts(output);
    else
        ff_help_print(arguments->command, !arguments->command_named, output);
    return ff_output_commit(output, error);
}

/* A first word that is no file may be a misspelt command. */
static bool check_first_word(const ff_arguments *arguments, GError **error)
{
    const char *word = arguments->inputs && !arguments->command_named ? arguments->inputs[0] : "-";
    if (strpbrk(word, "./-") || g_file_test(word, G_FILE_TEST_EXISTS))
        return true;
    if (strcmp(word, "help") == 0)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "there is no command `help`" FF_ADVICE
                       "use `flamefold --help` or `flamefold COMMAND --help`");
    if (ff_command_find(word))
        return FF_FAIL(error, FF_ERROR_USAGE, "the command must come first: flamefold %s ...",
                       word);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const ff_command *command = ff_commands(); command->name; command++)
        g_ptr_array_add(names, (char *)command->name);
    g_autofree char *nearest = ff_text_nearest(word, (const char *const *)names->pdata, names->len);
    return !nearest || strlen(word) < 3 ||
           FF_FAIL(error, FF_ERROR_USAGE,
                   "%s is neither a command nor a file" FF_ADVICE "did you mean %s?", word,
                   nearest);
}

static bool run(char **words, bool *grew, GError **error)
{
    g_auto(ff_arguments) arguments = {0};
    if (!ff_arguments_parse(&arguments, words, error))
        return false;
    bool nothing_to_read = !arguments.inputs && isatty(STDIN_FILENO);
    if (arguments.help || arguments.version || arguments.settings.timeline.help_script ||
        nothing_to_read)
        return print_about(&arguments, error);
    arguments.settings.import.run_programs = true;
    g_autoptr(ff_typesetter) typesetter = NULL;
    ff_job job = {
        .settings = &arguments.settings,
        .inputs = arguments.inputs ? arguments.inputs : (char *[]){"-", NULL},
        .listener = ff_console_listener(arguments.settings.quiet),
        .typesetter = &typesetter,
    };
    if (!check_first_word(&arguments, error))
        return false;
    if (arguments.command->groups & FF_OPTIONS_RECORD)
        return ff_run_record(&job, grew, error);
    return ff_run_command(arguments.command, &job, grew, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    bool grew = false;
    ff_prepare_for_sudden_endings();
    ff_json_memory_watch();
    bool done = run(argv + (argc > 0), &grew, &error);
    ff_console_settle();
    if (done)
        return grew ? FF_STATUS_GREW : FF_STATUS_DONE;
    /* `flamefold fold x | head` is no fault worth a message, and hides no gate's verdict. */
    if (g_error_matches(error, FF_ERROR, FF_ERROR_CLOSED_PIPE))
        return grew ? FF_STATUS_GREW : FF_STATUS_FAILED;
    g_autofree char *text = ff_error_text(error);
    ff_console_say(FF_SAY_ERROR, text);
    bool misused =
        error->domain == G_OPTION_ERROR || g_error_matches(error, FF_ERROR, FF_ERROR_USAGE);
    return misused ? FF_STATUS_USAGE : FF_STATUS_FAILED;
}
