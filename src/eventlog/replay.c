#include "eventlog/replay.h"

#include "base/memory.h"
#include "base/redact.h"
#include "eventlog/identity.h"
#include "eventlog/lost_starts.h"
#include "eventlog/schedule.h"
#include "profile/markers.h"

/* 4 PiB, so that the sum over all capabilities cannot overflow. */
#define MOST_BYTES ((uint64_t)1 << 52)

struct ff_replay {
    ff_eventlog *log;
    ff_replay_options options;
    ff_events *events;
    const ff_event *next;
    ff_timeline timeline;
    ff_meter meter;
    ff_schedule schedule;
    ff_span_prefixes prefixes;
    ff_span_name window; /* its text is NULL if there is none */
    ff_lost_starts lost_starts;
    /* Their search takes as long as the replay, and mostly finds none. So the first stretch is
     * played as if there were none, and again if that was wrong. */
    GHashTable *assumed;      /* the tracks for which that was done; NULL once it may not be */
    ff_open_spans open_spans; /* for an observer */
    int64_t *allocated;       /* by lane: so far */
    int64_t heap_size, heap_live;
    uint32_t heap_bucket; /* the first that has no figures for the heap yet */
    bool has_censuses;
};

static uint32_t count_capabilities(const ff_eventlog *log)
{
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < log->lane_count; lane++)
        if (log->lanes[lane].capability < FF_MAX_LANES)
            count = MAX(count, log->lanes[lane].capability + 1U);
    return count;
}

static ff_event_filter filter_for(const ff_replay_options *options)
{
    static const ff_event_type censuses[] = {FF_EVENT_HEAP_PROFILE, FF_EVENT_CENSUS_START};
    static const ff_event_type details[] = {FF_EVENT_MARKER, FF_EVENT_ALLOCATED, FF_EVENT_HEAP_SIZE,
                                            FF_EVENT_HEAP_LIVE};
    ff_event_filter filter = {.types = {[FF_EVENT_MESSAGE] = !options->without_spans}};
    ff_event_filter_add(&filter, censuses, G_N_ELEMENTS(censuses));
    if (options->detailed)
        ff_event_filter_add(&filter, details, G_N_ELEMENTS(details));
    return filter;
}

static bool start_over(ff_replay *replay, GError **error)
{
    ff_eventlog *log = replay->log;
    const ff_replay_options *options = &replay->options;
    *replay = (ff_replay){.log = log,
                          .options = *options,
                          .prefixes = replay->lost_starts.prefixes,
                          .lost_starts = replay->lost_starts,
                          .allocated = g_new0(int64_t, log->lane_count),
                          .heap_size = -1,
                          .heap_live = -1};
    if (!ff_timeline_init(&replay->timeline, count_capabilities(log), error))
        return false;
    if (options->window)
        replay->window = ff_span_name_parse(ff_bytes_of(options->window));
    if (!ff_meter_init(&replay->meter, &replay->timeline, options->observer, error))
        return false;
    ff_event_filter filter = filter_for(options);
    ff_schedule_init(&replay->schedule, log, &replay->meter, options->detailed, &filter);
    ff_identity_begin(&replay->timeline.run, log, &filter);
    replay->events = ff_events_open(log, &filter, error);
    if (!replay->events)
        return false;
    replay->next = ff_events_next(replay->events);
    return true;
}

/* All but what start_over() keeps. */
static void forget(ff_replay *replay)
{
    ff_events_free(replay->events);
    ff_schedule_clear(&replay->schedule);
    ff_meter_clear(&replay->meter);
    ff_timeline_clear(&replay->timeline);
    ff_open_spans_clear(&replay->open_spans);
    g_free(replay->allocated);
}

ff_replay *ff_replay_new(ff_eventlog *log, const ff_replay_options *options, GError **error)
{
    g_autoptr(ff_replay) replay = g_new(ff_replay, 1);
    ff_span_prefixes prefixes = ff_span_prefixes_of(options->start_prefix, options->stop_prefix);
    *replay = (ff_replay){
        .log = log, .options = *options, .lost_starts = {.log = log, .prefixes = prefixes}};
    if (!start_over(replay, error))
        return NULL;
    if (!options->observer.data) /* which would be told of everything twice */
        replay->assumed = g_hash_table_new(NULL, NULL);
    return g_steal_pointer(&replay);
}

void ff_replay_free(ff_replay *replay)
{
    if (!replay)
        return;
    forget(replay);
    ff_lost_starts_clear(&replay->lost_starts);
    g_clear_pointer(&replay->assumed, g_hash_table_unref);
    g_free(replay);
}

/* A track is open while any of its spans is. One that never stops lasts until the next starts. */
static bool open_track(ff_replay *replay, ff_bytes text, GError **error)
{
    ff_timeline *timeline = &replay->timeline;
    ff_meter *meter = &replay->meter;
    uint32_t span = ff_spans_add(&timeline->spans, text, error);
    if (span == FF_NONE)
        return false;
    if (span == timeline->span_track_count && !ff_timeline_add_span(timeline, error))
        return false;
    uint32_t track = timeline->span_tracks[span];
    int64_t *last_start = &timeline->tracks[track].last_start;
    bool is_lost = false;
    if (ff_meter_is_open(meter, track) && replay->assumed)
        g_hash_table_insert(replay->assumed, GUINT_TO_POINTER(track), replay);
    else if (ff_meter_is_open(meter, track) &&
             !ff_lost_starts_ask(&replay->lost_starts, *last_start, &is_lost, error))
        return false;
    if (is_lost && !ff_meter_stop(meter, track, error))
        return false;
    *last_start = meter->now;
    return ff_meter_start(meter, track, FF_NONE, error);
}

static bool close_track(ff_replay *replay, ff_bytes text, GError **error)
{
    const ff_timeline *timeline = &replay->timeline;
    uint32_t span = ff_spans_find(&timeline->spans, text);
    return span == FF_NONE || ff_meter_stop(&replay->meter, timeline->span_tracks[span], error);
}

static bool open_span(ff_replay *replay, ff_bytes text, uint32_t thread, GError **error)
{
    const ff_meter *meter = &replay->meter;
    ff_open_span *span = ff_open_spans_start(&replay->open_spans, text, thread, meter->now, error);
    if (!span)
        return false;
    if (!meter->counting || meter->now == replay->timeline.stretch.end)
        return true;
    return meter->observer.span_opened(meter->observer.data, meter, span, error);
}

/* What only touches the stretch's edge is not in it. */
static bool report_span(const ff_replay *replay, const ff_open_span *span, bool cut, GError **error)
{
    const ff_meter *meter = &replay->meter;
    const ff_stretch *stretch = &replay->timeline.stretch;
    if (meter->now == stretch->start || span->start == stretch->end)
        return true;
    cut |= span->start < stretch->start;
    return meter->observer.span_ended(meter->observer.data, meter, span, cut, error);
}

static bool close_span(ff_replay *replay, ff_bytes text, uint32_t thread, GError **error)
{
    const ff_open_span *span = ff_open_spans_stop(&replay->open_spans, text, thread);
    replay->timeline.guessed_span = replay->open_spans.guessed;
    return !span || !replay->meter.counting || report_span(replay, span, false, error);
}

static bool cut_open_spans(ff_replay *replay, GError **error)
{
    for (const GList *link = replay->open_spans.all.head; link; link = link->next) {
        ff_open_span *span = link->data;
        if (!report_span(replay, span, true, error))
            return false;
        span->has_note = false;
    }
    return true;
}

static bool is_window(const ff_replay *replay, ff_bytes text)
{
    if (!replay->window.name.data)
        return false;
    ff_span_name name = ff_span_name_parse(text);
    return name.subscript == replay->window.subscript &&
           ff_bytes_equal(name.name, replay->window.name);
}

static bool play_message(ff_replay *replay, const ff_event *event, GError **error)
{
    ff_bytes text = event->payload;
    ff_span_edge edge = ff_span_take_prefix(&replay->prefixes, &text);
    if (edge == FF_NO_SPAN || is_window(replay, text))
        return true;
    if (!replay->meter.observer.span_ended)
        return edge == FF_SPAN_STARTS ? open_track(replay, text, error)
                                      : close_track(replay, text, error);
    uint32_t thread = replay->schedule.lanes[event->lane].thread;
    return edge == FF_SPAN_STARTS ? open_span(replay, text, thread, error)
                                  : close_span(replay, text, thread, error);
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

static int64_t bytes_of(const ff_event *event)
{
    return (int64_t)MIN(ff_big_64(event->payload.data + 4), MOST_BYTES);
}

static void play_heap(ff_replay *replay, const ff_event *event)
{
    ff_bucket *bucket = present_bucket(replay);
    carry_heap_to(replay, bucket);
    if (event->type == FF_EVENT_HEAP_SIZE)
        replay->heap_size = bytes_of(event);
    else
        replay->heap_live = bytes_of(event);
    if (event->type == FF_EVENT_HEAP_LIVE && replay->meter.counting)
        replay->timeline.residency = MAX(replay->timeline.residency, replay->heap_live);
    if (!bucket)
        return;
    bucket->heap_size = MAX(bucket->heap_size, replay->heap_size);
    bucket->heap_live = MAX(bucket->heap_live, replay->heap_live);
}

static void play_allocation(ff_replay *replay, const ff_event *event)
{
    int64_t *so_far = &replay->allocated[event->lane];
    int64_t gain = bytes_of(event) - *so_far;
    if (gain <= 0)
        return;
    *so_far += gain;
    if (replay->meter.counting)
        replay->timeline.allocated += gain;
}

static void play_marker(const ff_replay *replay, const ff_event *event)
{
    const ff_observer *observer = &replay->meter.observer;
    if (observer->marked && replay->meter.counting)
        observer->marked(observer->data, event->time, event->payload);
    ff_bucket *bucket = present_bucket(replay);
    if (!bucket)
        return;
    if (bucket->marker_count == 0) {
        bucket->marker = ff_public_excerpt(event->payload, FF_MARKER_CHARACTERS);
        bucket->marker_time = event->time;
    }
    bucket->marker_count++;
}

static void note_censuses(ff_replay *replay)
{
    if (!replay->has_censuses)
        ff_notices_add(replay->log->notices, FF_NOTICE_WARNING,
                       "%s: GC time includes the heap profile's censuses, which +RTS -s of a "
                       "profiled build lists apart, as PROF" FF_ADVICE
                       "run without -h for the program's own pauses",
                       ff_input_name(replay->log->input));
    replay->has_censuses = true;
}

static bool play(ff_replay *replay, const ff_event *event, GError **error)
{
    switch (event->type) {
    case FF_EVENT_MESSAGE:
        return play_message(replay, event, error);
    case FF_EVENT_HEAP_SIZE:
    case FF_EVENT_HEAP_LIVE:
        play_heap(replay, event);
        return true;
    case FF_EVENT_ALLOCATED:
        play_allocation(replay, event);
        return true;
    case FF_EVENT_MARKER:
        play_marker(replay, event);
        return true;
    case FF_EVENT_HEAP_PROFILE:
    case FF_EVENT_CENSUS_START:
        note_censuses(replay);
        return true;
    case FF_EVENT_STARTUP:
    case FF_EVENT_CAPABILITY:
    case FF_EVENT_ARGUMENTS:
    case FF_EVENT_WALL_CLOCK:
    case FF_EVENT_SAMPLING:
        ff_identity_read(&replay->timeline.run, event);
        return true;
    default:
        return ff_schedule_play(&replay->schedule, event, error);
    }
}

static bool play_through(ff_replay *replay, int64_t last_time, GError **error)
{
    const ff_event *event = replay->next;
    for (; event && event->time <= last_time; event = ff_events_next(replay->events)) {
        ff_meter_advance(&replay->meter, event->time);
        if (!play(replay, event, error))
            return false;
    }
    replay->next = event;
    return ff_events_check(replay->events, error);
}

static const ff_timeline *play_stretch(ff_replay *replay, ff_stretch stretch, uint32_t buckets,
                                       GError **error)
{
    ff_timeline *timeline = &replay->timeline;
    replay->heap_bucket = 0;
    if (!ff_timeline_reset(timeline, stretch, buckets, error))
        return NULL;
    if (!play_through(replay, stretch.start - 1, error) || !ff_meter_begin(&replay->meter, error))
        return NULL;
    if (!play_through(replay, stretch.end, error) || !ff_meter_end(&replay->meter, error))
        return NULL;
    if (!cut_open_spans(replay, error))
        return NULL;
    if (timeline->bucket_count > 0)
        carry_heap_to(replay, &timeline->buckets[timeline->bucket_count - 1]);
    if (timeline->active_count > 1)
        ff_sort(timeline->active, timeline->active_count, sizeof *timeline->active,
                ff_timeline_by_name, timeline);
    return timeline;
}

/* A track with a lost START is still open at the end of the log. */
static gboolean may_have_lost_start(void *track, G_GNUC_UNUSED void *value, void *data)
{
    const ff_replay *replay = data;
    return replay->next || ff_meter_is_open(&replay->meter, GPOINTER_TO_UINT(track));
}

const ff_timeline *ff_replay_stretch(ff_replay *replay, ff_stretch stretch, uint32_t buckets,
                                     GError **error)
{
    const ff_timeline *timeline = play_stretch(replay, stretch, buckets, error);
    bool is_in_doubt =
        replay->assumed && g_hash_table_find(replay->assumed, may_have_lost_start, replay);
    g_clear_pointer(&replay->assumed, g_hash_table_unref);
    if (!timeline || !is_in_doubt)
        return timeline;
    if (!ff_lost_starts_search(&replay->lost_starts, error))
        return NULL;
    if (replay->lost_starts.count == 0)
        return timeline;
    forget(replay);
    return start_over(replay, error) ? play_stretch(replay, stretch, buckets, error) : NULL;
}
