/* A process to start, with no shell, and with this one's streams. */
#ifndef FF_RECORD_LAUNCH_H
#define FF_RECORD_LAUNCH_H

#include "base/error.h"

typedef struct {
    GPtrArray *words;
    GStrv variables;     /* NAME=VALUE, for those that differ from this process's */
    int input;           /* a descriptor for its standard input, or -1 for this process's */
    GString *transcript; /* NULL, or it gets a copy of the standard output */
} ff_launch;

ff_launch ff_launch_of(char *const *variables);
void ff_launch_clear(ff_launch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_launch, ff_launch_clear)

/* Each adds to the command line: one word, or a list that ends in NULL. */
void ff_launch_add(ff_launch *launch, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ff_launch_add_all(ff_launch *launch, char *const *words);

/* Puts `value` in front of what the variable holds already. */
void ff_launch_prepend(ff_launch *launch, const char *name, const char *value,
                       const char *separator);

/* As one would type it. */
char *ff_launch_text(const ff_launch *launch);

/* Waits for its end, and gives the status as waitpid() does. One runs at a time. */
bool ff_launch_run(const ff_launch *launch, int *status, GError **error);

/* For any thread: passes a signal on to the process that is running, if there is one. The sender
 * may have sent it to both, and a second one often means "stop at once", so this first gives the
 * process a moment to end. */
void ff_launch_pass_on(int signal);

#endif
