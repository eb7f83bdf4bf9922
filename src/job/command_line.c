#include "job/command_line.h"

#include "base/redact.h"
#include "base/text.h"

void ff_append_shell_word(GString *command, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./-";
    g_autofree char *quoted = g_shell_quote(word);
    bool is_plain = word[0] && !word[strspn(word, plain)];
    g_string_append_printf(command, " %s", is_plain ? word : quoted);
}

char *ff_public_file(const char *path, char *const *others)
{
    g_autofree char *name = ff_path_shortest_ending(path, others);
    /* A name that starts with a dash would pass for an option. */
    g_autofree char *word = g_strconcat(name[0] == '-' && name[1] ? "./" : "", name, NULL);
    return ff_text_line(word);
}

static bool holds_any(const char *value, char *const *patterns)
{
    for (; patterns && *patterns; patterns++)
        if (strstr(value, *patterns))
            return true;
    return false;
}

char *ff_public_value(const ff_settings *settings, const ff_option *option, const char *value)
{
    if (option->is_path)
        return ff_public_file(value, NULL);
    g_autofree char *clean = ff_text_clean(ff_bytes_of(value));
    /* A label's value is often a customer's name. */
    if (option->offset == FF_SETTING(import.labels))
        return g_strdup_printf("%.*s=" FF_WITHHELD_PATTERN, (int)strcspn(clean, "="), clean);
    if (!(option->group & (FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW)))
        return g_steal_pointer(&clean);
    bool is_pattern = option->kind == FF_VALUE_TEXTS && option->group == FF_OPTIONS_VIEW;
    if (is_pattern &&
        (holds_any(value, settings->view.hide) || holds_any(value, settings->view.exclude)))
        return g_strdup(FF_WITHHELD_PATTERN);
    char *redacted = ff_redact(ff_bytes_of(clean));
    return redacted ? redacted : g_steal_pointer(&clean);
}

static void append_file(GString *command, const char *path, char *const *others)
{
    g_autofree char *word = ff_public_file(path, others);
    ff_append_shell_word(command, word);
}

static bool changes_the_result(const ff_option *option, const char *value)
{
    if (option->group == FF_OPTIONS_OUTPUT || option->offset == FF_SETTING(quiet) ||
        option->offset == FF_SETTING(source_dir))
        return false;
    return option->value || strcmp(value, "false") != 0;
}

static void append_option(GString *command, const ff_settings *settings, const ff_option *option,
                          const char *value)
{
    g_string_append_printf(command, " --%s", option->name);
    if (!option->value)
        return;
    g_autofree char *word = ff_public_value(settings, option, value);
    ff_append_shell_word(command, word);
}

char *ff_public_command(const ff_job *job, char *const *outputs)
{
    GString *command = g_string_new("flamefold");
    /* An input with no extension could pass for a command. */
    g_autofree char *first = ff_public_file(job->inputs[0], job->inputs);
    if (strcmp(job->command, "render") != 0 || !strchr(first, '.'))
        ff_append_shell_word(command, job->command);
    for (char **input = job->inputs; *input; input++)
        append_file(command, *input, job->inputs);
    for (char **given = job->settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (changes_the_result(option, given[1]))
            append_option(command, job->settings, option, given[1]);
    }
    for (char *const *output = outputs; output && *output; output++) {
        g_string_append(command, " -o");
        append_file(command, *output, outputs);
    }
    return g_string_free(command, FALSE);
}
