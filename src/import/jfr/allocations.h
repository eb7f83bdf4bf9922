/* The weight of a jdk.ObjectAllocationSample is all that its thread has allocated since its last
 * one. So the first of a thread that is older than the recording carries the thread's whole past.
 * Such a sample counts for no more than the mean of the others. */
#ifndef FF_IMPORT_JFR_ALLOCATIONS_H
#define FF_IMPORT_JFR_ALLOCATIONS_H

#include "import/jfr/event.h"

#define FF_JFR_ALLOCATION_SAMPLE "jdk.ObjectAllocationSample"

/* A zeroed value is empty. */
typedef struct {
    ff_names threads; /* by Java's id */
    struct ff_jfr_allocator *allocators;
    size_t capacity;
    double sum, count; /* of the weights that can be trusted */
    double end_ns;     /* of the last chunk */
} ff_jfr_allocations;

/* Call it for each chunk in the order of time, before weighing that chunk's samples. */
bool ff_jfr_allocations_survey(ff_jfr_allocations *allocations, const ff_jfr_chunk *chunk,
                               GError **error);

int64_t ff_jfr_allocations_weigh(const ff_jfr_allocations *allocations, ff_jfr_value sample);

void ff_jfr_allocations_clear(ff_jfr_allocations *allocations);

#endif
