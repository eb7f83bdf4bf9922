/* Reads an input and its partner, and settles what they may do to the batch. */
#ifndef FF_BATCH_SIDES_H
#define FF_BATCH_SIDES_H

#include "batch/batch.h"
#include "job/side.h"

typedef struct {
    ff_side side;    /* with no profile if it is absent or could not be read */
    GError *failure; /* why it could not be read */
    bool is_heap;    /* a .hp file or the like, which holds nothing else */
    ff_input *input; /* the first run's file, for a chart to read again; or NULL */
} ff_reading;

typedef struct {
    ff_reading before, after;
    /* An optional input is drawn, but is neither gated nor able to fail the batch. It is one that
     * release 1.0 made no flame graph of, and that is neither named nor asked for by --metric. */
    bool is_optional;
} ff_sides;

/* Damage is a failure to read under a gate or --strict, unless the input is optional. */
ff_sides ff_read_sides(const ff_job *job, const ff_item *item);
void ff_sides_clear(ff_sides *sides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_sides, ff_sides_clear)

/* Whether it was read, or has no stacks, and is an eventlog. */
bool ff_is_log(const ff_reading *reading);

/* Whether it is an eventlog with no time samples. */
bool ff_is_unsampled_log(const ff_reading *reading);

/* The first metric of --metric, or the default, that the reading has any of; or NULL. */
const ff_metric *ff_metric_asked_of(const ff_job *job, const ff_reading *reading);

#endif
