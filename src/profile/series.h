/* Amounts over time, by band, in memory that does not grow with the number of censuses. Figures
 * come from what every census has had its say in: the first, the last, the peak, and each band's
 * ranges. Only a chart uses the kept censuses. A zeroed ff_series is empty. */
#ifndef FF_PROFILE_SERIES_H
#define FF_PROFILE_SERIES_H

#include "profile/census.h"

#define FF_MAX_KEPT_CENSUSES 600U
#define FF_MAX_SLICES 128U

/* The censuses are cut into slices of equally many, which is one each in a short series. */
typedef struct {
    int64_t start, end; /* the times of its first and last census */
    int64_t count;
} ff_slice;

/* The least and the most that a band held in a slice. */
typedef struct {
    int64_t low, high;
} ff_band_range;

typedef struct {
    int64_t peak;
    size_t row; /* its place in the open census, if the row there is this band's */
    struct ff_band_slice *slices; /* those in which it held anything */
    uint32_t slice_count, slice_capacity;
} ff_series_band;

typedef struct {
    int64_t count; /* of the censuses that were not empty */
    ff_census first, last;
    ff_census peak; /* the first of the largest */
    ff_series_band *bands;
    size_t band_count;
    ff_slice slices[FF_MAX_SLICES];
    size_t slice_count;
    ff_census *kept; /* at most FF_MAX_KEPT_CENSUSES, once the series is finished */
    size_t kept_count;

    ff_census open; /* the one that is being filled */
    size_t band_capacity;
    int64_t latest;
    unsigned doublings; /* a full slice has two to this power of censuses */
    int64_t step;       /* two censuses are kept for each stretch this long; 0: all are */
} ff_series;

/* Adds to a band of the open census. `amount` is not negative. */
bool ff_series_add(ff_series *series, uint32_t band, int64_t amount, GError **error);

/* Files the open census and opens the next. `time` is not negative; one that runs back counts as
 * the last. */
bool ff_series_close(ff_series *series, int64_t time, GError **error);

/* Empties the open census. */
void ff_series_discard(ff_series *series);

/* After the last census. */
bool ff_series_finish(ff_series *series, GError **error);

void ff_series_clear(ff_series *series);

static inline int64_t ff_series_band_peak(const ff_series *series, uint32_t band)
{
    return band < series->band_count ? series->bands[band].peak : 0;
}

/* Fills in one range for each slice. */
void ff_series_ranges(const ff_series *series, uint32_t band, ff_band_range ranges[FF_MAX_SLICES]);

/* The kept censuses as a table, which the caller frees: [census * slot_count + slot] is the sum of
 * the bands that `slot_of` gives that slot. Bands with a higher slot are left out. */
double *ff_series_gather(const ff_series *series, const uint32_t *slot_of, size_t slot_count,
                         GError **error);

#endif
