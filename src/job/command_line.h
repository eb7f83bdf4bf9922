/* Commands that a reader can paste into a shell. */
#ifndef FF_JOB_COMMAND_LINE_H
#define FF_JOB_COMMAND_LINE_H

#include "job/job.h"

/* Appends a blank and the word, in quotes if it needs them. */
void ff_append_shell_word(GString *command, const char *word);

/* The word for a file: the shortest ending that tells it from `others`, which may be NULL. */
char *ff_public_file(const char *path, char *const *others);

/* An option's value as it may be published. FF_WITHHELD_PATTERN stands for what would tell what
 * the views removed. */
char *ff_public_value(const ff_settings *settings, const ff_option *option, const char *value);

/* The job's command as it may be published, writing to the files in `outputs`. */
char *ff_public_command(const ff_job *job, char *const *outputs);

#endif
