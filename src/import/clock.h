/* Units of time, and the metrics that several formats have. */
#ifndef FF_IMPORT_CLOCK_H
#define FF_IMPORT_CLOCK_H

#include "base/units.h"

/* Rounds; false if the time is too large to be one. Differences of such times fit in 64 bits. */
bool ff_clock_round(double nanoseconds, int64_t *time);

/* The length of "milliseconds" and the like in nanoseconds; 0 for any other unit. */
int64_t ff_time_unit_length(const char *unit);

/* `unit_ns` is a length that ff_time_unit_length() gives. */
ff_metric ff_time_metric(const char *name, int64_t unit_ns);

ff_metric ff_samples_metric(void);

#endif
