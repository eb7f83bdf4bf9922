/* Works through a batch, on several threads. */
#ifndef FF_BATCH_RUN_H
#define FF_BATCH_RUN_H

#include "batch/client.h"

/* An input that goes wrong is no failure here: its item records it. */
ff_batch *ff_batch_run(ff_job *job, const ff_batch_client *client, GError **error);

#endif
