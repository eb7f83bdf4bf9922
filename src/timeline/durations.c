#include "timeline/durations.h"

#include "base/memory.h"

#define DIGIT_BITS 11
#define DIGITS (1 << DIGIT_BITS)

bool ff_durations_add(ff_durations *durations, ff_timing timing, GError **error)
{
    /* Many names occur once, and FF_RESERVE starts with room for far more. */
    if (durations->count == durations->capacity) {
        size_t capacity = durations->capacity + durations->capacity / 2 + 1;
        if (!ff_resize(&durations->items, capacity, sizeof timing, error))
            return false;
        durations->capacity = capacity;
    }
    if (durations->count == 0 || timing.duration > durations->longest.duration)
        durations->longest = timing;
    durations->items[durations->count++] = timing;
    if (__builtin_add_overflow(durations->total, timing.duration, &durations->total))
        durations->total = INT64_MAX;
    return true;
}

void ff_durations_clear(ff_durations *durations)
{
    g_free(durations->items);
}

/* Several sets, taken as one. */
typedef struct {
    const ff_durations *first, *end;
    size_t count;
    int64_t longest;
} pool;

/* The duration that has `rank` others before it. It is found digit by digit, which takes a few
 * passes, whatever the values are, and no copy of them. */
static int64_t duration_of_rank(const pool *p, size_t rank)
{
    if (rank == p->count - 1)
        return p->longest;
    int shift = 0;
    while (p->longest >> shift >= DIGITS)
        shift += DIGIT_BITS;
    int64_t found = 0;
    for (; shift >= 0; shift -= DIGIT_BITS) {
        uint32_t counts[DIGITS] = {0};
        for (const ff_durations *set = p->first; set < p->end; set++) {
            for (size_t i = 0; i < set->count; i++) {
                int64_t leading = set->items[i].duration >> shift;
                if (leading >> DIGIT_BITS == found)
                    counts[leading & (DIGITS - 1)]++;
            }
        }
        int digit = 0;
        for (; rank >= counts[digit]; digit++)
            rank -= counts[digit];
        found = found * DIGITS + digit;
    }
    return found;
}

static int64_t percentile(const pool *p, uint64_t percent)
{
    return duration_of_rank(p, (size_t)((p->count * percent + 99) / 100 - 1));
}

ff_percentiles ff_durations_percentiles(const ff_durations *sets, size_t count)
{
    pool p = {.first = sets, .end = sets + count};
    for (const ff_durations *set = p.first; set < p.end; set++) {
        p.count += set->count;
        p.longest = MAX(p.longest, set->longest.duration);
    }
    return (ff_percentiles){percentile(&p, 50), percentile(&p, 90), percentile(&p, 99), p.longest};
}
