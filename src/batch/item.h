/* All the work on one input of a batch. Several may run at once, each with a job of its own. */
#ifndef FF_BATCH_ITEM_H
#define FF_BATCH_ITEM_H

#include "batch/batch.h"
#include "job/writers.h"

/* How the caller takes what a batch makes. */
typedef struct {
    const GPtrArray *writers; /* the formats that each picture is wanted in */
    /* Stores `result` as the sheet's outputs. Several threads may call it at once. */
    bool (*store)(const ff_job *job, const ff_result *result, const ff_sheet *sheet,
                  GError **error);
    /* Told of each item, on the caller's own thread. */
    void (*finished)(const ff_job *job, const ff_item *item, size_t done, size_t count);
} ff_batch_client;

/* Says nothing and cannot fail: the item records how it went. */
void ff_batch_process(ff_job *job, const ff_batch_client *client, ff_item *item);

#endif
