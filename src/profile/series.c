#include "profile/series.h"

#include "base/memory.h"

#include <string.h>

/* Censuses are thinned when there are this many, so that it is worth the while. */
#define WAITING_CENSUSES (FF_MAX_KEPT_CENSUSES * 3 / 2)

typedef struct ff_band_slice {
    ff_band_range range; /* in the censuses that had the band */
    int64_t count;       /* of those */
    uint32_t slice;
} band_slice;

static bool add_bands(ff_series *series, size_t count, GError **error)
{
    if (!FF_RESERVE(series->bands, series->band_capacity, count, error))
        return false;
    while (series->band_count < count)
        series->bands[series->band_count++] = (ff_series_band){0};
    return true;
}

bool ff_series_add(ff_series *series, uint32_t band, int64_t amount, GError **error)
{
    ff_census *open = &series->open;
    if (band >= series->band_count && !add_bands(series, (size_t)band + 1, error))
        return false;
    if (__builtin_add_overflow(open->total, amount, &open->total))
        return FF_FAIL(error, FF_ERROR_LIMIT, "a census adds up to more than 63 bits can hold");
    size_t row = series->bands[band].row;
    if (row < open->count && open->rows[row].band == band) {
        open->rows[row].amount += amount;
        return true;
    }
    if (!FF_RESERVE(open->rows, open->capacity, open->count + 1, error))
        return false;
    series->bands[band].row = open->count;
    open->rows[open->count++] = (ff_census_row){amount, band};
    return true;
}

/* The band must have room for one more. */
static inline void add_to_slices(ff_series_band *band, band_slice part)
{
    band_slice *last = band->slice_count ? &band->slices[band->slice_count - 1] : NULL;
    if (!last || last->slice != part.slice) {
        band->slices[band->slice_count++] = part;
        return;
    }
    last->range.low = MIN(last->range.low, part.range.low);
    last->range.high = MAX(last->range.high, part.range.high);
    last->count += part.count;
}

static void join_slices_in_pairs(ff_series *series)
{
    series->doublings++;
    series->slice_count /= 2;
    for (size_t i = 0; i < series->slice_count; i++) {
        const ff_slice *pair = &series->slices[2 * i];
        series->slices[i] = (ff_slice){pair[0].start, pair[1].end, pair[0].count + pair[1].count};
    }
    for (size_t number = 0; number < series->band_count; number++) {
        ff_series_band *band = &series->bands[number];
        uint32_t count = band->slice_count;
        band->slice_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            band->slices[i].slice /= 2;
            add_to_slices(band, band->slices[i]);
        }
    }
}

/* The number of the slice that takes the open census. */
static uint32_t enter_slice(ff_series *series)
{
    size_t count = series->slice_count;
    if (count == 0 || series->slices[count - 1].count >> series->doublings) {
        if (count == FF_MAX_SLICES)
            join_slices_in_pairs(series);
        series->slices[series->slice_count++] = (ff_slice){.start = series->open.time};
    }
    ff_slice *slice = &series->slices[series->slice_count - 1];
    slice->end = series->open.time;
    slice->count++;
    return (uint32_t)series->slice_count - 1;
}

/* Many bands are brief, and FF_RESERVE starts with room for far more. */
static inline bool make_room(ff_series_band *band, GError **error)
{
    if (band->slice_count < band->slice_capacity || band->slice_capacity == FF_MAX_SLICES)
        return true;
    uint32_t capacity = MAX(2 * band->slice_capacity, 1);
    if (!ff_resize(&band->slices, capacity, sizeof *band->slices, error))
        return false;
    band->slice_capacity = capacity;
    return true;
}

static bool measure_open(ff_series *series, GError **error)
{
    const ff_census *open = &series->open;
    if (series->slice_count == 0 && !ff_census_copy(&series->first, open, error))
        return false;
    uint32_t slice = enter_slice(series);
    for (size_t i = 0; i < open->count; i++) {
        int64_t amount = open->rows[i].amount;
        ff_series_band *band = &series->bands[open->rows[i].band];
        if (!make_room(band, error))
            return false;
        band->peak = MAX(band->peak, amount);
        add_to_slices(band, (band_slice){{amount, amount}, 1, slice});
    }
    series->count += open->total > 0;
    return open->total <= series->peak.total || ff_census_copy(&series->peak, open, error);
}

/* The step only doubles, so that each stretch is made of whole earlier ones. */
static bool thin(ff_series *series, GError **error)
{
    int64_t least = (series->latest - series->first.time) / (FF_MAX_KEPT_CENSUSES / 2) + 1;
    if (series->step == 0)
        series->step = least;
    while (series->step < least)
        series->step *= 2;
    return ff_censuses_thin(series->kept, &series->kept_count, series->band_count,
                            series->first.time, series->step, error);
}

static bool keep_open(ff_series *series, GError **error)
{
    if (!series->kept)
        series->kept = FF_NEW(ff_census, WAITING_CENSUSES, error);
    if (!series->kept)
        return false;
    if (series->kept_count == WAITING_CENSUSES && !thin(series, error))
        return false;
    return ff_census_copy(&series->kept[series->kept_count++], &series->open, error);
}

bool ff_series_close(ff_series *series, int64_t time, GError **error)
{
    series->open.time = series->latest = MAX(time, series->latest);
    if (!measure_open(series, error) || !keep_open(series, error))
        return false;
    ff_census spare = series->last;
    series->last = series->open;
    series->open = spare;
    ff_series_discard(series);
    return true;
}

bool ff_series_finish(ff_series *series, GError **error)
{
    bool is_short = series->step == 0 && series->kept_count <= FF_MAX_KEPT_CENSUSES;
    return is_short || thin(series, error);
}

void ff_series_discard(ff_series *series)
{
    series->open.count = 0;
    series->open.total = 0;
}

void ff_series_clear(ff_series *series)
{
    for (size_t i = 0; series->kept && i < WAITING_CENSUSES; i++)
        g_free(series->kept[i].rows);
    g_free(series->kept);
    for (size_t i = 0; i < series->band_count; i++)
        g_free(series->bands[i].slices);
    g_free(series->bands);
    g_free(series->first.rows);
    g_free(series->last.rows);
    g_free(series->peak.rows);
    g_free(series->open.rows);
    *series = (ff_series){0};
}

void ff_series_ranges(const ff_series *series, uint32_t band, ff_band_range ranges[FF_MAX_SLICES])
{
    memset(ranges, 0, series->slice_count * sizeof *ranges);
    for (uint32_t i = 0; band < series->band_count && i < series->bands[band].slice_count; i++) {
        const band_slice *part = &series->bands[band].slices[i];
        ranges[part->slice] = part->range;
        if (part->count < series->slices[part->slice].count)
            ranges[part->slice].low = 0;
    }
}

double *ff_series_gather(const ff_series *series, const uint32_t *slot_of, size_t slot_count,
                         GError **error)
{
    double *table = FF_NEW(double, series->kept_count *slot_count, error);
    for (size_t i = 0; table && i < series->kept_count; i++) {
        const ff_census *census = &series->kept[i];
        for (size_t row = 0; row < census->count; row++) {
            uint32_t slot = slot_of[census->rows[row].band];
            if (slot < slot_count)
                table[i * slot_count + slot] += (double)census->rows[row].amount;
        }
    }
    return table;
}
