#include "profile/growth.h"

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

/* The least that one band held in each slice before the peak, and what it held at the peak. */
typedef struct {
    double times[FF_MAX_SLICES + 1], bytes[FF_MAX_SLICES + 1];
    size_t count;
} curve;

static curve curve_of(const ff_series *series, ff_census_row at_peak)
{
    ff_band_range ranges[FF_MAX_SLICES];
    ff_series_ranges(series, at_peak.band, ranges);
    curve c = {0};
    for (; c.count < series->slice_count && series->slices[c.count].start < series->peak.time;
         c.count++) {
        c.times[c.count] = (double)series->slices[c.count].start;
        c.bytes[c.count] = (double)ranges[c.count].low;
    }
    c.times[c.count] = (double)series->peak.time;
    c.bytes[c.count++] = (double)at_peak.amount;
    return c;
}

static double bytes_at(const curve *c, size_t place)
{
    return c->bytes[place];
}

static double time_at(const curve *c, size_t place)
{
    return c->times[place];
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
    (void)error;
    *growth = (ff_growth){.band = FF_NONE, .too_few = true};
    double least = LEAST_GAIN * (double)peak->total;
    for (size_t row = 0; row < peak->count; row++) {
        curve c = curve_of(series, peak->rows[row]);
        size_t start = start_of_rise(&c);
        double gain = fmin(bytes_at(&c, c.count - 1) - bytes_at(&c, start), 0x1p62);
        growth->too_few = c.count < FEWEST_CENSUSES;
        if (gain >= least && gain > (double)growth->gain && is_steady(&c, start))
            *growth = (ff_growth){peak->rows[row].band, (int64_t)time_at(&c, start), peak->time,
                                  (int64_t)gain, false};
    }
    return true;
}

char *ff_growth_words(const ff_heap *heap, const ff_growth *growth)
{
    int64_t length = growth->to - growth->from;
    GString *words = g_string_new(NULL);
    g_string_printf(words, "by %s in ", ff_show_bytes((double)growth->gain).text);
    if (heap->clock == FF_CLOCK_CENSUSES)
        g_string_append_printf(words, "%s censuses", ff_show_count(length + 1).text);
    else
        g_string_append(words, ff_heap_show_time(heap, length).text);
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
