/* How long spans and pauses took, and where the slowest spans' time went. Times are wall time. */
#ifndef FF_TIMELINE_LATENCY_H
#define FF_TIMELINE_LATENCY_H

#include "base/notices.h"
#include "timeline/durations.h"
#include "timeline/meter.h"

/* Of spans and pauses together. */
#define FF_MAX_TIMINGS 200000000U
/* GHC allows no more. */
#define FF_MAX_GENERATIONS 64U

/* The kinds of pause: one for each generation, and then these. */
enum { FF_ANY_GENERATION = FF_MAX_GENERATIONS, FF_SYNC_PAUSES, FF_PAUSE_KINDS };

/* How many slow spans the first row has, and any other; and how many rows have any. */
#define FF_SLOWEST_OF_FIRST 5U
#define FF_SLOWEST_OF_OTHERS 3U
#define FF_MAX_EXPLAINED_ROWS 100U

#define FF_MAX_BYSTANDERS 3

/* A thread that ran during a span that it had not started. */
typedef struct {
    uint32_t id;
    char *name; /* as ff_thread_name() */
    int64_t running;
} ff_bystander;

typedef struct {
    const char *name; /* its row's */
    ff_timing timing;
    uint32_t
        thread; /* the id of the one that started it; FF_NONE if unknown, as are then its parts */
    int64_t parts[FF_ACTIVITIES];               /* they add up to the duration */
    ff_bystander bystanders[FF_MAX_BYSTANDERS]; /* busiest first, as far as they have names */
} ff_slow_span;

/* The spans of one name, whatever their subscripts. */
typedef struct {
    char *name;
    ff_durations durations;
    ff_percentiles percentiles;
    ff_slow_span *slowest; /* slowest first */
    uint32_t slowest_count;
} ff_span_row;

/* A zeroed value is empty. */
typedef struct {
    ff_run run;
    int64_t start, end; /* of all stretches */
    int64_t elapsed;    /* in them */
    int64_t allocated, residency;
    bool threads_ran;

    ff_span_row *rows; /* by the number of their name until finished; then the most uneven first */
    size_t row_count, row_capacity;
    ff_durations pauses[FF_PAUSE_KINDS];
    uint32_t generations;

    /* While the log is replayed. */
    ff_account *accounts; /* by a thread's track */
    size_t account_count, account_capacity;
    size_t timings;
    int64_t cut_count; /* spans that were open at an edge */
    int64_t longest_cut;
    const char *longest_cut_name;
} ff_latency;

void ff_latency_clear(ff_latency *latency);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_latency, ff_latency_clear)

/* For a detailed replay. Call the second after each of its stretches, and the third at the end.
 * That keeps `most_rows` rows, or all for 0, and says what the figures leave out. */
ff_observer ff_latency_observer(ff_latency *latency);
void ff_latency_add_stretch(ff_latency *latency, const ff_timeline *timeline);
void ff_latency_finish(ff_latency *latency, const ff_timeline *timeline, size_t most_rows,
                       ff_notices *notices);

/* Every row's slow spans, slowest first. The array does not own them. */
GPtrArray *ff_latency_slowest(const ff_latency *latency);

bool ff_any_span_has(const GPtrArray *spans, ff_activity part);

static inline bool ff_latency_is_major(const ff_latency *latency, uint32_t generation)
{
    return generation < FF_MAX_GENERATIONS && generation + 1 >= latency->generations;
}

#endif
