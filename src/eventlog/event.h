/* One event of a GHC eventlog. Every number in the file is big-endian. */
#ifndef FF_EVENTLOG_EVENT_H
#define FF_EVENTLOG_EVENT_H

#include "base/bytes.h"

#include <glib.h>

/* The types that we read, with their payloads. Later versions of GHC may add fields at the end. */
typedef enum {
    FF_EVENT_CREATE_THREAD = 0, /* u32 thread */
    FF_EVENT_RUN_THREAD = 1,    /* u32 thread */
    FF_EVENT_STOP_THREAD = 2,   /* u32 thread, u16 status */
    FF_EVENT_GC_START = 9,
    FF_EVENT_GC_END = 10,
    FF_EVENT_STARTUP = 17,       /* u16 capabilities; before GHC 7.6 */
    FF_EVENT_BLOCK = 18,         /* u32 size, u64 end time, u16 capability */
    FF_EVENT_MESSAGE = 19,       /* text */
    FF_EVENT_RUNTIME = 29,       /* u32 capability set, text */
    FF_EVENT_ARGUMENTS = 30,     /* u32 capability set, texts that end in NUL */
    FF_EVENT_WALL_CLOCK = 43,    /* u32 capability set, u64 seconds since 1970 */
    FF_EVENT_THREAD_LABEL = 44,  /* u32 thread, text */
    FF_EVENT_CAPABILITY = 45,    /* u16 capability */
    FF_EVENT_HEAP_SIZE = 50,     /* u32 capability set, u64 bytes */
    FF_EVENT_HEAP_LIVE = 51,     /* u32 capability set, u64 bytes */
    FF_EVENT_MARKER = 58,        /* text */
    FF_EVENT_COST_CENTRE = 161,  /* u32 id; label, module and source, each ending in NUL; u8 CAF */
    FF_EVENT_SAMPLE = 167,       /* u32 capability, u64 tick, u8 depth, u32 ids from the leaf */
    FF_EVENT_SAMPLING = 168,     /* u64 tick interval in ns */
    FF_EVENT_TYPES_READ = 256,   /* all of the above are below this */
    FF_EVENT_LANE_LOST = 0xFFFF, /* ours: in a cut log, this lane's later events are missing */
} ff_event_type;

#define FF_THREAD_FINISHED 5 /* a status */

typedef struct {
    int64_t time;     /* ns since the runtime started */
    ff_bytes payload; /* never shorter than the fixed fields above */
    uint16_t type;
    uint16_t lane; /* see ff_lane */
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
