#include "eventlog/replay.h"

#include "base/memory.h"
#include "base/text.h"
#include "eventlog/identity.h"
#include "timeline/meter.h"

#define MARKER_CHARACTERS 200

/* What a capability is in the middle of, which ends where its events are lost. */
typedef struct {
    uint64_t collections;
    uint32_t thread; /* its track; 0 if none runs */
} lane_state;

struct ff_replay {
    ff_eventlog *log;
    ff_events *events;
    const ff_event *next;
    ff_timeline timeline;
    ff_meter meter;
    lane_state *lanes;
    const char *window;
    uint32_t window_span;
    int64_t heap_size, heap_live;
    uint32_t heap_bucket; /* the first that has no figures for the heap yet */
};

ff_replay *ff_replay_new(ff_eventlog *log, const ff_range_request *request, GError **error)
{
    static const ff_event_type types[] = {
        FF_EVENT_CREATE_THREAD, FF_EVENT_RUN_THREAD, FF_EVENT_STOP_THREAD, FF_EVENT_THREAD_LABEL,
        FF_EVENT_GC_START,      FF_EVENT_GC_END,     FF_EVENT_MESSAGE,     FF_EVENT_MARKER,
        FF_EVENT_HEAP_SIZE,     FF_EVENT_HEAP_LIVE};
    g_autoptr(ff_replay) replay = g_new(ff_replay, 1);
    *replay = (ff_replay){.log = log,
                          .meter = {.timeline = &replay->timeline},
                          .lanes = g_new0(lane_state, log->lane_count),
                          .window = request->window,
                          .window_span = FF_NONE,
                          .heap_size = -1,
                          .heap_live = -1};
    if (!ff_timeline_init(&replay->timeline, request->start_prefix, request->stop_prefix, error))
        return NULL;
    ff_event_filter filter = {.lost_lanes = true};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        filter.types[types[i]] = true;
    ff_identity_begin(&replay->timeline.run, log, &filter);
    replay->events = ff_events_open(log, &filter, error);
    if (!replay->events)
        return NULL;
    replay->next = ff_events_next(replay->events);
    return g_steal_pointer(&replay);
}

void ff_replay_free(ff_replay *replay)
{
    if (!replay)
        return;
    ff_events_free(replay->events);
    ff_meter_clear(&replay->meter);
    ff_timeline_clear(&replay->timeline);
    g_free(replay->lanes);
    g_free(replay);
}

static bool stop_thread(ff_replay *replay, uint32_t track, GError **error)
{
    ff_meter *meter = &replay->meter;
    return !ff_meter_is_open(meter, track) ||
           (ff_meter_stop(meter, track, error) && ff_meter_stop(meter, FF_WORK_TRACK, error));
}

/* In a damaged log some of its stops may be missing. */
static bool finish_thread(ff_replay *replay, uint32_t track, GError **error)
{
    replay->timeline.tracks[track].died = replay->meter.now;
    while (ff_meter_is_open(&replay->meter, track))
        if (!stop_thread(replay, track, error))
            return false;
    return true;
}

static bool play_thread(ff_replay *replay, const ff_event *event, GError **error)
{
    ff_timeline *timeline = &replay->timeline;
    uint32_t track = ff_timeline_thread(timeline, ff_big_32(event->payload.data), error);
    if (track == FF_NONE)
        return false;
    switch (event->type) {
    case FF_EVENT_CREATE_THREAD:
        timeline->tracks[track].born = event->time;
        return true;
    case FF_EVENT_RUN_THREAD:
        replay->lanes[event->lane].thread = track;
        timeline->threads_ran = true;
        return ff_meter_start(&replay->meter, track, error) &&
               ff_meter_start(&replay->meter, FF_WORK_TRACK, error);
    case FF_EVENT_STOP_THREAD:
        replay->lanes[event->lane].thread = 0;
        return ff_big_16(event->payload.data + 4) == FF_THREAD_FINISHED
                   ? finish_thread(replay, track, error)
                   : stop_thread(replay, track, error);
    default:
        return ff_timeline_label(timeline, track, ff_bytes_after(event->payload, 4), error);
    }
}

static bool play_message(ff_replay *replay, const ff_event *event, GError **error)
{
    ff_timeline *timeline = &replay->timeline;
    uint32_t known = timeline->spans.count;
    ff_span_edge edge;
    if (!ff_spans_read(&timeline->spans, event->payload, &edge, error))
        return false;
    if (edge.span == FF_NONE)
        return true;
    uint32_t track = ff_timeline_span(timeline, edge.span, error);
    if (edge.span == known && replay->window && replay->window_span == FF_NONE)
        replay->window_span = ff_spans_find(&timeline->spans, ff_bytes_of(replay->window));
    if (track == FF_NONE || edge.span == replay->window_span)
        return track != FF_NONE;
    return edge.starts ? ff_meter_start(&replay->meter, track, error)
                       : ff_meter_stop(&replay->meter, track, error);
}

static bool end_collection(ff_replay *replay, lane_state *lane, GError **error)
{
    if (lane->collections == 0)
        return true;
    lane->collections--;
    return ff_meter_stop(&replay->meter, FF_GC_TRACK, error);
}

static bool lose_lane(ff_replay *replay, const ff_event *event, GError **error)
{
    lane_state *lane = &replay->lanes[event->lane];
    if (replay->timeline.lost_from < 0 &&
        replay->log->lanes[event->lane].capability != FF_NO_CAPABILITY)
        replay->timeline.lost_from = event->time;
    while (lane->collections > 0)
        if (!end_collection(replay, lane, error))
            return false;
    return lane->thread == 0 || stop_thread(replay, lane->thread, error);
}

/* NULL outside a stretch, and where there are only totals. */
static ff_bucket *present_bucket(const ff_replay *replay)
{
    bool wanted = replay->meter.counting && replay->timeline.bucket_count > 0;
    return wanted ? &replay->timeline.buckets[replay->meter.bucket] : NULL;
}

/* The heap is measured at collections, and each figure stands until the next. */
static void carry_heap_to(ff_replay *replay, const ff_bucket *last)
{
    ff_bucket *buckets = replay->timeline.buckets;
    for (; last && buckets + replay->heap_bucket <= last; replay->heap_bucket++) {
        buckets[replay->heap_bucket].heap_size = replay->heap_size;
        buckets[replay->heap_bucket].heap_live = replay->heap_live;
    }
}

static void play_heap(ff_replay *replay, const ff_event *event)
{
    ff_bucket *bucket = present_bucket(replay);
    carry_heap_to(replay, bucket);
    int64_t bytes = (int64_t)MIN(ff_big_64(event->payload.data + 4), INT64_MAX);
    *(event->type == FF_EVENT_HEAP_SIZE ? &replay->heap_size : &replay->heap_live) = bytes;
    if (!bucket)
        return;
    bucket->heap_size = MAX(bucket->heap_size, replay->heap_size);
    bucket->heap_live = MAX(bucket->heap_live, replay->heap_live);
}

static void play_marker(const ff_replay *replay, const ff_event *event)
{
    ff_bucket *bucket = present_bucket(replay);
    if (!bucket || bucket->marker_count++ > 0)
        return;
    bucket->marker = ff_text_excerpt(event->payload, MARKER_CHARACTERS);
    bucket->marker_time = event->time;
}

static bool play(ff_replay *replay, const ff_event *event, GError **error)
{
    switch (event->type) {
    case FF_EVENT_MESSAGE:
        return play_message(replay, event, error);
    case FF_EVENT_CREATE_THREAD:
    case FF_EVENT_RUN_THREAD:
    case FF_EVENT_STOP_THREAD:
    case FF_EVENT_THREAD_LABEL:
        return play_thread(replay, event, error);
    case FF_EVENT_GC_START:
        replay->lanes[event->lane].collections++;
        return ff_meter_start(&replay->meter, FF_GC_TRACK, error);
    case FF_EVENT_GC_END:
        return end_collection(replay, &replay->lanes[event->lane], error);
    case FF_EVENT_LANE_LOST:
        return lose_lane(replay, event, error);
    case FF_EVENT_HEAP_SIZE:
    case FF_EVENT_HEAP_LIVE:
        play_heap(replay, event);
        return true;
    case FF_EVENT_MARKER:
        play_marker(replay, event);
        return true;
    default:
        ff_identity_read(&replay->timeline.run, event);
        return true;
    }
}

static bool play_through(ff_replay *replay, int64_t last_time, GError **error)
{
    for (; replay->next && replay->next->time <= last_time;
         replay->next = ff_events_next(replay->events)) {
        ff_meter_advance(&replay->meter, replay->next->time);
        if (!play(replay, replay->next, error))
            return false;
    }
    return ff_events_check(replay->events, error);
}

const ff_timeline *ff_replay_stretch(ff_replay *replay, ff_stretch stretch, uint32_t buckets,
                                     GError **error)
{
    ff_timeline *timeline = &replay->timeline;
    replay->heap_bucket = 0;
    if (!ff_timeline_reset(timeline, stretch, buckets, error) ||
        !play_through(replay, stretch.start - 1, error) || !ff_meter_begin(&replay->meter, error) ||
        !play_through(replay, stretch.end, error) || !ff_meter_end(&replay->meter, error))
        return NULL;
    if (timeline->bucket_count > 0)
        carry_heap_to(replay, &timeline->buckets[timeline->bucket_count - 1]);
    if (timeline->active_count > 1)
        ff_sort(timeline->active, timeline->active_count, sizeof *timeline->active,
                ff_timeline_by_name, timeline);
    return timeline;
}
