/* Finds a batch's inputs, and their partners in the baseline. */
#ifndef FF_BATCH_INPUTS_H
#define FF_BATCH_INPUTS_H

#include "batch/batch.h"
#include "job/job.h"

/* An item for each file that is named or found, or with --repeats for each folder of runs; named
 * and sorted. A path that cannot be read is an item too, to fail like any other. */
GPtrArray *ff_find_inputs(const ff_job *job);

/* The same for what the baseline's folder holds. */
GPtrArray *ff_find_baseline(const ff_job *job);

/* With --repeats a folder is one item, and a second if its runs left two kinds of file. */
GStrv ff_benchmark_runs(const ff_settings *settings, const char *folder, bool is_twin);

/* Tells apart what `path` holds for this kind of item. */
char *ff_item_key(const ff_item *item, const char *path);

/* Sets the items' partners, and the batch's `gone`. */
void ff_batch_pair(ff_batch *batch, const ff_job *job);

#endif
