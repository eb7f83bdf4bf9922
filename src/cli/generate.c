/* Run at build time: writes the manual page or a shell's completions from the command and option
 * tables, so that they cannot fall out of step.
 *
 *     generate man|bash|zsh|fish */
#include "cli/help.h"
#include "output/writers.h"

#include <stdio.h>

#define FOR_EACH_COMMAND(command)                                                                  \
    for (const ff_command *(command) = ff_commands(); (command)->name; (command)++)
#define FOR_EACH_OPTION(option, wanted)                                                            \
    for (const ff_option *(option) = ff_option_table; (option)->name; (option)++)                  \
        if (((option)->group | (option)->also) & (wanted))

/* Prints `text` with each of `specials` after a backslash. */
static void print_escaped(const char *text, const char *specials)
{
    for (; *text; text++)
        printf("%s%c", strchr(specials, *text) ? "\\" : "", *text);
}

static void print_roff(const char *before, const char *text, const char *after)
{
    printf("%s", before);
    for (; *text; text++) {
        if (*text == '\'' || *text == '`')
            printf(*text == '\'' ? "\\(aq" : "\\(ga");
        else
            printf("%s%c", *text == '-' || *text == '\\' ? "\\" : "", *text == '\\' ? 'e' : *text);
    }
    printf("%s", after);
}

static void print_man_options(const ff_help_section *section)
{
    unsigned last_group = 0;
    printf(".SS %s\n", section->title);
    FOR_EACH_OPTION (option, section->groups) {
        if ((option->group | option->also) != last_group) {
            const char *separator = ".PP\nFor ";
            FOR_EACH_COMMAND (command) {
                if (ff_command_takes(command, option)) {
                    printf("%s\\fB%s\\fR", separator, command->name);
                    separator = ", ";
                }
            }
            printf(":\n");
        }
        last_group = option->group | option->also;
        g_autofree char *spelling = ff_help_spelling(option);
        print_roff(".TP\n\\fB", spelling, "\\fR\n");
        print_roff("\\&", option->help, "\n");
    }
}

static void print_man(void)
{
    printf(".TH FLAMEFOLD 1 \"\" \"" PACKAGE_STRING "\"\n"
           ".SH NAME\nflamefold \\- turn a profile into a picture\n"
           ".SH SYNOPSIS\n.B flamefold\n[\\fICOMMAND\\fR] \\fIINPUT\\fR... [\\fIOPTION\\fR]...\n");
    print_roff(".SH DESCRIPTION\n", ff_help_about, ".SH COMMANDS\nThe first is the default.\n");
    FOR_EACH_COMMAND (command) {
        printf(".TP\n\\fB%s\\fR ", command->name);
        print_roff("", command->usage.arguments, "\n");
        print_roff("", command->usage.summary, "\n");
        g_autofree char *formats = ff_writer_names(command->forms, " ");
        if (formats[0])
            print_roff(".br\nformats: ", formats, "\n");
    }
    printf(".SH OPTIONS\n");
    for (const ff_help_section *section = ff_help_sections; section->title; section++)
        print_man_options(section);
    printf(".SH EXIT STATUS\n%s\n.SH ENVIRONMENT\n"
           ".TP\n.B NO_COLOR\nIf set, tables on a terminal have no colour.\n"
           ".TP\n.B SOURCE_DATE_EPOCH\nThe date to put in a PDF, which otherwise has none.\n"
           ".TP\n.B TMPDIR\nWhere a piped or gzipped eventlog is copied to.\n.SH EXAMPLES\n.nf\n",
           ff_help_exit_status);
    FOR_EACH_COMMAND (command)
        for (size_t i = 0; i < G_N_ELEMENTS(command->usage.examples) && command->usage.examples[i];
             i++)
            print_roff("", command->usage.examples[i], "\n");
    printf(
        ".fi\n.SH SEE ALSO\nThe manual, in share/doc/flamefold under the installation prefix.\n");
}

/* The words that the option's value may be, between spaces; NULL if it is free. */
static char *choices_of(const ff_command *command, const ff_option *option)
{
    if (option->kind == FF_VALUE_CHOICE)
        return g_strdelimit(g_strdup(option->value), "|", ' ');
    if (option->offset == FF_SETTING(metric))
        return g_strdup("time alloc entries samples");
    return option->offset == FF_SETTING(format) ? ff_writer_names(command->forms, " ") : NULL;
}

static void print_command_names(void)
{
    printf("%s", ff_commands()->name);
    for (const ff_command *command = ff_commands() + 1; command->name; command++)
        printf(" %s", command->name);
}

/* The default command comes last, as the case for any other first word. */
static void print_cases(void (*print_body)(const ff_command *command))
{
    FOR_EACH_COMMAND (command) {
        const ff_command *next = command[1].name ? command + 1 : ff_commands();
        printf("  %s)\n", next == ff_commands() ? "*" : next->name);
        print_body(next);
        printf("    ;;\n");
    }
    printf("  esac\n");
}

static void print_bash_body(const ff_command *command)
{
    printf("    flags='--help --version");
    FOR_EACH_OPTION (option, command->groups)
        printf(" --%s", option->name);
    printf("'\n    case $previous in\n");
    FOR_EACH_OPTION (option, command->groups) {
        g_autofree char *choices = choices_of(command, option);
        if (choices)
            printf("    --%s) words='%s' ;;\n", option->name, choices);
    }
    printf("    esac\n");
}

static void print_bash(void)
{
    printf("# bash completion for flamefold\n_flamefold() {\n"
           "  local current=$2 previous=$3 flags words=\n  case ${COMP_WORDS[1]} in\n");
    print_cases(print_bash_body);
    printf("  [[ $COMP_CWORD -eq 1 && -n $current ]] && words='");
    print_command_names();
    printf("'\n  [[ $current == -* ]] && words=$flags\n"
           "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\"\n"
           "    [[ $COMP_CWORD -eq 1 ]] && compgen -f -- \"$current\")\n}\n"
           "complete -o default -o filenames -F _flamefold flamefold\n");
}

static void print_zsh_flag(const ff_command *command, const ff_option *option, const char *flag)
{
    g_autofree char *choices = choices_of(command, option);
    printf(" \\\n      \"%s%s[", option->kind == FF_VALUE_TEXTS ? "*" : "", flag);
    print_escaped(option->help, "[]\"`$");
    if (choices)
        printf("]:value:(%s)\"", choices);
    else
        printf("]%s\"", !option->value ? "" : option->is_path ? ":file:_files" : ":value: ");
}

static void print_zsh_body(const ff_command *command)
{
    printf("    _arguments '--help[show the options]' '--version[show the version]' \\\n"
           "      '1: :_flamefold_first' '*:input:_files'");
    FOR_EACH_OPTION (option, command->groups) {
        g_autofree char *flag = g_strconcat("--", option->name, option->value ? "=" : "", NULL);
        print_zsh_flag(command, option, flag);
        if (option->letter)
            print_zsh_flag(command, option, (char[]){'-', option->letter, '\0'});
    }
    printf("\n");
}

static void print_zsh(void)
{
    printf("#compdef flamefold\n_flamefold_first() {\n  _alternative 'commands:command:(");
    print_command_names();
    printf(")' 'files:input:_files'\n}\n\n  case $words[2] in\n");
    print_cases(print_zsh_body);
}

static void print_fish_description(const char *text)
{
    printf(" -d '");
    print_escaped(text, "'\\");
    printf("'\n");
}

static void print_fish_option(const ff_command *command, const ff_option *option)
{
    g_autofree char *choices = choices_of(command, option);
    printf("complete -c flamefold -n 'test (__flamefold_command) = %s' -l %s", command->name,
           option->name);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (option->value)
        printf(option->is_path ? " -r" : " -x");
    if (choices)
        printf(" -a '%s'", choices);
    print_fish_description(option->help);
}

static void print_fish(void)
{
    printf("# fish completion for flamefold\nfunction __flamefold_command\n"
           "  set -l words (commandline -opc)\n  if contains -- \"$words[2]\" ");
    print_command_names();
    printf("\n    echo $words[2]\n  else\n    echo %s\n  end\nend\n"
           "complete -c flamefold -l help -s h -d 'show the options'\n"
           "complete -c flamefold -l version -d 'show the version'\n",
           ff_commands()->name);
    FOR_EACH_COMMAND (command) {
        printf("complete -c flamefold -n 'test (count (commandline -opc)) = 1' -a %s",
               command->name);
        print_fish_description(command->usage.summary);
        FOR_EACH_OPTION (option, command->groups)
            print_fish_option(command, option);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } products[] = {
        {"man", print_man}, {"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(products); i++) {
        if (strcmp(argv[1], products[i].name) == 0) {
            products[i].print();
            return fflush(stdout) != 0 || ferror(stdout);
        }
    }
    return 2;
}
