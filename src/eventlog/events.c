#include "eventlog/events.h"

#include "base/memory.h"

struct ff_events {
    ff_event_filter filter;
    ff_cursor *cursors; /* by lane */
    uint32_t lane_count;
    /* A binary heap of the cursors that have an event, the earliest on top. */
    ff_cursor **heap;
    uint32_t heap_size;
    bool lent; /* the top cursor's event was handed out */
    int64_t now;
    GError *failure;
};

static bool precedes(const ff_cursor *a, const ff_cursor *b)
{
    int64_t first = a->events[a->next].time;
    int64_t second = b->events[b->next].time;
    return first < second || (first == second && a < b);
}

static inline void sift_down(ff_events *events, uint32_t place)
{
    ff_cursor **heap = events->heap;
    while (2 * place + 1 < events->heap_size) {
        uint32_t child = 2 * place + 1;
        if (child + 1 < events->heap_size && precedes(heap[child + 1], heap[child]))
            child++;
        if (!precedes(heap[child], heap[place]))
            return;
        ff_cursor *moved = heap[place];
        heap[place] = heap[child];
        heap[child] = moved;
        place = child;
    }
}

ff_events *ff_events_open(ff_eventlog *log, const ff_event_filter *filter, GError **error)
{
    g_autoptr(ff_events) events = g_new(ff_events, 1);
    *events = (ff_events){.filter = *filter,
                          .cursors = g_new0(ff_cursor, log->lane_count),
                          .lane_count = log->lane_count,
                          .heap = g_new(ff_cursor *, log->lane_count)};
    for (uint32_t lane = 0; lane < log->lane_count; lane++) {
        ff_cursor *cursor = &events->cursors[lane];
        if (!ff_cursor_init(cursor, log, &events->filter, lane, 0, error) ||
            !ff_cursor_refill(cursor, error))
            return NULL;
        if (cursor->ready)
            events->heap[events->heap_size++] = cursor;
    }
    for (uint32_t place = events->heap_size; place-- > 0;)
        sift_down(events, place);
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

static void drop_top_event(ff_events *events)
{
    ff_cursor *top = events->heap[0];
    if (++top->next == top->ready) {
        if (!ff_cursor_refill(top, &events->failure))
            events->heap_size = 0;
        else if (top->ready == 0)
            events->heap[0] = events->heap[--events->heap_size];
    }
    sift_down(events, 0);
}

const ff_event *ff_events_next(ff_events *events)
{
    if (events->lent)
        drop_top_event(events);
    events->lent = events->heap_size > 0;
    if (!events->lent)
        return NULL;
    ff_event *event = &events->heap[0]->events[events->heap[0]->next];
    event->time = MAX(event->time, events->now);
    events->now = event->time;
    return event;
}

bool ff_events_check(ff_events *events, GError **error)
{
    if (!events->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&events->failure));
    return false;
}
