/* One event of a GHC eventlog. Every number in the file is big-endian. */
#ifndef FF_EVENTLOG_EVENT_H
#define FF_EVENTLOG_EVENT_H

#include "base/index.h"

/* The types that we read, with their payloads. A `set` is a u32, and a `string` ends in NUL. Later
 * versions of GHC may add fields at the end. */
typedef enum {
    FF_EVENT_CREATE_THREAD = 0, /* u32 thread */
    FF_EVENT_RUN_THREAD = 1,    /* u32 thread */
    FF_EVENT_STOP_THREAD = 2,   /* u32 thread, u16 status */
    FF_EVENT_WAKE_THREAD = 8,   /* u32 thread */
    FF_EVENT_GC_START = 9,
    FF_EVENT_GC_END = 10,
    FF_EVENT_STARTUP = 17,         /* u16 capabilities; before GHC 7.6 */
    FF_EVENT_BLOCK = 18,           /* u32 size, u64 end time, u16 capability */
    FF_EVENT_MESSAGE = 19,         /* text */
    FF_EVENT_RUNTIME = 29,         /* set, text */
    FF_EVENT_ARGUMENTS = 30,       /* set, strings */
    FF_EVENT_WALL_CLOCK = 43,      /* set, u64 seconds since 1970 */
    FF_EVENT_THREAD_LABEL = 44,    /* u32 thread, text */
    FF_EVENT_CAPABILITY = 45,      /* u16 capability */
    FF_EVENT_ALLOCATED = 49,       /* set, u64 bytes so far on this capability */
    FF_EVENT_HEAP_SIZE = 50,       /* set, u64 bytes */
    FF_EVENT_HEAP_LIVE = 51,       /* set, u64 bytes; after a major collection */
    FF_EVENT_HEAP_PARAMETERS = 52, /* set, u16 generations */
    FF_EVENT_GC_STATISTICS = 53,   /* set, u16 generation, u64 bytes copied */
    FF_EVENT_MARKER = 58,          /* text */
    FF_EVENT_BLOCKS_SIZE = 91,     /* set, u64 bytes */
    FF_EVENT_HEAP_PROFILE = 160,   /* u8 0, u64 period in ns, u32 breakdown; 7 strings of filters */
    FF_EVENT_COST_CENTRE = 161,    /* u32 id; strings: label, module, source; u8 CAF */
    FF_EVENT_CENSUS_START = 162,   /* u64 era */
    FF_EVENT_CENSUS_STACK = 163,   /* u8 0, u64 bytes, u8 depth; u32 ids from the leaf */
    FF_EVENT_CENSUS_NAME = 164,    /* u8 0, u64 bytes; string */
    FF_EVENT_CENSUS_END = 165,     /* u64 era */
    FF_EVENT_LATE_CENSUS_START = 166, /* u64 era, u64 the time when it was taken; for -hb */
    FF_EVENT_SAMPLE = 167,     /* u32 capability, u64 tick, u8 depth; u32 ids from the leaf */
    FF_EVENT_SAMPLING = 168,   /* u64 tick interval in ns */
    FF_EVENT_INFO_TABLE = 169, /* u64 address; strings: name, kind, type, label, module, source */
    FF_EVENT_SYNC_START = 202, /* the non-moving collector stops the program */
    FF_EVENT_SYNC_END = 203,
    FF_EVENT_TYPES_READ = 256,   /* all of the above are below this */
    FF_EVENT_LANE_LOST = 0xFFFF, /* ours: in a cut log, this lane's later events are missing */
} ff_event_type;

/* Why a thread stopped. */
enum {
    FF_THREAD_HEAP_OVERFLOW = 1,
    FF_THREAD_STACK_OVERFLOW = 2,
    FF_THREAD_YIELDED = 3,
    FF_THREAD_FINISHED = 5,
    FF_THREAD_FOREIGN_CALL = 6,
    FF_THREAD_MVAR = 7,
    FF_THREAD_BLACK_HOLE = 8,
    FF_THREAD_READ = 9,
    FF_THREAD_WRITE = 10,
    FF_THREAD_DELAY = 11,
    FF_THREAD_STM = 12,
    FF_THREAD_WINDOWS_IO = 13,
    FF_THREAD_C_CALL = 16,
    FF_THREAD_INTERRUPTIBLE_C_CALL = 17,
    FF_THREAD_MIGRATING = 19,
    FF_THREAD_MVAR_READ = 20,
};

typedef struct {
    int64_t time;     /* ns since the runtime started */
    ff_bytes payload; /* never shorter than the numbers above, up to a semicolon */
    uint16_t type;
    uint16_t lane; /* see ff_lane */
    /* For a reader that takes FF_EVENT_GC_STATISTICS, the generation that they will give for this
     * FF_EVENT_GC_START. Only the capability that leads a collection has them. Else FF_NONE. */
    uint32_t generation;
} ff_event;

static inline uint16_t ff_big_16(const char *at)
{
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return GUINT16_FROM_BE(value);
}

static inline uint32_t ff_big_32(const char *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return GUINT32_FROM_BE(value);
}

static inline uint64_t ff_big_64(const char *at)
{
    return GUINT64_FROM_BE(ff_eight_bytes(at));
}

#endif
