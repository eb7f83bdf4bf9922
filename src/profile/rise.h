/* Tells a leak by its shape. It may start late or after an early peak, and go up in steps, but it
 * does not stop. A cache that fills, a sawtooth, a start-up, one jump and noise are none. */
#ifndef FF_PROFILE_RISE_H
#define FF_PROFILE_RISE_H

#include "profile/series.h"

#define FF_FEWEST_CENSUSES 4

/* Bytes over time. */
typedef struct {
    double times[FF_MAX_SLICES], bytes[FF_MAX_SLICES];
    size_t count;
    double sample_bytes; /* that one sample stands for, or 0 if the bytes are exact */
    /* The run is a whole program's, which gives up even what it leaked when it uses it or exits. */
    bool may_be_freed;
} ff_curve;

typedef struct {
    size_t start, end; /* places in the curve */
    bool never_fell;   /* from its start to the curve's end */
} ff_rise;

/* False if the curve has no leak's shape. */
bool ff_find_rise(const ff_curve *curve, ff_rise *rise);

#endif
