#include "eventlog/cursor.h"

#include "base/memory.h"

#include <inttypes.h>

/* More than the longest event, and little enough to stay in the processor's cache. */
#define BUFFER_BYTES ((size_t)80 * 1024)

/* How far an event may move to its place. GHC logs the end of a collection after its statistics,
 * but with an earlier time; that is two or three events. */
#define MAX_DISORDER 16

static const uint8_t least_payload[FF_EVENT_TYPES_READ] = {
    [FF_EVENT_CREATE_THREAD] = 4,
    [FF_EVENT_RUN_THREAD] = 4,
    [FF_EVENT_STOP_THREAD] = 6,
    [FF_EVENT_WAKE_THREAD] = 4,
    [FF_EVENT_STARTUP] = 2,
    [FF_EVENT_RUNTIME] = 4,
    [FF_EVENT_ARGUMENTS] = 4,
    [FF_EVENT_WALL_CLOCK] = 12,
    [FF_EVENT_THREAD_LABEL] = 4,
    [FF_EVENT_CAPABILITY] = 2,
    [FF_EVENT_ALLOCATED] = 12,
    [FF_EVENT_HEAP_SIZE] = 12,
    [FF_EVENT_HEAP_LIVE] = 12,
    [FF_EVENT_HEAP_PARAMETERS] = 6,
    [FF_EVENT_GC_STATISTICS] = 14,
    [FF_EVENT_BLOCKS_SIZE] = 12,
    [FF_EVENT_HEAP_PROFILE] = 13,
    [FF_EVENT_COST_CENTRE] = 4,
    [FF_EVENT_CENSUS_START] = 8,
    [FF_EVENT_CENSUS_STACK] = 10,
    [FF_EVENT_CENSUS_NAME] = 9,
    [FF_EVENT_CENSUS_END] = 8,
    [FF_EVENT_LATE_CENSUS_START] = 16,
    [FF_EVENT_SAMPLE] = 13,
    [FF_EVENT_SAMPLING] = 8,
    [FF_EVENT_INFO_TABLE] = 8,
};

bool ff_cursor_init(ff_cursor *cursor, ff_eventlog *log, const ff_event_filter *filter,
                    uint32_t lane, size_t block, GError **error)
{
    size_t size = (size_t)MIN(BUFFER_BYTES, log->lanes[lane].largest_block);
    *cursor = (ff_cursor){.log = log,
                          .filter = filter,
                          .lane = (uint16_t)lane,
                          .block = block,
                          .offset = log->lanes[lane].blocks[block].start,
                          .buffer_size = size,
                          .latest = -1};
    return ff_resize(&cursor->buffers[0], size, 1, error) &&
           ff_resize(&cursor->buffers[1], size, 1, error);
}

void ff_cursor_clear(ff_cursor *cursor)
{
    g_free(cursor->buffers[0]);
    g_free(cursor->buffers[1]);
    g_free(cursor->events);
}

static void note_skipped(ff_eventlog *log, uint64_t offset)
{
    if (!log->skipped)
        ff_input_damaged(log->input, log->notices, 0,
                         "the event at byte %" PRIu64 " is broken" FF_ADVICE
                         "showing the readable events",
                         offset);
    log->skipped = true;
}

/* Stable, so events of one time stay in the order in which they were logged. */
static void insert(ff_cursor *cursor, ff_event event)
{
    size_t place = cursor->count++;
    for (int moved = 0; moved < MAX_DISORDER && place > 0; moved++, place--) {
        if (cursor->events[place - 1].time <= event.time)
            break;
        cursor->events[place] = cursor->events[place - 1];
    }
    cursor->events[place] = event;
}

/* The start is among the few events that are held back. */
static void name_generation(ff_cursor *cursor, ff_bytes statistics)
{
    size_t first = cursor->count - MIN(cursor->count, MAX_DISORDER);
    for (size_t place = cursor->count; place-- > first;) {
        ff_event *event = &cursor->events[place];
        if (event->type == FF_EVENT_GC_START) {
            event->generation = ff_big_16(statistics.data + 4);
            return;
        }
    }
}

/* Takes in the event of this length at `at`, if it is wanted. False if it is broken. */
static inline bool take_event(ff_cursor *cursor, const char *at, size_t length)
{
    uint16_t type = ff_big_16(at);
    int64_t time = (int64_t)ff_big_64(at + 2);
    /* Its lane would wait behind it until all others had ended. */
    if (time > cursor->log->end)
        return false;
    bool is_in_order = time >= cursor->latest;
    if (is_in_order)
        cursor->latest = time;
    if (type >= FF_EVENT_TYPES_READ || !cursor->filter->types[type])
        return true;
    ff_bytes payload = ff_bytes_between(at + ff_eventlog_head(cursor->log, type), at + length);
    if (payload.length < least_payload[type])
        return false;
    if (type == FF_EVENT_GC_STATISTICS)
        name_generation(cursor, payload);
    ff_event event = {time, payload, type, cursor->lane, FF_NONE};
    if (is_in_order)
        cursor->events[cursor->count++] = event;
    else
        insert(cursor, event);
    return true;
}

/* Returns how many bytes were whole events. */
static size_t decode(ff_cursor *cursor, ff_bytes bytes)
{
    ff_bytes rest = bytes;
    for (;;) {
        size_t length = ff_eventlog_measure(cursor->log, rest.data, rest.length);
        if (length == 0 || length > rest.length || ff_big_64(rest.data + 2) > FF_MAX_TIME)
            return bytes.length - rest.length;
        if (!take_event(cursor, rest.data, length))
            note_skipped(cursor->log, cursor->offset + bytes.length - rest.length);
        rest = ff_bytes_after(rest, length);
    }
}

static void leave_block(ff_cursor *cursor)
{
    const ff_lane *lane = &cursor->log->lanes[cursor->lane];
    cursor->block++;
    if (cursor->block < lane->block_count) {
        cursor->offset = lane->blocks[cursor->block].start;
        return;
    }
    cursor->ended = true;
    if (cursor->log->cut && cursor->filter->lost_lanes)
        insert(cursor, (ff_event){MAX(cursor->latest, 0), ff_bytes_of(""), FF_EVENT_LANE_LOST,
                                  cursor->lane, FF_NONE});
}

/* `bytes` start with no whole event. At the file's end they may be one that was cut off, or the end
 * mark, which GHC 9.2 and later put inside the last block. */
static void explain_remainder(const ff_cursor *cursor, ff_bytes bytes)
{
    ff_eventlog *log = cursor->log;
    bool at_end = cursor->offset + bytes.length == log->size;
    if (at_end && ff_bytes_is(bytes, FF_END_MARK))
        log->cut = false;
    else if (!at_end || ff_eventlog_measure(log, bytes.data, bytes.length) <= bytes.length)
        note_skipped(log, cursor->offset);
}

/* The next read overwrites the older buffer, and any payload in it. */
static bool may_wait(const ff_cursor *cursor, const ff_event *event)
{
    uintptr_t place = (uintptr_t)event->payload.data - (uintptr_t)cursor->buffers[0];
    return event->payload.length == 0 || (place > 0 && place <= cursor->buffer_size);
}

static void release_events(ff_cursor *cursor)
{
    cursor->ready = cursor->count;
    if (cursor->ended)
        return;
    size_t least = cursor->count - MIN(cursor->count, MAX_DISORDER);
    while (cursor->ready > least && may_wait(cursor, &cursor->events[cursor->ready - 1]))
        cursor->ready--;
}

static bool read_buffer(ff_cursor *cursor, GError **error)
{
    if (cursor->buffer_in_use) {
        char *older = cursor->buffers[1];
        cursor->buffers[1] = cursor->buffers[0];
        cursor->buffers[0] = older;
    }
    char *buffer = cursor->buffers[0];
    uint64_t end = cursor->log->lanes[cursor->lane].blocks[cursor->block].end;
    ff_bytes bytes = {buffer, (size_t)MIN(cursor->buffer_size, end - cursor->offset)};
    size_t waiting = cursor->count;
    size_t most_events = waiting + bytes.length / FF_EVENT_HEAD + 1;
    if (!FF_RESERVE(cursor->events, cursor->capacity, most_events, error) ||
        !ff_eventlog_read(cursor->log, cursor->offset, buffer, bytes.length, error))
        return false;
    size_t done = decode(cursor, bytes);
    if (done == 0)
        explain_remainder(cursor, bytes);
    cursor->offset += done;
    if (done == 0 || cursor->offset == end)
        leave_block(cursor);
    cursor->buffer_in_use = cursor->count > waiting;
    if (cursor->buffer_in_use || cursor->ended)
        release_events(cursor);
    return true;
}

bool ff_cursor_refill(ff_cursor *cursor, GError **error)
{
    cursor->count -= cursor->ready;
    if (cursor->count)
        memmove(cursor->events, cursor->events + cursor->ready,
                cursor->count * sizeof *cursor->events);
    cursor->ready = 0;
    while (cursor->ready == 0 && !cursor->ended)
        if (!read_buffer(cursor, error))
            return false;
    return true;
}
