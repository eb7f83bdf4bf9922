#include "cli/help.h"

#include "job/writers.h"

#define HELP_COLUMN 26

const ff_help_section ff_help_sections[] = {
    {FF_OPTIONS_OUTPUT | FF_OPTIONS_EMBED, "Output"},
    {FF_OPTIONS_SOURCES, "Sources"},
    {FF_OPTIONS_BATCH, "Batch"},
    {FF_OPTIONS_CALLERS | FF_OPTIONS_ROWS | FF_OPTIONS_TOP, "Tables"},
    {FF_OPTIONS_DIFF, "Comparing"},
    {FF_OPTIONS_TIMELINE, "Timeline"},
    {FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE, "Reading"},
    {FF_OPTIONS_VIEW, "Views, in the order in which they apply"},
    {FF_OPTIONS_PICTURE | FF_OPTIONS_FLAME, "Picture"},
    {0},
};

const char ff_help_about[] =
    "An INPUT is a GHC profile (+RTS -p, -P or -pj) or eventlog, folded stacks,\n"
    "`perf script` text, pprof, a V8 .cpuprofile or speedscope JSON, gzipped or not.\n"
    "The format is found from the content. With - or no INPUT, standard input is read.\n"
    "An RE is a function's name as it stands, or else a PCRE on Module.name.\n";

const char ff_help_exit_status[] =
    "0 done, 1 bad input or failed output, 2 wrong usage, 3 grew too much.";

char *ff_help_spelling(const ff_option *option)
{
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    return g_strconcat(option->letter ? letter : "", "--", option->name, option->value ? " " : "",
                       option->value, NULL);
}

static void print_row(const char *term, const char *text, ff_output *output)
{
    if (strlen(term) + 4 > HELP_COLUMN)
        ff_output_printf(output, "  %s\n%*s%s\n", term, HELP_COLUMN, "", text);
    else
        ff_output_printf(output, "  %-*s%s\n", HELP_COLUMN - 2, term, text);
}

static void print_options(const ff_command *command, ff_output *output)
{
    for (const ff_help_section *section = ff_help_sections; section->title; section++) {
        bool titled = false;
        for (const ff_option *option = ff_option_table; option->name; option++) {
            if (!(option->group & section->groups) || !ff_command_takes(command, option))
                continue;
            if (!titled)
                ff_output_printf(output, "\n%s:\n", section->title);
            titled = true;
            g_autofree char *term = ff_help_spelling(option);
            print_row(term, option->help, output);
            if (option->offset != FF_SETTING(format))
                continue;
            g_autofree char *formats = ff_writer_names(command->forms, " ");
            ff_output_printf(output, "%*s(%s)\n", HELP_COLUMN, "", formats);
        }
    }
}

static void print_examples(const ff_command *command, size_t most, ff_output *output)
{
    for (size_t i = 0; i < most && command->examples[i]; i++)
        ff_output_printf(output, "  %s\n", command->examples[i]);
}

void ff_help_print(const ff_command *command, bool overview, ff_output *output)
{
    if (overview) {
        ff_output_text(output, "flamefold turns a profile into a picture.\n\n"
                               "Usage: flamefold [COMMAND] INPUT... [OPTION]...\n\n"
                               "Commands, each with its own --help; the first is the default:\n");
        for (const ff_command *each = ff_commands; each->name; each++)
            ff_output_printf(output, "  %-10s%s\n", each->name, each->summary);
    } else {
        ff_output_printf(output, "Usage: flamefold %s %s [OPTION]...\n\n%c%s.\n", command->name,
                         command->arguments, g_ascii_toupper(command->summary[0]),
                         command->summary + 1);
    }
    ff_output_printf(output, "\n%s\nExamples:\n", ff_help_about);
    print_examples(command, G_N_ELEMENTS(command->examples), output);
    for (const ff_command *each = ff_commands + 1; overview && each->name; each++)
        print_examples(each, 1, output);
    print_options(command, output);
    ff_output_printf(output, "\nExit status: %s\n", ff_help_exit_status);
}
