/* Turns starts and stops into a timeline's totals and buckets.
 *
 * User spans pause during GC. Rather than stop and restart every open span at each collection, they
 * are timed by a second clock, which stands still while GC is open. */
#ifndef FF_TIMELINE_METER_H
#define FF_TIMELINE_METER_H

#include "timeline/timeline.h"

typedef struct {
    uint64_t depth; /* starts, less stops */
    uint32_t place; /* in `open`, while the depth is not 0 */
    uint32_t since_bucket;
    int64_t since, clock_since; /* the time, and the track's own clock, when it opened */
} ff_track_state;

typedef struct {
    int64_t time;
    int64_t collected; /* known once the time has come */
} ff_meter_edge;

/* Set `timeline` and zero the rest. */
typedef struct {
    ff_timeline *timeline;
    ff_track_state *states; /* by track */
    size_t state_count, state_capacity;
    uint32_t *open;
    uint32_t open_count;
    size_t open_capacity;

    int64_t now;
    int64_t collected; /* how long GC has been open, up to `now` */
    bool counting;     /* within a stretch */
    uint32_t bucket;   /* that holds `now` */
    int64_t bucket_end;
    ff_meter_edge *edges; /* where each bucket starts, and the last one ends */
} ff_meter;

void ff_meter_clear(ff_meter *meter);

/* Starts to count at the start of the timeline's stretch, which must not be past. */
bool ff_meter_begin(ff_meter *meter, GError **error);

/* Counts what is still open up to the stretch's end. It stays open for a later stretch. */
bool ff_meter_end(ff_meter *meter, GError **error);

/* Time never goes back, nor past the stretch's end while counting. */
void ff_meter_advance(ff_meter *meter, int64_t time);

/* Starts nest: only the outermost pair counts. A stop with no start is ignored. */
bool ff_meter_start(ff_meter *meter, uint32_t track, GError **error);
bool ff_meter_stop(ff_meter *meter, uint32_t track, GError **error);

static inline bool ff_meter_is_open(const ff_meter *meter, uint32_t track)
{
    return track < meter->state_count && meter->states[track].depth > 0;
}

#endif
