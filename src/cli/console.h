/* All that the program says: messages and progress on standard error. */
#ifndef FF_CLI_CONSOLE_H
#define FF_CLI_CONSOLE_H

#include "job/job.h"
#include "report/report.h"

typedef enum {
    FF_SAY_WARNING,
    FF_SAY_ERROR,
    FF_SAY_VERDICT, /* of a gate */
    FF_SAY_WROTE,   /* the name of a file that the user did not choose; on standard output */
} ff_say_kind;

/* A listener for this process's streams. With `quiet`, warnings and progress are dropped. */
ff_listener ff_console_listener(bool quiet);

void ff_console_say(ff_say_kind kind, const char *text);

/* Shows how far a batch has come. */
void ff_console_count(size_t done, size_t count, const char *name);

/* Standard output's. */
ff_terminal ff_console_terminal(void);

/* Takes any progress line off the screen. */
void ff_console_settle(void);

#endif
