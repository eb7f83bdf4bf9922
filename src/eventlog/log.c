#include "eventlog/log.h"

#include "base/memory.h"
#include "eventlog/cursor.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#define TYPES 65536
#define VARIABLE_SIZE 0xFFFF
#define MARKER_PAYLOAD 14
/* The runtime logs its first event within milliseconds. */
#define LATE_START_NS 1000000000
/* Enough for any of the fields and heads that are looked at in one piece. */
#define LOOK_BYTES 32

/* Walks over the header and from one block's marker to the next. */
typedef struct {
    ff_eventlog *log;
    uint64_t offset;
    char buffer[4096];
    uint64_t buffer_start, buffer_end;
    uint16_t *lane_plus_one; /* by capability */
    size_t block_count;
    int64_t first_time;
    bool undeclared; /* the walk ended at bytes that are no event */
} scanner;

bool ff_eventlog_probe(ff_bytes head)
{
    return ff_bytes_starts(head, "hdrb");
}

/* The bytes at the scanner's offset: LOOK_BYTES or more, unless the file ends first. */
static bool look(scanner *s, ff_bytes *bytes, GError **error)
{
    s->offset = MIN(s->offset, s->log->size);
    if (MIN(s->offset + LOOK_BYTES, s->log->size) > s->buffer_end) {
        size_t count = (size_t)MIN(sizeof s->buffer, s->log->size - s->offset);
        if (!ff_eventlog_read(s->log, s->offset, s->buffer, count, error))
            return false;
        s->buffer_start = s->offset;
        s->buffer_end = s->offset + count;
    }
    *bytes = (ff_bytes){s->buffer + (s->offset - s->buffer_start), s->buffer_end - s->offset};
    return true;
}

static bool refuse_header(const scanner *s, GError **error)
{
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "the eventlog's header is broken or cut at byte %" PRIu64 FF_ADVICE
                   "copy the file again, in binary mode",
                   s->offset);
}

static bool expect(scanner *s, ff_bytes word, GError **error)
{
    ff_bytes bytes;
    if (!look(s, &bytes, error))
        return false;
    if (bytes.length < word.length || memcmp(bytes.data, word.data, word.length) != 0)
        return refuse_header(s, error);
    s->offset += word.length;
    return true;
}

static bool skip_counted_bytes(scanner *s, GError **error)
{
    ff_bytes bytes;
    if (!look(s, &bytes, error))
        return false;
    if (bytes.length < 4)
        return refuse_header(s, error);
    s->offset += 4 + (uint64_t)ff_big_32(bytes.data);
    return true;
}

/* A type's record is "etb\0", u16 type, u16 size, a description, further details, "ete\0". */
static bool read_header(scanner *s, GError **error)
{
    ff_bytes bytes;
    if (!look(s, &bytes, error))
        return false;
    if (!ff_eventlog_probe(bytes))
        return FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                       "this is no GHC eventlog" FF_ADVICE
                       "run the program with +RTS -l to get one");
    if (!expect(s, ff_bytes_of("hdrbhetb"), error))
        return false;
    while (look(s, &bytes, error)) {
        if (bytes.length < 8 || memcmp(bytes.data, "etb", 4) != 0)
            return expect(s, ff_bytes_of("hetehdredatb"), error);
        uint32_t size = ff_big_16(bytes.data + 6);
        s->log->lengths[ff_big_16(bytes.data + 4)] =
            size == VARIABLE_SIZE ? FF_VARIABLE : FF_EVENT_HEAD + size;
        s->offset += 8;
        for (int part = 0; part < 2; part++)
            if (!skip_counted_bytes(s, error))
                return false;
        if (!expect(s, (ff_bytes){"ete", 4}, error))
            return false;
    }
    return false;
}

static ff_lane *lane_of(scanner *s, uint16_t capability, GError **error)
{
    ff_eventlog *log = s->log;
    if (s->lane_plus_one[capability])
        return &log->lanes[s->lane_plus_one[capability] - 1];
    if (log->lane_count == FF_MAX_LANES) {
        ff_set_error(error, FF_ERROR_LIMIT, "the log has %u capabilities or more, past the limit",
                     FF_MAX_LANES);
        return NULL;
    }
    if (!FF_RESERVE(log->lanes, log->lane_capacity, log->lane_count + 1, error))
        return NULL;
    log->lanes[log->lane_count++] = (ff_lane){.capability = capability};
    s->lane_plus_one[capability] = (uint16_t)log->lane_count;
    return &log->lanes[log->lane_count - 1];
}

/* Events outside any block come one at a time, and grow into a block. */
static bool add_block(scanner *s, uint16_t capability, ff_block block, GError **error)
{
    ff_lane *lane = lane_of(s, capability, error);
    if (!lane)
        return false;
    if (lane->block_count && lane->blocks[lane->block_count - 1].end == block.start)
        block.start = lane->blocks[--lane->block_count].start;
    else if (++s->block_count > FF_MAX_BLOCKS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the log has more than %u blocks, which is the limit" FF_ADVICE
                       "flush it less often",
                       FF_MAX_BLOCKS);
    if (!FF_RESERVE(lane->blocks, lane->block_capacity, lane->block_count + 1, error))
        return false;
    lane->blocks[lane->block_count++] = block;
    lane->largest_block = MAX(lane->largest_block, block.end - block.start);
    return true;
}

/* Passes the event at `at`, or if that is a block's marker the whole block. */
static bool pass_event(scanner *s, const char *at, size_t length, GError **error)
{
    ff_eventlog *log = s->log;
    uint16_t capability = FF_NO_CAPABILITY;
    ff_block block = {s->offset, s->offset + length};
    size_t head = ff_eventlog_head(log, FF_EVENT_BLOCK);
    if (ff_big_16(at) == FF_EVENT_BLOCK && length >= head + MARKER_PAYLOAD) {
        capability = ff_big_16(at + head + 12);
        block = (ff_block){block.end, s->offset + MAX(ff_big_32(at + head), length)};
    }
    s->offset = block.end;
    block.end = MIN(block.end, log->size);
    if (block.start == block.end)
        return true;
    uint64_t time = ff_big_64(at + 2);
    if (time <= FF_MAX_TIME) {
        s->first_time = MIN(s->first_time, (int64_t)time);
        log->end = MAX(log->end, (int64_t)time);
    }
    return add_block(s, capability, block, error);
}

static bool find_blocks(scanner *s, GError **error)
{
    for (ff_bytes bytes; look(s, &bytes, error);) {
        size_t length = ff_eventlog_measure(s->log, bytes.data, bytes.length);
        if (ff_bytes_starts(bytes, FF_END_MARK) || length == 0 ||
            length > s->log->size - s->offset) {
            s->log->cut = !ff_bytes_starts(bytes, FF_END_MARK);
            s->undeclared = length == 0;
            return true;
        }
        if (!pass_event(s, bytes.data, length, error))
            return false;
    }
    return false;
}

/* A marker's end time is when its block was written, which may be long after its last event. */
static bool find_end(ff_eventlog *log, GError **error)
{
    static const ff_event_filter nothing = {0};
    bool any_event = false;
    int64_t end = log->end;
    log->end = FF_MAX_TIME;
    for (uint32_t lane = 0; lane < log->lane_count; lane++) {
        g_auto(ff_cursor) cursor = {0};
        if (!ff_cursor_init(&cursor, log, &nothing, lane, log->lanes[lane].block_count - 1,
                            error) ||
            !ff_cursor_refill(&cursor, error))
            return false;
        if (cursor.latest >= 0 || log->lanes[lane].block_count > 1)
            any_event = true;
        end = MAX(end, cursor.latest);
    }
    log->end = end;
    if (any_event)
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "the eventlog holds no events, as when the program is killed "
                   "before a 2 MiB buffer fills" FF_ADVICE
                   "stop it with one Ctrl-C, or use +RTS --eventlog-flush-interval");
}

static void note_ending(const scanner *s)
{
    ff_eventlog *log = s->log;
    if (!log->cut && log->size - s->offset > strlen(FF_END_MARK))
        ff_input_damaged(log->input, log->notices, 0,
                         "the file goes on after the end mark at byte %" PRIu64 FF_ADVICE
                         "showing what came before",
                         s->offset);
    else if (log->cut && s->undeclared)
        ff_input_damaged(log->input, log->notices, 0,
                         "there is no event at byte %" PRIu64 FF_ADVICE "showing what came before",
                         s->offset);
    else if (log->cut)
        ff_input_damaged(log->input, log->notices, 0,
                         "the log stops at byte %" PRIu64
                         " with no end mark, as when the program is killed" FF_ADVICE
                         "showing the events that were written",
                         log->size);
}

static bool scan(ff_eventlog *log, GError **error)
{
    struct stat status;
    if (fstat(log->descriptor, &status) != 0)
        return FF_FAIL(error, FF_ERROR_INPUT, "cannot read it: %s", g_strerror(errno));
    log->size = (uint64_t)status.st_size;
    log->lengths = FF_NEW(uint32_t, TYPES, error);
    if (!log->lengths)
        return false;
    g_autofree uint16_t *lanes = FF_NEW(uint16_t, TYPES, error);
    if (!lanes)
        return false;
    scanner s = {.log = log, .lane_plus_one = lanes, .first_time = FF_MAX_TIME};
    if (!read_header(&s, error) || !find_blocks(&s, error) || !find_end(log, error))
        return false;
    note_ending(&s);
    bool began_late = s.first_time > LATE_START_NS && s.first_time <= log->end;
    log->start = began_late ? s.first_time : 0;
    return true;
}

ff_eventlog *ff_eventlog_open(ff_input *input, ff_notices *notices, GError **error)
{
    g_autoptr(ff_eventlog) log = g_new(ff_eventlog, 1);
    *log = (ff_eventlog){input, notices, .descriptor = ff_input_seekable(input, error)};
    if (log->descriptor < 0 || !scan(log, error))
        return NULL;
    return g_steal_pointer(&log);
}

void ff_eventlog_free(ff_eventlog *log)
{
    if (!log)
        return;
    for (uint32_t lane = 0; lane < log->lane_count; lane++)
        g_free(log->lanes[lane].blocks);
    g_free(log->lanes);
    g_free(log->lengths);
    g_free(log);
}
