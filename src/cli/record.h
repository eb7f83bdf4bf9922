/* The record command: records, and then goes on as `render` or `diff`. */
#ifndef FF_CLI_RECORD_H
#define FF_CLI_RECORD_H

#include "job/job.h"

/* As ff_run_command(). */
bool ff_run_record(const ff_job *job, bool *grew, GError **error);

#endif
