/* Works through a batch, on several threads. */
#ifndef FF_BATCH_RUN_H
#define FF_BATCH_RUN_H

#include "batch/batch.h"
#include "job/job.h"

/* Told of each item when it is finished, on the caller's own thread. */
typedef struct {
    void (*finished)(void *data, const ff_item *item, size_t done, size_t count);
    void *data;
} ff_batch_listener;

/* Fills the job's --out-dir. An input that goes wrong is no failure here: its item records it. */
ff_batch *ff_batch_run(const ff_job *job, ff_batch_listener listener, GError **error);

#endif
