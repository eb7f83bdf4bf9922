/* All the work on one input of a batch. Several may run at once, each with a job of its own. */
#ifndef FF_BATCH_ITEM_H
#define FF_BATCH_ITEM_H

#include "batch/client.h"

/* Says nothing and cannot fail: the item records how it went. */
void ff_batch_process(ff_job *job, const ff_batch_client *client, ff_item *item);

#endif
