#ifndef FF_CLI_COMMANDS_H
#define FF_CLI_COMMANDS_H

#include "job/job.h"

typedef struct {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    const char *summary;
    const char *formats; /* that -o and --format take, between spaces */
    const char *examples[4];
    unsigned groups; /* of options */
    bool (*run)(ff_job *job, GError **error);
} ff_command;

/* The first is the default. A row with no name ends it. */
extern const ff_command ff_commands[];

const ff_command *ff_command_find(const char *name);

#endif
