/* Turns starts and stops into a timeline's totals, cells and bars.
 *
 * User spans pause during GC. Rather than stop and restart every open span at each collection, they
 * are timed by a second clock, which stands still while GC is open. */
#ifndef FF_TIMELINE_METER_H
#define FF_TIMELINE_METER_H

#include "timeline/open_spans.h"
#include "timeline/timeline.h"

/* A time within the stretch in which a track was open, or a thread waited for one cause. */
typedef struct {
    uint32_t track;
    ff_activity activity; /* FF_RUNNING for any track that was open */
    int64_t start, end;
    int64_t paused; /* how much of it lies in collections and sync pauses */
    uint32_t tag;   /* a run's capability or a collection's generation; FF_NONE if not known */
    bool cut;       /* by an edge of the stretch */
} ff_interval;

typedef struct ff_meter ff_meter;

/* Hears of what happens within a stretch. It has all of these functions or none, but `marked` may
 * be NULL. It hears of user spans one by one, and they then have no tracks. A span's thread is a
 * track. One that opened before the stretch has no note. */
typedef struct {
    bool (*span_opened)(void *data, const ff_meter *meter, ff_open_span *span, GError **error);
    bool (*span_ended)(void *data, const ff_meter *meter, const ff_open_span *span, bool cut,
                       GError **error);
    bool (*ended)(void *data, const ff_meter *meter, const ff_interval *interval, GError **error);
    void (*marked)(void *data, int64_t time, ff_bytes text);
    void *data;
} ff_observer;

typedef struct {
    uint64_t depth;       /* starts, less stops */
    ff_activity activity; /* the rest holds unless this is FF_ABSENT */
    uint32_t place;       /* in `present` */
    uint32_t tag;
    bool cut;
    /* The meter's bucket and clocks when the activity began. */
    uint32_t since_bucket;
    int64_t since, collected_since, paused_since;
} ff_track_state;

typedef struct {
    int64_t time;
    int64_t collected; /* known once the time has come */
} ff_meter_edge;

struct ff_meter {
    ff_timeline *timeline;
    ff_observer observer;
    ff_track_state *states; /* by track */
    size_t state_count, state_capacity;
    uint32_t *present; /* the tracks that are open or waiting */
    uint32_t present_count;
    size_t present_capacity;

    int64_t now;
    int64_t collected; /* how long GC has been open, up to `now` */
    int64_t paused;    /* the same, with sync pauses */
    bool counting;     /* within a stretch */
    uint32_t bucket;   /* that holds `now` */
    int64_t bucket_end;
    ff_meter_edge *edges; /* where each bucket starts, and the last one ends */
};

/* Borrows the timeline. */
bool ff_meter_init(ff_meter *meter, ff_timeline *timeline, ff_observer observer, GError **error);
void ff_meter_clear(ff_meter *meter);

/* Starts to count at the start of the timeline's stretch, which must not be past. */
bool ff_meter_begin(ff_meter *meter, GError **error);

/* Counts what is still open up to the stretch's end. It stays open for a later stretch. */
bool ff_meter_end(ff_meter *meter, GError **error);

/* Time never goes back, nor past the stretch's end while counting. */
void ff_meter_advance(ff_meter *meter, int64_t time);

/* Starts nest: only the outermost pair counts. A stop with no start is ignored. */
bool ff_meter_start(ff_meter *meter, uint32_t track, uint32_t tag, GError **error);
bool ff_meter_stop(ff_meter *meter, uint32_t track, GError **error);

/* From now on the thread waits for this cause, or is absent. Ignored while it runs. */
bool ff_meter_wait(ff_meter *meter, uint32_t thread, ff_activity cause, GError **error);

/* What the track has been doing since its last change. It must have been started or have waited. */
ff_interval ff_meter_so_far(const ff_meter *meter, uint32_t track);

static inline ff_activity ff_meter_activity(const ff_meter *meter, uint32_t track)
{
    return track < meter->state_count ? meter->states[track].activity : FF_ABSENT;
}

static inline bool ff_meter_is_open(const ff_meter *meter, uint32_t track)
{
    return ff_meter_activity(meter, track) == FF_RUNNING;
}

#endif
