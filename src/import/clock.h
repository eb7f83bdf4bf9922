/* --from and --to, for formats whose only landmarks are times. Times are nanoseconds since the
 * first sample. */
#ifndef FF_IMPORT_CLOCK_H
#define FF_IMPORT_CLOCK_H

#include "import/options.h"
#include "profile/profile.h"

typedef struct {
    int64_t from, to; /* `to` is outside the range */
    bool limited;     /* either option was given */
    int64_t latest;   /* of the times asked about */
    bool met;         /* some time asked about was in the range */
} ff_clock;

bool ff_clock_init(ff_clock *clock, const ff_import_options *options, GError **error);

bool ff_clock_holds(ff_clock *clock, int64_t time);

/* How much of the time from `start` to `end` is in the range. */
int64_t ff_clock_overlap(ff_clock *clock, int64_t start, int64_t end);

/* Names the range in the caption, or fails if nothing was in it. */
bool ff_clock_finish(const ff_clock *clock, ff_profile *profile, GError **error);

/* Rounds; false if the time is too large to be one. Differences of such times fit in 64 bits. */
bool ff_clock_round(double nanoseconds, int64_t *time);

/* The length of "milliseconds" and the like in nanoseconds; 0 for any other unit. */
int64_t ff_time_unit_length(const char *unit);

/* `unit_ns` is a length that ff_time_unit_length() gives. */
ff_metric ff_time_metric(const char *name, int64_t unit_ns);

ff_metric ff_samples_metric(void);

#endif
