#ifndef FF_IMPORT_COMMAND_H
#define FF_IMPORT_COMMAND_H

#include "base/bytes.h"
#include "profile/run.h"

/* Takes the program and its arguments from words with spaces between, unless the run has them. */
void ff_note_command(ff_run *run, ff_bytes command);

#endif
