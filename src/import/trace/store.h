/* What is kept of a Chrome trace while it is read. Nothing goes to the sink before the end, since
 * events come in any order and threads are often named last. Times are nanoseconds on the trace's
 * clock. */
#ifndef FF_IMPORT_TRACE_STORE_H
#define FF_IMPORT_TRACE_STORE_H

#include "base/index.h"
#include "base/json_scan.h"
#include "import/stack_table.h"
#include "import/trace/spans.h"

/* A trace repeats a few short texts, threads and frames millions of times. This remembers what the
 * latest keys of up to 16 bytes stood for, in a fraction of the time that interning takes. */
#define FF_RECENT_BITS 10

typedef struct {
    uint64_t low, high;
    uint32_t value;
    bool is_used;
} ff_recent_slot;

/* A zeroed value is empty. */
typedef struct {
    ff_recent_slot slots[1 << FF_RECENT_BITS];
} ff_recent;

/* Where the key's value is kept. It is FF_NONE if it is not remembered, and the caller sets it. */
static inline uint32_t *ff_recent_value(ff_recent *recent, uint64_t low, uint64_t high)
{
    uint64_t hash = (low ^ (high * UINT64_C(0xC2B2AE3D27D4EB4F))) * UINT64_C(0x9E3779B97F4A7C15);
    ff_recent_slot *slot = &recent->slots[hash >> (64 - FF_RECENT_BITS)];
    if (!slot->is_used || slot->low != low || slot->high != high)
        *slot = (ff_recent_slot){low, high, FF_NONE, true};
    return &slot->value;
}

#define FF_MAX_TRACE_EVENTS 50000000U

/* The format's times are microseconds. */
#define FF_TRACE_DECIMALS 3

/* The value in `stack_ids` of a stack that was described, and not only named. */
#define FF_TRACE_DEFINED 1U

/* A number in the trace's `words`, or FF_NONE for a text that is missing or empty. */
typedef uint32_t ff_word;

typedef struct {
    ff_word pid, tid, name;
    ff_trace_spans spans;
    ff_period sampled; /* by its last recording */
    uint32_t in_sink;  /* FF_NONE until it is needed there */
} ff_trace_thread;

typedef struct {
    int64_t time;
    int64_t count;
    uint32_t stack; /* an entry of `stacks`; FF_NONE marks the end of a recording */
    uint32_t thread;
} ff_trace_sample;

typedef struct {
    ff_profile *profile;
    ff_scan scan;
    GError *failure; /* the first; it ends the scanning, so no step needs an error path */
    ff_names words;

    ff_names thread_numbers; /* of pairs of words */
    ff_trace_thread *threads;
    size_t thread_capacity;
    ff_names process_names; /* of a pid's word; the value is the name's */
    ff_names frames;        /* of the words that describe an event; the value is its frame */
    ff_recent recent_words, recent_threads, recent_frames;

    uint32_t span_count;
    int64_t first_time;
    bool has_fractions; /* of microseconds */
    uint64_t bad_events;
    ff_word open_header; /* the file that clang has begun and not yet ended; or FF_NONE */
    int64_t header_start;
    bool has_headers; /* which a declaration may outlast */

    struct ff_trace_recordings *recordings; /* V8's, until they become samples */
    ff_names stack_ids;                     /* their numbers are those of `stacks` */
    ff_stack_table stacks;
    ff_trace_sample *samples;
    size_t sample_count, sample_capacity;
} ff_trace;

/* For the `error` of a call while scanning. */
static inline GError **ff_trace_error(ff_trace *trace)
{
    return trace->failure ? NULL : &trace->failure;
}

ff_word ff_trace_scan_word(ff_trace *trace);
ff_bytes ff_trace_text(const ff_trace *trace, ff_word word);
uint32_t ff_trace_thread_of(ff_trace *trace, ff_word pid, ff_word tid); /* FF_NONE on failure */
void ff_trace_note_time(ff_trace *trace, int64_t time);

#endif
