#include "profile/growth.h"

#include "base/memory.h"

#include <math.h>

/* A rise is steady if it meets all of these. */
#define FEWEST_CENSUSES 4
#define LEAST_GAIN 0.02       /* of the heap's peak */
#define LEAST_LENGTH 0.2      /* of the way from the first census to the peak */
#define LEAST_CORRELATION 0.9 /* of bytes with time */
/* What is loaded and then only kept has all but finished by the last third of its way. */
#define LATE_PART (1.0 / 3)
#define LEAST_LATE_GAIN 0.05 /* of the gain */
/* What had been this large before is a sawtooth. */
#define MOST_EARLIER_HEIGHT 0.5 /* of the gain */

/* A band has not begun to rise while it is within this part of its gain from its lowest. */
#define FLOOR 0.02

#define CALLERS_NAMED 3

/* One band's bytes in the kept censuses, up to the peak. */
typedef struct {
    const ff_census *censuses;
    const double *bytes;
    size_t stride, count;
} curve;

static double bytes_at(const curve *c, size_t place)
{
    return c->bytes[place * c->stride];
}

static double time_at(const curve *c, size_t place)
{
    return (double)c->censuses[place].time;
}

static size_t start_of_rise(const curve *c)
{
    double last = bytes_at(c, c->count - 1);
    double lowest = last;
    for (size_t i = 0; i < c->count; i++)
        lowest = fmin(lowest, bytes_at(c, i));
    size_t start = c->count - 1;
    while (start > 0 && bytes_at(c, start) > lowest + FLOOR * (last - lowest))
        start--;
    return start;
}

static double correlation(const curve *c, size_t start)
{
    double count = (double)(c->count - start);
    double mean_time = 0;
    double mean_bytes = 0;
    for (size_t i = start; i < c->count; i++) {
        mean_time += time_at(c, i) / count;
        mean_bytes += bytes_at(c, i) / count;
    }
    double both = 0;
    double of_time = 0;
    double of_bytes = 0;
    for (size_t i = start; i < c->count; i++) {
        double time = time_at(c, i) - mean_time;
        double bytes = bytes_at(c, i) - mean_bytes;
        both += time * bytes;
        of_time += time * time;
        of_bytes += bytes * bytes;
    }
    return of_time * of_bytes > 0 ? both / sqrt(of_time * of_bytes) : 0;
}

static bool is_steady(const curve *c, size_t start)
{
    size_t last = c->count - 1;
    double gain = bytes_at(c, last) - bytes_at(c, start);
    double length = time_at(c, last) - time_at(c, start);
    if (c->count - start < FEWEST_CENSUSES)
        return false;
    if (length < LEAST_LENGTH * (time_at(c, last) - time_at(c, 0)))
        return false;
    for (size_t i = 0; i < start; i++)
        if (bytes_at(c, i) > bytes_at(c, start) + MOST_EARLIER_HEIGHT * gain)
            return false;
    size_t late = last;
    while (late > start && time_at(c, late) > time_at(c, last) - LATE_PART * length)
        late--;
    if (bytes_at(c, last) - bytes_at(c, late) < LEAST_LATE_GAIN * gain)
        return false;
    return correlation(c, start) >= LEAST_CORRELATION;
}

bool ff_heap_find_growth(const ff_heap *heap, ff_growth *growth, GError **error)
{
    const ff_series *series = &heap->censuses;
    const ff_census *peak = &series->peak;
    size_t way = 0;
    while (way < series->kept_count && series->kept[way].time <= peak->time)
        way++;
    *growth = (ff_growth){.band = FF_NONE, .too_few = way < FEWEST_CENSUSES};
    if (growth->too_few)
        return true;

    /* Only a few bands can be large enough. */
    double least = LEAST_GAIN * (double)peak->total;
    g_autofree uint32_t *slot_of = FF_NEW(uint32_t, heap->band_count, error);
    if (!slot_of)
        return false;
    memset(slot_of, 0xFF, heap->band_count * sizeof *slot_of);
    uint32_t slots = 0;
    for (size_t row = 0; row < peak->count; row++)
        if ((double)peak->rows[row].amount >= least)
            slot_of[peak->rows[row].band] = slots++;
    g_autofree double *table = ff_series_gather(series, slot_of, slots, error);
    if (!table)
        return false;

    for (uint32_t band = 0; band < heap->band_count; band++) {
        if (slot_of[band] == FF_NONE)
            continue;
        curve c = {series->kept, table + slot_of[band], slots, way};
        size_t start = start_of_rise(&c);
        double gain = fmin(bytes_at(&c, way - 1) - bytes_at(&c, start), 0x1p62);
        if (gain >= least && gain > (double)growth->gain && is_steady(&c, start))
            *growth = (ff_growth){band, series->kept[start].time, series->kept[way - 1].time,
                                  (int64_t)gain, false};
    }
    return true;
}

char *ff_growth_words(const ff_heap *heap, const ff_growth *growth)
{
    int64_t length = growth->to - growth->from;
    GString *words = g_string_new(NULL);
    g_string_printf(words, "by %s in %s", ff_show_bytes((double)growth->gain).text,
                    ff_heap_show_time(heap, length).text);
    if (ff_heap_is_timed(heap))
        g_string_append_printf(words, " (%s/s)",
                               ff_show_bytes((double)growth->gain * 1e9 / (double)length).text);
    const ff_frame *frame = ff_band_frame(heap, growth->band);
    if (frame->location.line)
        g_string_append_printf(words, ", at %.*s:%u", (int)frame->location.file.length,
                               frame->location.file.data, frame->location.line);
    g_autofree char *callers = ff_band_callers(heap, growth->band, CALLERS_NAMED);
    if (callers[0])
        g_string_append_printf(words, ", called from %s", callers);
    return g_string_free(words, FALSE);
}

const char *ff_growth_absence(const ff_heap *heap, const ff_growth *growth)
{
    if (heap->censuses.count == 0)
        return "There are no censuses, so no band can be named";
    if (growth->too_few && heap->censuses.count < (int64_t)2 * FEWEST_CENSUSES)
        return "There are too few censuses before the peak to tell whether a band grows";
    return "No band grows steadily on the way to the peak";
}
