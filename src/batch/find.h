/* Finds a batch's inputs, names their outputs, and pairs them with the baseline's. */
#ifndef FF_BATCH_FIND_H
#define FF_BATCH_FIND_H

#include "batch/batch.h"
#include "job/job.h"

/* A path that cannot be read becomes an item, to fail like any other. */
void ff_batch_find(ff_batch *batch, const ff_job *job);

/* Whether a file of this name, found in a folder, may well be no profile. */
bool ff_may_be_other_json(const char *path);

/* Whether the file's first lines hold `mark`. */
bool ff_file_has_mark(const char *path, const char *mark);

#endif
