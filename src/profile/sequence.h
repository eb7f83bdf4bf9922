/* The order in which a profile's weight arrived. It is kept only for --order time. */
#ifndef FF_PROFILE_SEQUENCE_H
#define FF_PROFILE_SEQUENCE_H

#include "base/names.h"
#include "profile/markers.h"

#define FF_NO_TIME INT64_MIN

#define FF_MAX_STEPS 50000000U
#define FF_MAX_SAMPLED_THREADS 1000000U

/* One sample's weight in one column. A lane's steps need not be in order of time. */
typedef struct {
    int64_t time;     /* ns, or FF_NO_TIME: then the steps' own order is all that is known */
    int64_t duration; /* ns, or 0 if the sample is an instant */
    int64_t weight;
    uint32_t node;
    uint32_t lane : 24;
    uint32_t column : 8;
} ff_sequence_step;

/* The weights of a column's steps add up, node by node, to the profile's. */
typedef struct {
    ff_sequence_step *steps;
    size_t count, capacity;
    GPtrArray *lanes; /* the titles of the threads or capabilities; "" for samples of none */
    GArray *markers;  /* of ff_marker; the first FF_MAX_MARKERS */
} ff_sequence;

ff_sequence *ff_sequence_new(void);

/* With the lanes and markers of `model`, and no steps. */
ff_sequence *ff_sequence_new_like(const ff_sequence *model);
void ff_sequence_free(ff_sequence *sequence);

bool ff_sequence_add(ff_sequence *sequence, ff_sequence_step step, GError **error);

/* These follow what is done to the profile's columns. `sequence` may be NULL. */
void ff_sequence_rescale(ff_sequence *sequence, int column, int64_t factor, int64_t divisor);
void ff_sequence_remove_column(ff_sequence *sequence, int column);

#endif
