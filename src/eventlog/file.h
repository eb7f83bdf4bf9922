/* An open eventlog: the sizes of its events, and where each capability's blocks lie. GHC writes a
 * capability's buffer only when it is full, so the file is far out of time order. */
#ifndef FF_EVENTLOG_FILE_H
#define FF_EVENTLOG_FILE_H

#include "base/input.h"
#include "eventlog/event.h"
#include "timeline/stretch.h"

#define FF_MAX_LANES 1024U
#define FF_MAX_BLOCKS 4000000U

#define FF_END_MARK "\xFF\xFF"

/* The capability of the runtime's global buffer, and of events outside any block. */
#define FF_NO_CAPABILITY 0xFFFFU

/* Whole events, unless the file is damaged; the block's marker is not among them. */
typedef struct {
    uint64_t start, end;
} ff_block;

/* The blocks of one capability, whose events are in time order but for near neighbours. */
typedef struct {
    uint16_t capability;
    ff_block *blocks;
    size_t block_count, block_capacity;
    uint64_t largest_block;
} ff_lane;

typedef struct {
    ff_input *input;
    ff_notices *notices;
    int descriptor;
    uint64_t size;
    uint32_t *lengths; /* by type: of a whole event; or FF_UNDECLARED or FF_VARIABLE */
    ff_lane *lanes;
    uint32_t lane_count;
    size_t lane_capacity;
    int64_t start, end; /* `start` is 0, unless recording began well into the run */
    bool cut;           /* the end mark was not reached */
    bool skipped;       /* some events were unreadable */
} ff_eventlog;

enum { FF_UNDECLARED, FF_VARIABLE };

/* An event starts with u16 type and u64 time, and one of variable size goes on with u16 length. */
enum { FF_EVENT_HEAD = 10, FF_VARIABLE_EVENT_HEAD = 12 };

/* Reads exactly `count` bytes, which must lie within the file. */
bool ff_eventlog_read(const ff_eventlog *log, uint64_t offset, char *buffer, size_t count,
                      GError **error);

/* The true length of an FF_EVENT_INFO_TABLE that states `length`. */
size_t ff_eventlog_measure_info_table(const char *at, size_t available, size_t length);

/* The length of the event at `at`, which has `available` bytes after it: more than `available` if
 * it is not all there, and 0 if its type is not in the header. */
static inline size_t ff_eventlog_measure(const ff_eventlog *log, const char *at, size_t available)
{
    if (available < FF_EVENT_HEAD)
        return FF_EVENT_HEAD;
    uint16_t type = ff_big_16(at);
    if (log->lengths[type] != FF_VARIABLE)
        return log->lengths[type];
    if (available < FF_VARIABLE_EVENT_HEAD)
        return FF_VARIABLE_EVENT_HEAD;
    size_t length = FF_VARIABLE_EVENT_HEAD + (size_t)ff_big_16(at + FF_EVENT_HEAD);
    if (type == FF_EVENT_INFO_TABLE)
        return ff_eventlog_measure_info_table(at, available, length);
    return length;
}

static inline size_t ff_eventlog_head(const ff_eventlog *log, uint16_t type)
{
    return log->lengths[type] == FF_VARIABLE ? FF_VARIABLE_EVENT_HEAD : FF_EVENT_HEAD;
}

#endif
