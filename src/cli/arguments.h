#ifndef FF_CLI_ARGUMENTS_H
#define FF_CLI_ARGUMENTS_H

#include "command/commands.h"

typedef struct {
    const ff_command *command;
    bool command_named;
    bool help, version;
    ff_settings settings;
    GStrv inputs; /* NULL if none were named */
} ff_arguments;

/* `words` is the command line after the program's name. Clear `arguments` whatever the result. */
bool ff_arguments_parse(ff_arguments *arguments, char **words, GError **error);
void ff_arguments_clear(ff_arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_arguments, ff_arguments_clear)

#endif
