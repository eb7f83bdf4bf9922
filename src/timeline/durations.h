/* How long each of many like things took, with exact percentiles. */
#ifndef FF_TIMELINE_DURATIONS_H
#define FF_TIMELINE_DURATIONS_H

#include "base/error.h"

#include <stdint.h>

typedef struct {
    int64_t start, duration;
} ff_timing;

/* A zeroed value is empty. */
typedef struct {
    ff_timing *items; /* in the order in which they ended */
    size_t count, capacity;
    int64_t total, shortest;
    ff_timing longest;
} ff_durations;

bool ff_durations_add(ff_durations *durations, ff_timing timing, GError **error);
void ff_durations_clear(ff_durations *durations);

typedef struct {
    int64_t p50, p90, p99, max;
} ff_percentiles;

/* By nearest rank, over `count` sets together, which must not all be empty. */
ff_percentiles ff_durations_percentiles(const ff_durations *sets, size_t count);

#endif
