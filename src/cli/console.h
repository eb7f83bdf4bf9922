/* All that the program says: messages and progress on standard error. */
#ifndef FF_CLI_CONSOLE_H
#define FF_CLI_CONSOLE_H

#include "job/job.h"

/* A listener for this process's streams. With `quiet`, warnings and progress are dropped. */
ff_listener ff_console_listener(bool quiet);

void ff_console_say(ff_say_kind kind, const char *text);

/* Takes any progress line off the screen. */
void ff_console_settle(void);

#endif
