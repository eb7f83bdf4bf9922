/* Pairs a batch's inputs with the baseline's files, by path.
 *
 * The baseline mirrors some folder above the inputs, and nothing says which: `new`, `new/a new/b`
 * and `new/a/x.prof` are all ways to name files of one tree. So it is the nearest folder that holds
 * all the inputs and under which any of them pairs. Where another reading is possible, the input
 * gets an `ambiguity` instead of a partner. */
#ifndef FF_BATCH_PAIR_H
#define FF_BATCH_PAIR_H

#include "batch/batch.h"
#include "job/job.h"

/* Sets the items' partners, and the batch's `gone`. */
void ff_batch_pair(ff_batch *batch, const ff_job *job);

#endif
