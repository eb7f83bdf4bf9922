/* The work on one input of a batch. Several tasks may run at once. */
#ifndef FF_BATCH_TASK_H
#define FF_BATCH_TASK_H

#include "batch/picture.h"

/* Says nothing and cannot fail: the item records how it went. */
void ff_task_run(const ff_task *task);

#endif
