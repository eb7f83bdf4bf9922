#include "eventlog/lost_starts.h"

#include "base/memory.h"
#include "eventlog/events.h"
#include "timeline/open_spans.h"

#include <stdlib.h>

void ff_lost_starts_clear(ff_lost_starts *starts)
{
    g_clear_pointer(&starts->times, g_free);
}

static bool pair_spans(const ff_lost_starts *starts, ff_open_spans *open, GError **error)
{
    ff_event_filter filter = {.types = {[FF_EVENT_MESSAGE] = true, [FF_EVENT_RUN_THREAD] = true}};
    g_autoptr(ff_events) events = ff_events_open(starts->log, &filter, error);
    if (!events)
        return false;
    g_autofree uint32_t *running = g_new0(uint32_t, starts->log->lane_count);
    for (const ff_event *event; (event = ff_events_next(events));) {
        uint32_t *thread = &running[event->lane];
        if (event->type == FF_EVENT_RUN_THREAD) {
            *thread = ff_big_32(event->payload.data);
            continue;
        }
        ff_bytes text = event->payload;
        ff_span_edge edge = ff_span_take_prefix(&starts->prefixes, &text);
        if (edge == FF_SPAN_STOPS)
            ff_open_spans_stop(open, text, *thread);
        if (edge == FF_SPAN_STARTS && !ff_open_spans_start(open, text, *thread, event->time, error))
            return false;
    }
    return ff_events_check(events, error);
}

bool ff_lost_starts_search(ff_lost_starts *starts, GError **error)
{
    g_auto(ff_open_spans) open = {0};
    if (!pair_spans(starts, &open, error))
        return false;
    starts->times = FF_NEW(int64_t, open.all.length, error);
    if (!starts->times)
        return false;
    for (const GList *link = open.all.head; link; link = link->next)
        starts->times[starts->count++] = ((const ff_open_span *)link->data)->start;
    starts->is_searched = true;
    return true;
}

static int compare_times(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

bool ff_lost_starts_ask(ff_lost_starts *starts, int64_t time, bool *is_lost, GError **error)
{
    if (!starts->is_searched && !ff_lost_starts_search(starts, error))
        return false;
    *is_lost = bsearch(&time, starts->times, starts->count, sizeof time, compare_times) != NULL;
    return true;
}
