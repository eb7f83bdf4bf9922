/* Works through a batch, on several threads. */
#ifndef FF_BATCH_RUN_H
#define FF_BATCH_RUN_H

#include "batch/item.h"

/* Fills a batch that is empty. An input that fails is no failure here: its item records it. */
bool ff_batch_run(ff_batch *batch, ff_job *job, const ff_batch_client *client, GError **error);

#endif
