#ifndef FF_BATCH_CLIENT_H
#define FF_BATCH_CLIENT_H

#include "batch/batch.h"
#include "output/writers.h"

/* How the caller takes what a batch makes, since that is too much to hold until the end. */
typedef struct {
    const GPtrArray *writers; /* the formats that each picture is wanted in */
    /* Stores `result` as the sheet's outputs. Several threads may call it at once. */
    bool (*store)(const ff_job *job, const ff_result *result, const ff_sheet *sheet,
                  GError **error);
    /* Told of each item, on the caller's own thread. */
    void (*finished)(void *data, const ff_item *item, size_t done, size_t count);
    void *data;
} ff_batch_client;

#endif
