/* Decodes one lane, a buffer at a time, and puts its events in time order. */
#ifndef FF_EVENTLOG_CURSOR_H
#define FF_EVENTLOG_CURSOR_H

#include "eventlog/file.h"

/* Which events a reader wants. */
typedef struct {
    bool types[FF_EVENT_TYPES_READ];
    bool lost_lanes;
} ff_event_filter;

static inline void ff_event_filter_add(ff_event_filter *filter, const ff_event_type *types,
                                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        filter->types[types[i]] = true;
}

typedef struct {
    ff_eventlog *log;
    const ff_event_filter *filter;
    uint16_t lane;
    size_t block;
    uint64_t offset;
    /* Used by turns, so that events held back from one read outlast the next. */
    char *buffers[2];
    size_t buffer_size;
    /* The first `ready` may be taken. The rest wait for events that may precede them. */
    ff_event *events;
    size_t ready, count, capacity;
    int64_t latest;     /* of any event passed, wanted or not; -1 at first */
    bool buffer_in_use; /* the last read gave events */
    bool ended;
} ff_cursor;

/* Starts at the lane's block of that number. Borrows `log` and `filter`. */
bool ff_cursor_init(ff_cursor *cursor, ff_eventlog *log, const ff_event_filter *filter,
                    uint32_t lane, size_t block, GError **error);

/* Drops the ready events, and reads on until another is ready. If none is afterwards, the lane has
 * ended. */
bool ff_cursor_refill(ff_cursor *cursor, GError **error);

void ff_cursor_clear(ff_cursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_cursor, ff_cursor_clear)

#endif
