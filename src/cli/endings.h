/* How the program ends. */
#ifndef FF_CLI_ENDINGS_H
#define FF_CLI_ENDINGS_H

enum { FF_STATUS_DONE, FF_STATUS_FAILED, FF_STATUS_USAGE, FF_STATUS_GREW };

/* Sees to it that neither a signal nor a lack of memory leaves an unfinished file. Call it before
 * any thread starts. */
void ff_prepare_for_sudden_endings(void);

#endif
