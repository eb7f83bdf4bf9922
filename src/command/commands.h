#ifndef FF_COMMAND_COMMANDS_H
#define FF_COMMAND_COMMANDS_H

#include "job/job.h"

typedef struct {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    const char *summary;
    unsigned forms; /* that its result can take */
    ff_form usual;  /* the one that it prints */
    const char *examples[4];
    unsigned groups;     /* of options */
    bool yields_to_file; /* with no input after it, its name is that of a file, if there is one */
    ff_work *work;       /* NULL for `batch`, which has no one result */
} ff_command;

/* The first is the default. A row with no name ends it. */
extern const ff_command ff_commands[];

const ff_command *ff_command_find(const char *name);

bool ff_command_takes(const ff_command *command, const ff_option *option);

/* Does the command's work, and writes its result in one format: the usual one for NULL. */
bool ff_command_write(const ff_command *command, ff_job *job, const char *format, ff_output *output,
                      GError **error);

#endif
