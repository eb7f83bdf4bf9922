/* Finds a batch's inputs. With --repeats, the files of each folder become one item. */
#ifndef FF_BATCH_FIND_H
#define FF_BATCH_FIND_H

#include "batch/batch.h"
#include "job/job.h"

/* The job's inputs, named and sorted. A path that cannot be read is an item too, to fail like any
 * other. */
GPtrArray *ff_find_inputs(const ff_job *job);

/* The same for what the baseline's folder holds. */
GPtrArray *ff_find_baseline(const ff_job *job);

/* Whether release 1.0 left this file alone when it found it in a folder. Pipelines that passed
 * then must pass still, so such a file is optional: it is drawn, but cannot fail a batch. */
bool ff_is_optional_file(const char *path);

/* False for an optional file that is of no known format, such as a package.json. */
bool ff_may_be_profile(const char *path);

#endif
