/* Runs a command under its profiler, once or in turn with another, and keeps the profiles. */
#ifndef FF_RECORD_RECORD_H
#define FF_RECORD_RECORD_H

#include "job/job.h"

typedef struct {
    GStrv kept;      /* the profiles; with --against, the two folders of them */
    GError *failure; /* of the program, if it did not end well; or NULL */
} ff_recording;

void ff_recording_clear(ff_recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_recording, ff_recording_clear)

/* The job's inputs are the command's words, and its listener hears what is run and kept. False if
 * there is nothing to draw, or to compare. `recording` starts zeroed. */
bool ff_record(const ff_job *job, ff_recording *recording, GError **error);

/* For the thread that takes this process's signals meanwhile: ends the recording after the run at
 * hand. A terminal sends its signals to the program too; others are passed on to it. */
void ff_record_take_signal(int signal, bool is_from_terminal);

#endif
