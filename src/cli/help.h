#ifndef FF_CLI_HELP_H
#define FF_CLI_HELP_H

#include "command/commands.h"

typedef struct {
    unsigned groups;
    const char *title;
} ff_help_section;

/* The headings under which options are listed. A row with no title ends it. */
extern const ff_help_section ff_help_sections[];

/* What an INPUT and an RE are. */
extern const char ff_help_about[];
extern const char ff_help_exit_status[];

/* "-o, --output FILE" */
char *ff_help_spelling(const ff_option *option);

/* The options of `command`; or, with `overview`, one screen that lists the commands instead. */
void ff_help_print(const ff_command *command, bool overview, ff_output *output);

#endif
