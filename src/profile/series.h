/* Amounts over time, by band, in memory that does not grow with the number of censuses. Of censuses
 * that lie close together only the largest is kept, but every count and peak is exact. A zeroed
 * ff_series is empty. */
#ifndef FF_PROFILE_SERIES_H
#define FF_PROFILE_SERIES_H

#include "base/error.h"

#include <stdint.h>

/* Of a longer series, between half this many and this many are kept. */
#define FF_MAX_KEPT_CENSUSES 600U

typedef struct {
    int64_t amount;
    uint32_t band;
} ff_census_row;

/* One moment. Its rows are in no order, and a band has at most one. */
typedef struct {
    int64_t time, total;
    ff_census_row *rows;
    size_t count, capacity;
} ff_census;

typedef struct {
    int64_t peak;
    size_t row; /* its place in the open census, if the row there is this band's */
} ff_series_band;

typedef struct {
    int64_t count;  /* of the censuses that were not empty */
    ff_census peak; /* the first of the largest */
    ff_census *kept;
    size_t kept_count;
    ff_series_band *bands;
    size_t band_count;

    ff_census open; /* the one that is being filled */
    size_t band_capacity;
    int64_t start, latest; /* the first and the last time */
    int64_t step;          /* one census is kept for each stretch this long; 0: all are */
} ff_series;

/* Adds to a band of the open census. `amount` is not negative. */
bool ff_series_add(ff_series *series, uint32_t band, int64_t amount, GError **error);

/* Files the open census and opens the next. `time` is not negative; one that runs back counts as
 * the last. */
bool ff_series_close(ff_series *series, int64_t time, GError **error);

/* Empties the open census. */
void ff_series_discard(ff_series *series);

void ff_series_clear(ff_series *series);

static inline int64_t ff_series_band_peak(const ff_series *series, uint32_t band)
{
    return band < series->band_count ? series->bands[band].peak : 0;
}

/* The kept censuses as a table, which the caller frees: [census * slot_count + slot] is the sum of
 * the bands that `slot_of` gives that slot. Bands with a higher slot are left out. */
double *ff_series_gather(const ff_series *series, const uint32_t *slot_of, size_t slot_count,
                         GError **error);

bool ff_census_copy(ff_census *to, const ff_census *from, GError **error);

#endif
