#include "cli/help.h"

#include "output/writers.h"

#define HELP_COLUMN 26

const ff_help_section ff_help_sections[] = {
    {FF_OPTIONS_RECORD, "Recording"},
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

#define ABOUT_INPUTS                                                                               \
    "An INPUT's format is found from its content: GHC's .prof, .hp and eventlog;\n"                \
    "perf, bpftrace, DTrace, callgrind and massif; pprof; JFR; cProfile; V8's CPU\n"               \
    "and heap profiles; Chrome traces; Firefox and samply; speedscope; folded\n"                   \
    "stacks; or a picture made with --embed. Gzip is fine, and - is standard input.\n"

#define ABOUT_PATTERNS "An RE is a function's or module's name, or else a PCRE on Module.name.\n"

const char ff_help_about[] = ABOUT_INPUTS ABOUT_PATTERNS;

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

static void print_overview(ff_output *output)
{
    ff_output_text(output, "Usage: flamefold [COMMAND] INPUT... [OPTION]...\n\n"
                           "Commands; the first is the default:\n");
    for (const ff_command *command = ff_commands(); command->name; command++)
        ff_output_printf(output, "  %-10s%s\n", command->name, command->usage.summary);
    ff_output_text(output, "\nExamples:\n"
                           "  flamefold record -o flame.png -- python3 app.py\n"
                           "  flamefold prog.prof -o prog.svg     (or .png, .pdf or .html)\n"
                           "  flamefold top prog.prof\n"
                           "  flamefold diff old.prof new.prof -o change.png\n"
                           "\n" ABOUT_INPUTS "\n"
                           "`flamefold COMMAND --help` lists the options; try `flamefold render "
                           "--help`.\n");
}

static void print_command(const ff_command *command, ff_output *output)
{
    ff_output_printf(output, "Usage: flamefold %s %s [OPTION]...\n\n%c%s.\n\nExamples:\n",
                     command->name, command->usage.arguments,
                     g_ascii_toupper(command->usage.summary[0]), command->usage.summary + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(command->usage.examples) && command->usage.examples[i]; i++)
        ff_output_printf(output, "  %s\n", command->usage.examples[i]);
    print_options(command, output);
    ff_output_text(output, "\n");
    if (ff_command_takes(command, ff_option_find("focus")))
        ff_output_text(output, ABOUT_PATTERNS);
    ff_output_printf(output, "Exit status: %s\n", ff_help_exit_status);
}

void ff_help_print(const ff_command *command, bool overview, ff_output *output)
{
    if (overview)
        print_overview(output);
    else
        print_command(command, output);
}
