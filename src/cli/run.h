/* Runs a command, and delivers what it made to files and to the console. */
#ifndef FF_CLI_RUN_H
#define FF_CLI_RUN_H

#include "command/commands.h"

/* `grew` is set if a gate tripped, whether or not the command failed as well. */
bool ff_run_command(const ff_command *command, ff_job *job, bool *grew, GError **error);

/* The commands that make many results. */
bool ff_run_timeline(const ff_command *command, ff_job *job, GError **error);
bool ff_run_batch(ff_job *job, bool *grew, GError **error);

#endif
