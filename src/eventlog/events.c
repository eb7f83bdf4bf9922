#include "eventlog/events.h"

#include "base/memory.h"

/* A lane that has an event, with that event. */
typedef struct {
    ff_event *event;
    ff_cursor *cursor;
} head;

struct ff_events {
    ff_event_filter filter;
    ff_cursor *cursors; /* by lane */
    uint32_t lane_count;
    head *heap; /* binary, with the earliest on top */
    size_t heap_size;
    bool lent; /* the top event was handed out */
    int64_t now;
    GError *failure;
};

/* Lanes take turns in no pattern, so this has no branch for the processor to guess at. */
static inline bool precedes(head a, head b)
{
    return a.event->time < b.event->time + (a.cursor < b.cursor);
}

/* Puts `moved` at this place, whose head it replaces, or as far below as it belongs. */
static inline void sift_down(ff_events *events, size_t place, head moved)
{
    head *heap = events->heap;
    for (size_t child = 2 * place + 1; child < events->heap_size; child = 2 * place + 1) {
        if (child + 1 < events->heap_size)
            child += precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], moved))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = moved;
}

ff_events *ff_events_open(ff_eventlog *log, const ff_event_filter *filter, GError **error)
{
    g_autoptr(ff_events) events = g_new(ff_events, 1);
    *events = (ff_events){.filter = *filter,
                          .cursors = g_new0(ff_cursor, log->lane_count),
                          .lane_count = log->lane_count,
                          .heap = g_new(head, log->lane_count)};
    for (uint32_t lane = 0; lane < log->lane_count; lane++) {
        ff_cursor *cursor = &events->cursors[lane];
        if (!ff_cursor_init(cursor, log, &events->filter, lane, 0, error) ||
            !ff_cursor_refill(cursor, error))
            return NULL;
        if (cursor->ready)
            events->heap[events->heap_size++] = (head){cursor->events, cursor};
    }
    for (size_t place = events->heap_size; place-- > 0;)
        sift_down(events, place, events->heap[place]);
    return g_steal_pointer(&events);
}

void ff_events_free(ff_events *events)
{
    if (!events)
        return;
    for (uint32_t lane = 0; lane < events->lane_count; lane++)
        ff_cursor_clear(&events->cursors[lane]);
    g_clear_error(&events->failure);
    g_free(events->cursors);
    g_free(events->heap);
    g_free(events);
}

static void refill_top(ff_events *events)
{
    ff_cursor *cursor = events->heap->cursor;
    if (!ff_cursor_refill(cursor, &events->failure))
        events->heap_size = 0;
    else if (cursor->ready == 0)
        sift_down(events, 0, events->heap[--events->heap_size]);
    else
        sift_down(events, 0, (head){cursor->events, cursor});
}

static void drop_top_event(ff_events *events)
{
    head next = {events->heap->event + 1, events->heap->cursor};
    if (next.event == next.cursor->events + next.cursor->ready)
        refill_top(events);
    else
        sift_down(events, 0, next);
}

const ff_event *ff_events_next(ff_events *events)
{
    if (events->lent)
        drop_top_event(events);
    events->lent = events->heap_size > 0;
    if (!events->lent)
        return NULL;
    ff_event *event = events->heap->event;
    event->time = MAX(event->time, events->now);
    events->now = event->time;
    return event;
}

bool ff_events_check(ff_events *events, GError **error)
{
    return !events->failure || ff_fail_with(error, events->failure);
}
