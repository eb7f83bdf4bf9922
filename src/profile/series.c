#include "profile/series.h"

#include "base/memory.h"

#include <string.h>

bool ff_census_copy(ff_census *to, const ff_census *from, GError **error)
{
    if (from->count > to->capacity) {
        if (!ff_resize(&to->rows, from->count, sizeof *to->rows, error))
            return false;
        to->capacity = from->count;
    }
    if (from->count)
        memcpy(to->rows, from->rows, from->count * sizeof *to->rows);
    to->count = from->count;
    to->time = from->time;
    to->total = from->total;
    return true;
}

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

/* The last kept census, if it lies in the same stretch of time as `census`. */
static ff_census *rival_of(const ff_series *series, const ff_census *census)
{
    if (series->step == 0 || series->kept_count == 0)
        return NULL;
    ff_census *last = &series->kept[series->kept_count - 1];
    int64_t stretch = (census->time - series->start) / series->step;
    return (last->time - series->start) / series->step == stretch ? last : NULL;
}

/* Leaves at most half as many. Those that go stay behind the kept ones, for their memory. */
static void thin_out(ff_series *series)
{
    series->step = (series->latest - series->start) / (FF_MAX_KEPT_CENSUSES / 2) + 1;
    series->kept_count = 0;
    for (size_t i = 0; i < FF_MAX_KEPT_CENSUSES; i++) {
        ff_census census = series->kept[i];
        ff_census *place = rival_of(series, &census);
        if (!place)
            place = &series->kept[series->kept_count++];
        else if (place->total >= census.total)
            continue;
        series->kept[i] = *place;
        *place = census;
    }
}

static bool keep_open(ff_series *series, GError **error)
{
    if (!series->kept) {
        series->kept = FF_NEW(ff_census, FF_MAX_KEPT_CENSUSES, error);
        if (!series->kept)
            return false;
        series->start = series->open.time;
    }
    if (series->kept_count == FF_MAX_KEPT_CENSUSES)
        thin_out(series);
    ff_census *place = rival_of(series, &series->open);
    if (!place)
        place = &series->kept[series->kept_count++];
    else if (place->total >= series->open.total)
        return true;
    return ff_census_copy(place, &series->open, error);
}

bool ff_series_close(ff_series *series, int64_t time, GError **error)
{
    ff_census *open = &series->open;
    open->time = series->latest = MAX(time, series->latest);
    if (open->total > 0)
        series->count++;
    for (size_t i = 0; i < open->count; i++) {
        ff_series_band *band = &series->bands[open->rows[i].band];
        band->peak = MAX(band->peak, open->rows[i].amount);
    }
    if (open->total > series->peak.total && !ff_census_copy(&series->peak, open, error))
        return false;
    if (!keep_open(series, error))
        return false;
    ff_series_discard(series);
    return true;
}

void ff_series_discard(ff_series *series)
{
    series->open.count = 0;
    series->open.total = 0;
}

void ff_series_clear(ff_series *series)
{
    for (size_t i = 0; series->kept && i < FF_MAX_KEPT_CENSUSES; i++)
        g_free(series->kept[i].rows);
    g_free(series->kept);
    g_free(series->bands);
    g_free(series->peak.rows);
    g_free(series->open.rows);
    *series = (ff_series){0};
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
