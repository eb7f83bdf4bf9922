#include "export/timeline_trace.h"

#include "base/memory.h"
#include "base/text.h"

enum { CAPABILITIES = 1, SPANS, THREADS };

/* Viewers expect lanes' numbers to differ across groups. The other lanes have their tracks'. */
#define FIRST_SPAN_LANE (FF_MAX_THREADS + 2 * FF_MAX_SPANS)

static uint32_t *entry_of(ff_lane_table *table, uint32_t place, GError **error)
{
    if (!FF_RESERVE(table->items, table->capacity, (size_t)place + 1, error))
        return NULL;
    while (table->count <= place)
        table->items[table->count++] = 0;
    return &table->items[place];
}

static ff_trace_lane span_lane(uint32_t lane)
{
    return (ff_trace_lane){SPANS, FIRST_SPAN_LANE + lane};
}

static ff_trace_lane track_lane(const ff_timeline *timeline, uint32_t track)
{
    bool is_thread = timeline->tracks[track].kind == FF_TRACK_THREAD;
    return (ff_trace_lane){is_thread ? THREADS : CAPABILITIES, track + 1};
}

static void write_ends(ff_timeline_trace *tracer, ff_trace_lane lane, const char *name,
                       const ff_interval *interval)
{
    ff_trace_enter(&tracer->trace, lane, name, interval->start);
    ff_trace_leave(&tracer->trace, lane, name, interval->end);
}

static uint32_t add_span_lane(ff_timeline_trace *tracer, ff_span_name name)
{
    tracer->span_lanes++;
    ff_trace_name_lane(&tracer->trace, span_lane(tracer->span_lanes), name.name.data);
    return tracer->span_lanes;
}

static bool open_span(void *data, G_GNUC_UNUSED const ff_meter *meter, ff_open_span *span,
                      GError **error)
{
    ff_timeline_trace *tracer = data;
    uint32_t *first_free = entry_of(&tracer->free_by_name, span->name.number, error);
    if (!first_free)
        return false;
    uint32_t lane = *first_free ? *first_free : add_span_lane(tracer, span->name);
    if (*first_free)
        *first_free = tracer->next_free.items[lane];
    span->has_note = true;
    span->note.lane = lane;
    return true;
}

static bool write_span(void *data, const ff_meter *meter, const ff_open_span *span,
                       G_GNUC_UNUSED bool cut, GError **error)
{
    ff_timeline_trace *tracer = data;
    ff_span_name name = span->name;
    uint32_t lane = span->has_note ? span->note.lane : add_span_lane(tracer, name);
    g_autofree char *title = ff_span_name_title(name);
    ff_interval interval = {.start = MAX(span->start, meter->timeline->stretch.start),
                            .end = meter->now};
    write_ends(tracer, span_lane(lane), title, &interval);

    uint32_t *first_free = entry_of(&tracer->free_by_name, name.number, error);
    if (!first_free || !entry_of(&tracer->next_free, lane, error))
        return false;
    tracer->next_free.items[lane] = *first_free;
    *first_free = lane;
    return true;
}

static bool write_slice(ff_timeline_trace *tracer, const ff_timeline *timeline, uint32_t track,
                        const char *name, const ff_interval *interval, GError **error)
{
    uint32_t *used = entry_of(&tracer->by_track, track, error);
    if (!used)
        return false;
    ff_trace_lane lane = track_lane(timeline, track);
    *used = lane.number;
    write_ends(tracer, lane, name, interval);
    return true;
}

static bool write_thread(ff_timeline_trace *tracer, const ff_timeline *timeline,
                         const ff_interval *interval, GError **error)
{
    if (!write_slice(tracer, timeline, interval->track, ff_activity_phrase(interval->activity),
                     interval, error))
        return false;
    if (interval->activity != FF_RUNNING || interval->tag == FF_NONE)
        return true;
    g_autofree char *name = ff_thread_name(timeline, &timeline->tracks[interval->track]);
    return write_slice(tracer, timeline, ff_capability_track(interval->tag), name, interval, error);
}

static const char *name_of_collection(const ff_timeline *timeline, uint32_t generation)
{
    if (generation == FF_NONE)
        return "GC";
    return ff_timeline_is_major(timeline, generation) ? "major GC" : "minor GC";
}

static bool write_interval(void *data, const ff_meter *meter, const ff_interval *interval,
                           GError **error)
{
    const ff_timeline *timeline = meter->timeline;
    switch (timeline->tracks[interval->track].kind) {
    case FF_TRACK_THREAD:
        return write_thread(data, timeline, interval, error);
    case FF_TRACK_GC:
        return write_slice(data, timeline, FF_GC_TRACK, name_of_collection(timeline, interval->tag),
                           interval, error);
    case FF_TRACK_SYNC:
        return write_slice(data, timeline, FF_SYNC_TRACK, "sync pause", interval, error);
    default:
        return true;
    }
}

static void write_marker(void *data, int64_t time, ff_bytes text)
{
    ff_timeline_trace *tracer = data;
    g_autofree char *clean = ff_text_clean(text);
    ff_trace_marker(&tracer->trace, clean, time);
}

ff_observer ff_timeline_trace_observer(ff_timeline_trace *tracer)
{
    return (ff_observer){.span_opened = open_span,
                         .span_ended = write_span,
                         .ended = write_interval,
                         .marked = write_marker,
                         .data = tracer};
}

void ff_timeline_trace_begin(ff_timeline_trace *tracer, ff_output *output)
{
    ff_timeline_trace_clear(tracer);
    tracer->trace = ff_trace_begin(output);
    ff_trace_name_group(&tracer->trace, CAPABILITIES, "Capabilities");
    ff_trace_name_group(&tracer->trace, SPANS, "User spans");
    ff_trace_name_group(&tracer->trace, THREADS, "Threads");
}

static char *lane_name(const ff_timeline *timeline, const ff_track *track)
{
    if (track->kind == FF_TRACK_SYNC)
        return g_strdup("Sync pauses");
    if (track->kind == FF_TRACK_CAPABILITY)
        return g_strdup_printf("Capability %u", track->id);
    return ff_track_title(timeline, track);
}

/* Threads are named last, when they have all their labels. */
void ff_timeline_trace_end(ff_timeline_trace *tracer, const ff_timeline *timeline)
{
    for (uint32_t track = 0; track < tracer->by_track.count; track++) {
        if (tracer->by_track.items[track] == 0)
            continue;
        g_autofree char *name = lane_name(timeline, &timeline->tracks[track]);
        ff_trace_name_lane(&tracer->trace, track_lane(timeline, track), name);
    }
    ff_trace_end(&tracer->trace);
}

void ff_timeline_trace_clear(ff_timeline_trace *tracer)
{
    g_free(tracer->by_track.items);
    g_free(tracer->free_by_name.items);
    g_free(tracer->next_free.items);
    *tracer = (ff_timeline_trace){0};
}
