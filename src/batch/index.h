#ifndef FF_BATCH_INDEX_H
#define FF_BATCH_INDEX_H

#include "batch/batch.h"

/* How the file's first lines show that flamefold wrote it. */
#define FF_INDEX_MARK "<meta name=\"generator\" content=\"flamefold\">"

/* A batch's index.html. It has no script, and only relative links. */
void ff_batch_write_index(const ff_batch *batch, ff_output *output);

#endif
