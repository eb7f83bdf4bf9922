/* The batch command: its options, and what the console says. */
#ifndef FF_CLI_BATCH_H
#define FF_CLI_BATCH_H

#include "job/job.h"

/* As ff_run_command(). */
bool ff_run_batch(const ff_job *job, bool *grew, GError **error);

#endif
