/* The commands: `render`, one for each kind of picture that has a usage, and those that answer in
 * text. */
#ifndef FF_COMMAND_COMMANDS_H
#define FF_COMMAND_COMMANDS_H

#include "command/work.h"

typedef struct {
    const char *name;
    ff_usage usage;
    unsigned forms;  /* that its result can take */
    ff_form usual;   /* the one that it prints */
    unsigned groups; /* of options */
    /* It has one of these, unless it has no one result, as `batch` has not. */
    const ff_kind *kind;
    ff_work *work;
} ff_command;

/* The first is the default. A row with no name ends it. */
const ff_command *ff_commands(void);

const ff_command *ff_command_find(const char *name);

bool ff_command_takes(const ff_command *command, const ff_option *option);

static inline bool ff_command_has_result(const ff_command *command)
{
    return command->kind || command->work;
}

/* Does the command's work, short of ff_present(). As an ff_work. */
bool ff_command_start(const ff_command *command, const ff_job *job, ff_result *result,
                      GError **error);

/* Does all of it, and writes the result in one format: the usual one for NULL. */
bool ff_command_write(const ff_command *command, const ff_job *asked, const char *format,
                      ff_output *output, GError **error);

#endif
