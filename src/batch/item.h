/* All the work on one input of a batch. Several may run at once, each with a job of its own. */
#ifndef FF_BATCH_ITEM_H
#define FF_BATCH_ITEM_H

#include "batch/batch.h"
#include "job/kinds.h"

/* Says nothing and cannot fail: the item records how it went. `kinds` are the formats to write. */
void ff_batch_process(ff_job *job, const GPtrArray *kinds, ff_item *item);

#endif
