#include "timeline/meter.h"

#include "base/memory.h"

static bool add_states(ff_meter *meter, GError **error)
{
    size_t needed = meter->timeline->track_count;
    if (!FF_RESERVE(meter->states, meter->state_capacity, needed, error) ||
        !FF_RESERVE(meter->present, meter->present_capacity, needed, error))
        return false;
    while (meter->state_count < needed)
        meter->states[meter->state_count++] = (ff_track_state){0};
    return true;
}

bool ff_meter_init(ff_meter *meter, ff_timeline *timeline, ff_observer observer, GError **error)
{
    *meter = (ff_meter){.timeline = timeline, .observer = observer};
    return add_states(meter, error);
}

void ff_meter_clear(ff_meter *meter)
{
    g_free(meter->states);
    g_free(meter->present);
    g_free(meter->edges);
}

static inline void move_clocks(ff_meter *meter, int64_t time)
{
    bool collecting = meter->states[FF_GC_TRACK].depth > 0;
    if (collecting)
        meter->collected += time - meter->now;
    if (collecting || meter->states[FF_SYNC_TRACK].depth > 0)
        meter->paused += time - meter->now;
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

static inline void restart_clocks(const ff_meter *meter, ff_track_state *state)
{
    state->since = meter->now;
    state->since_bucket = meter->bucket;
    state->collected_since = meter->collected;
    state->paused_since = meter->paused;
}

ff_interval ff_meter_so_far(const ff_meter *meter, uint32_t track)
{
    const ff_track_state *state = &meter->states[track];
    return (ff_interval){.track = track,
                         .activity = state->activity,
                         .start = state->since,
                         .end = meter->now,
                         .paused = meter->paused - state->paused_since,
                         .tag = state->tag,
                         .cut = state->cut};
}

static bool add_bar(ff_meter *meter, ff_track *track, const ff_track_state *state, GError **error)
{
    ff_bar bar = {.start = state->since, .end = meter->now, .activity = state->activity};
    return ff_timeline_add_bar(meter->timeline, track, bar, error);
}

static bool spread_over_buckets(ff_meter *meter, ff_track *track, const ff_track_state *state,
                                GError **error)
{
    bool is_long = (meter->now - state->since) >= ff_timeline_least_bar(meter->timeline);
    if (track->kind == FF_TRACK_SPAN && is_long && !add_bar(meter, track, state, error))
        return false;
    ff_meter_edge from = {state->since, state->collected_since};
    for (uint32_t bucket = state->since_bucket; bucket <= meter->bucket; bucket++) {
        const ff_meter_edge *edge = &meter->edges[bucket];
        ff_meter_edge to = edge[1];
        if (bucket == meter->bucket)
            to = (ff_meter_edge){meter->now, meter->collected};
        double width = (double)(edge[1].time - edge[0].time);
        int64_t counted =
            clock_of(track, to.time, to.collected) - clock_of(track, from.time, from.collected);
        ff_bucket_share cell = {.bucket = bucket, .share = (float)((double)counted / width)};
        if (!is_long)
            cell.brief = (float)((double)(to.time - from.time) / width);
        if (!ff_timeline_add_share(meter->timeline, track, cell, error))
            return false;
        from = to;
    }
    return true;
}

static inline bool count_open(ff_meter *meter, uint32_t number, GError **error)
{
    ff_timeline *timeline = meter->timeline;
    ff_track *track = &timeline->tracks[number];
    const ff_track_state *state = &meter->states[number];
    if (!track->active && !ff_timeline_activate(timeline, number, state->since, error))
        return false;
    int64_t length = meter->now - state->since;
    track->total += clock_of(track, length, meter->collected - state->collected_since);
    track->elapsed += length;
    track->longest = MAX(track->longest, length);
    track->times++;
    if (timeline->bucket_count == 0)
        return true;
    return spread_over_buckets(meter, track, state, error);
}

/* Waits are sampled where buckets start, so that their number does not follow the log's size. */
static bool count_wait(ff_meter *meter, uint32_t number, GError **error)
{
    ff_timeline *timeline = meter->timeline;
    const ff_track_state *state = &meter->states[number];
    bool is_sampled = state->since_bucket < meter->bucket || state->cut;
    if (timeline->bucket_count == 0 || !is_sampled)
        return true;
    return add_bar(meter, &timeline->tracks[number], state, error);
}

/* Counts the track's present activity. What only touches the stretch's edge is not in it. */
static inline bool count(ff_meter *meter, uint32_t track, GError **error)
{
    const ff_stretch *stretch = &meter->timeline->stretch;
    const ff_track_state *state = &meter->states[track];
    if (meter->now == stretch->start || state->since == stretch->end)
        return true;
    if (meter->observer.ended) {
        ff_interval interval = ff_meter_so_far(meter, track);
        if (!meter->observer.ended(meter->observer.data, meter, &interval, error))
            return false;
    }
    if (state->activity == FF_RUNNING)
        return count_open(meter, track, error);
    return count_wait(meter, track, error);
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
    for (uint32_t i = 0; i < meter->present_count; i++) {
        ff_track_state *state = &meter->states[meter->present[i]];
        restart_clocks(meter, state);
        state->cut = true;
    }
    meter->counting = true;
    return true;
}

bool ff_meter_end(ff_meter *meter, GError **error)
{
    ff_meter_advance(meter, meter->timeline->stretch.end);
    meter->counting = false;
    for (uint32_t i = 0; i < meter->present_count; i++) {
        meter->states[meter->present[i]].cut = true;
        if (!count(meter, meter->present[i], error))
            return false;
    }
    return true;
}

static inline bool change(ff_meter *meter, uint32_t track, ff_activity activity, GError **error)
{
    ff_track_state *state = &meter->states[track];
    if (state->activity == FF_ABSENT) {
        state->place = meter->present_count;
        meter->present[meter->present_count++] = track;
    } else if (meter->counting && !count(meter, track, error)) {
        return false;
    }
    if (activity == FF_ABSENT) {
        uint32_t last = meter->present[--meter->present_count];
        meter->present[state->place] = last;
        meter->states[last].place = state->place;
    }
    state->activity = activity;
    state->cut = false;
    restart_clocks(meter, state);
    return true;
}

bool ff_meter_start(ff_meter *meter, uint32_t track, uint32_t tag, GError **error)
{
    if (track >= meter->state_count && !add_states(meter, error))
        return false;
    if (meter->states[track].depth++ > 0)
        return true;
    if (!change(meter, track, FF_RUNNING, error))
        return false;
    meter->states[track].tag = tag;
    return true;
}

bool ff_meter_stop(ff_meter *meter, uint32_t track, GError **error)
{
    if (!ff_meter_is_open(meter, track))
        return true;
    if (--meter->states[track].depth > 0)
        return true;
    return change(meter, track, FF_ABSENT, error);
}

bool ff_meter_wait(ff_meter *meter, uint32_t thread, ff_activity cause, GError **error)
{
    if (thread >= meter->state_count && !add_states(meter, error))
        return false;
    if (ff_meter_is_open(meter, thread))
        return true;
    return change(meter, thread, cause, error);
}
