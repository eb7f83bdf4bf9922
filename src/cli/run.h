/* Runs a command, and delivers what it made to files and to the console. */
#ifndef FF_CLI_RUN_H
#define FF_CLI_RUN_H

#include "command/commands.h"

/* `grew` is set if a gate tripped, whether or not the command failed as well. */
bool ff_run_command(const ff_command *command, const ff_job *asked, bool *grew, GError **error);

#endif
