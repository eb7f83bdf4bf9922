#include "timeline/durations.h"

#include "base/memory.h"

#define PERCENTILES 3
#define DIGIT_BITS 9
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
    if (durations->count == 0 || timing.duration < durations->shortest)
        durations->shortest = timing.duration;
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

/* The search for the duration that has `rank` others before it. */
typedef struct {
    size_t rank;   /* among those that start with the digits found */
    int64_t found; /* its leading digits */
    uint32_t counts[DIGITS];
} search;

static void count_digits(const pool *p, int shift, search searches[PERCENTILES])
{
    for (const ff_durations *set = p->first; set < p->end; set++) {
        for (size_t i = 0; i < set->count; i++) {
            int64_t leading = set->items[i].duration >> shift;
            for (search *s = searches; s < searches + PERCENTILES; s++)
                if (leading >> DIGIT_BITS == s->found)
                    s->counts[leading & (DIGITS - 1)]++;
        }
    }
}

static void take_digit(search *s)
{
    int digit = 0;
    for (; s->rank >= s->counts[digit]; digit++)
        s->rank -= s->counts[digit];
    s->found = s->found * DIGITS + digit;
    memset(s->counts, 0, sizeof s->counts);
}

static size_t rank_of(const pool *p, uint64_t percent)
{
    return (size_t)((p->count * percent + 99) / 100 - 1);
}

/* They are found digit by digit, which takes a few passes, whatever the durations are, and no copy
 * of them. */
ff_percentiles ff_durations_percentiles(const ff_durations *sets, size_t count)
{
    pool p = {.first = sets, .end = sets + count};
    for (const ff_durations *set = p.first; set < p.end; set++) {
        p.count += set->count;
        p.longest = MAX(p.longest, set->longest.duration);
    }
    if (p.count == 1)
        return (ff_percentiles){p.longest, p.longest, p.longest, p.longest};
    search searches[PERCENTILES] = {
        {.rank = rank_of(&p, 50)}, {.rank = rank_of(&p, 90)}, {.rank = rank_of(&p, 99)}};
    int shift = 0;
    while (p.longest >> shift >= DIGITS)
        shift += DIGIT_BITS;
    for (; shift >= 0; shift -= DIGIT_BITS) {
        count_digits(&p, shift, searches);
        for (int i = 0; i < PERCENTILES; i++)
            take_digit(&searches[i]);
    }
    return (ff_percentiles){searches[0].found, searches[1].found, searches[2].found, p.longest};
}
