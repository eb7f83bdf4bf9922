#include "timeline/meter.h"

#include "base/memory.h"

void ff_meter_clear(ff_meter *meter)
{
    g_free(meter->states);
    g_free(meter->open);
    g_free(meter->edges);
}

static inline void move_clocks(ff_meter *meter, int64_t time)
{
    if (ff_meter_is_open(meter, FF_GC_TRACK))
        meter->collected += time - meter->now;
    meter->now = time;
}

/* The last bucket holds the stretch's end too. */
static void enter_bucket(ff_meter *meter, uint32_t bucket)
{
    const ff_timeline *timeline = meter->timeline;
    meter->bucket = bucket;
    meter->edges[bucket].collected = meter->collected;
    meter->bucket_end =
        bucket + 1 < timeline->bucket_count ? meter->edges[bucket + 1].time : INT64_MAX;
}

void ff_meter_advance(ff_meter *meter, int64_t time)
{
    while (meter->counting && time >= meter->bucket_end) {
        move_clocks(meter, meter->bucket_end);
        enter_bucket(meter, meter->bucket + 1);
    }
    move_clocks(meter, time);
}

static inline int64_t clock_of(const ff_track *track, int64_t time, int64_t collected)
{
    bool pauses = track->kind == FF_TRACK_SPAN || track->kind == FF_TRACK_WORK;
    return pauses ? time - collected : time;
}

static inline void open_now(ff_meter *meter, uint32_t track)
{
    ff_track_state *state = &meter->states[track];
    state->since = meter->now;
    state->since_bucket = meter->bucket;
    state->clock_since = clock_of(&meter->timeline->tracks[track], meter->now, meter->collected);
}

static bool spread_over_buckets(ff_meter *meter, ff_track *track, const ff_track_state *state,
                                GError **error)
{
    int64_t from = state->clock_since;
    for (uint32_t bucket = state->since_bucket; bucket <= meter->bucket; bucket++) {
        const ff_meter_edge *edge = &meter->edges[bucket];
        int64_t to = bucket == meter->bucket ? clock_of(track, meter->now, meter->collected)
                                             : clock_of(track, edge[1].time, edge[1].collected);
        double share = (double)(to - from) / (double)(edge[1].time - edge[0].time);
        if (!ff_timeline_add_share(meter->timeline, track, bucket, share, error))
            return false;
        from = to;
    }
    return true;
}

/* Counts the time since the track opened. What only touches the stretch's edge is not in it. */
static inline bool count(ff_meter *meter, uint32_t number, GError **error)
{
    ff_timeline *timeline = meter->timeline;
    ff_track *track = &timeline->tracks[number];
    const ff_track_state *state = &meter->states[number];
    if (meter->now == timeline->stretch.start || state->since == timeline->stretch.end)
        return true;
    if (!track->active && !ff_timeline_activate(timeline, number, state->since, error))
        return false;
    track->total += clock_of(track, meter->now, meter->collected) - state->clock_since;
    return timeline->bucket_count == 0 || spread_over_buckets(meter, track, state, error);
}

bool ff_meter_begin(ff_meter *meter, GError **error)
{
    const ff_timeline *timeline = meter->timeline;
    if (!ff_resize(&meter->edges, timeline->bucket_count + 1, sizeof *meter->edges, error))
        return false;
    for (uint32_t bucket = 0; timeline->bucket_count && bucket <= timeline->bucket_count; bucket++)
        meter->edges[bucket].time = ff_timeline_edge(timeline, bucket);
    move_clocks(meter, timeline->stretch.start);
    enter_bucket(meter, 0);
    for (uint32_t i = 0; i < meter->open_count; i++)
        open_now(meter, meter->open[i]);
    meter->counting = true;
    return true;
}

bool ff_meter_end(ff_meter *meter, GError **error)
{
    ff_meter_advance(meter, meter->timeline->stretch.end);
    meter->counting = false;
    for (uint32_t i = 0; i < meter->open_count; i++)
        if (!count(meter, meter->open[i], error))
            return false;
    return true;
}

static bool add_states(ff_meter *meter, GError **error)
{
    size_t needed = meter->timeline->track_count;
    if (!FF_RESERVE(meter->states, meter->state_capacity, needed, error) ||
        !FF_RESERVE(meter->open, meter->open_capacity, needed, error))
        return false;
    while (meter->state_count < needed)
        meter->states[meter->state_count++] = (ff_track_state){0};
    return true;
}

bool ff_meter_start(ff_meter *meter, uint32_t track, GError **error)
{
    if (track >= meter->state_count && !add_states(meter, error))
        return false;
    if (meter->states[track].depth++ > 0)
        return true;
    meter->states[track].place = meter->open_count;
    meter->open[meter->open_count++] = track;
    open_now(meter, track);
    return true;
}

bool ff_meter_stop(ff_meter *meter, uint32_t track, GError **error)
{
    if (!ff_meter_is_open(meter, track) || --meter->states[track].depth > 0)
        return true;
    uint32_t place = meter->states[track].place;
    meter->open[place] = meter->open[--meter->open_count];
    meter->states[meter->open[place]].place = place;
    return !meter->counting || count(meter, track, error);
}
