/* The commands that draw no picture. */
#ifndef FF_COMMAND_WORK_H
#define FF_COMMAND_WORK_H

#include "job/result.h"

/* `result` starts empty, and the caller clears it whatever happens. */
typedef bool ff_work(const ff_job *job, ff_result *result, GError **error);
ff_work ff_job_fold, ff_job_top, ff_job_tree, ff_job_annotate, ff_job_info;

#endif
