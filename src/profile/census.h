/* What was alive at one moment, by band. A zeroed ff_census is empty; its owner frees `rows`. */
#ifndef FF_PROFILE_CENSUS_H
#define FF_PROFILE_CENSUS_H

#include "base/error.h"

#include <stdint.h>

typedef struct {
    int64_t amount;
    uint32_t band;
} ff_census_row;

/* Its rows are in no order, and a band has at most one. */
typedef struct {
    int64_t time, total;
    ff_census_row *rows;
    size_t count, capacity;
} ff_census;

bool ff_census_copy(ff_census *to, const ff_census *from, GError **error);

/* Thins censuses that are in the order of time. Of each stretch that is `step` long, counted from
 * `origin`, two stay: the largest, and the one that differs most from it, such as the foot of a
 * sawtooth or the other of two phases. Those that go move behind the new `count`, for their memory.
 */
bool ff_censuses_thin(ff_census *censuses, size_t *count, size_t band_count, int64_t origin,
                      int64_t step, GError **error);

#endif
