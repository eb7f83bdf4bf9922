/* How the program ends. */
#ifndef FF_CLI_ENDINGS_H
#define FF_CLI_ENDINGS_H

#include <stdbool.h>

enum { FF_STATUS_DONE, FF_STATUS_FAILED, FF_STATUS_USAGE, FF_STATUS_GREW };

/* Sees to it that neither a signal nor a lack of memory leaves an unfinished file. Call it before
 * any thread starts. */
void ff_prepare_for_sudden_endings(void);

/* It runs on a thread of its own. */
typedef void ff_signal_taker(int signal, bool is_from_terminal);

/* Until this is called with NULL, the signals that would end the program go to `taker`. */
void ff_divert_signals(ff_signal_taker *taker);

#endif
