/* The samples of V8's profiler. A recording is an event "Profile" and the events "ProfileChunk"
 * with its id, or, before Chrome 69, one event "CpuProfile". Each chunk adds nodes to a call tree,
 * and lists samples with the time from each to the next. */
#include "import/trace/recordings.h"

#include "base/memory.h"
#include "import/trace/samples.h"
#include "import/v8/scan_frame.h"

#define MAX_TIME ((int64_t)1 << 61)

/* A chunk's data, as a flat list of these. */
typedef enum {
    START_TIME,
    SAMPLE,
    DELTA,
    /* What follows NODE is about that node. */
    NODE,
    FRAME,
    PARENT,
    CHILD,
} fact_kind;

typedef struct {
    int64_t value;
    fact_kind kind;
} fact;

typedef struct {
    ff_trace_chunk_source source;
    uint32_t recording;
    size_t first, end; /* its facts */
} chunk;

typedef struct ff_trace_recordings {
    fact *facts;
    size_t fact_count, fact_capacity;
    size_t kept; /* of the facts; the rest are those of the event at hand */
    chunk *chunks;
    size_t chunk_count, chunk_capacity;
    ff_names numbers; /* of the recordings, by process and id */
} recordings;

static void add_fact(ff_trace *trace, fact_kind kind, int64_t value)
{
    recordings *r = trace->recordings;
    if (r->fact_count == 2 * (size_t)FF_MAX_TRACE_EVENTS)
        ff_set_error(ff_trace_error(trace), FF_ERROR_LIMIT,
                     "more than %u samples, which is the limit", FF_MAX_TRACE_EVENTS);
    if (!trace->failure &&
        FF_RESERVE(r->facts, r->fact_capacity, r->fact_count + 1, &trace->failure))
        r->facts[r->fact_count++] = (fact){value, kind};
}

static void scan_fact(ff_trace *trace, fact_kind kind)
{
    bool is_time = kind == START_TIME || kind == DELTA;
    /* A list's unreadable item keeps its place, as no node's id and an impossible time. */
    int64_t value = 3 * MAX_TIME - 1;
    bool is_number = ff_scan_number(&trace->scan, is_time ? FF_TRACE_DECIMALS : 0, &value);
    if (is_number || kind == SAMPLE || kind == DELTA)
        add_fact(trace, kind, value);
}

static void scan_facts(ff_trace *trace, fact_kind kind)
{
    for (bool more = ff_scan_array(&trace->scan); more && ff_scan_item(&trace->scan);)
        scan_fact(trace, kind);
}

static void scan_node(ff_trace *trace)
{
    ff_scan *scan = &trace->scan;
    size_t node = trace->recordings->fact_count;
    add_fact(trace, NODE, 0);
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && !trace->failure && ff_scan_key(scan, &key);) {
        uint32_t frame;
        if (ff_bytes_is(key, "id"))
            trace->recordings->facts[node].value = ff_scan_integer(scan, 0);
        else if (ff_bytes_is(key, "parent"))
            scan_fact(trace, PARENT);
        else if (ff_bytes_is(key, "children"))
            scan_facts(trace, CHILD);
        else if (!ff_bytes_is(key, "callFrame"))
            ff_scan_skip(scan);
        else if (ff_v8_scan_frame(scan, &trace->profile->frames, &frame, &trace->failure))
            add_fact(trace, FRAME, frame);
    }
}

static void scan_nodes(ff_trace *trace)
{
    for (bool more = ff_scan_array(&trace->scan);
         more && !trace->failure && ff_scan_item(&trace->scan);)
        scan_node(trace);
}

/* The members that stand in `data` or in its `cpuProfile`, as Chrome's version has it. */
static void scan_member(ff_trace *trace, ff_bytes key)
{
    if (ff_bytes_is(key, "nodes"))
        scan_nodes(trace);
    else if (ff_bytes_is(key, "samples"))
        scan_facts(trace, SAMPLE);
    else if (ff_bytes_is(key, "timeDeltas"))
        scan_facts(trace, DELTA);
    else if (ff_bytes_is(key, "startTime"))
        scan_fact(trace, START_TIME);
    else
        ff_scan_skip(&trace->scan);
}

void ff_trace_scan_data(ff_trace *trace)
{
    ff_scan *scan = &trace->scan;
    if (!trace->recordings)
        trace->recordings = g_new0(recordings, 1);
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (!ff_bytes_is(key, "cpuProfile"))
            scan_member(trace, key);
        else if (ff_scan_object(scan))
            while (ff_scan_key(scan, &key))
                scan_member(trace, key);
    }
}

void ff_trace_keep_data(ff_trace *trace, ff_trace_chunk_source source)
{
    recordings *r = trace->recordings;
    const size_t key[] = {trace->threads[source.thread].pid, source.id,
                          source.id == FF_NONE ? r->chunk_count : 0};
    uint32_t recording =
        ff_names_add(&r->numbers, (ff_bytes){(const char *)key, sizeof key}, ff_trace_error(trace));
    if (!trace->failure &&
        FF_RESERVE(r->chunks, r->chunk_capacity, r->chunk_count + 1, &trace->failure))
        r->chunks[r->chunk_count++] = (chunk){source, recording, r->kept, r->fact_count};
    r->kept = r->fact_count;
}

void ff_trace_drop_data(ff_trace *trace)
{
    trace->recordings->fact_count = trace->recordings->kept;
}

static int in_order(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const chunk *a = first;
    const chunk *b = second;
    if (a->recording != b->recording)
        return a->recording < b->recording ? -1 : 1;
    if (a->source.time != b->source.time)
        return a->source.time < b->source.time ? -1 : 1;
    return 0;
}

/* The recording that is being unpacked. */
typedef struct {
    int64_t number; /* counted anew, since an id is used again when a recording has ended */
    uint32_t thread;
    int64_t now; /* the time of its last sample in the file */
    int64_t end; /* of its latest sample */
} progress;

static void define_nodes(ff_trace *trace, const chunk *c, int64_t owner)
{
    uint32_t node = FF_NONE;
    for (size_t i = c->first; i < c->end && !trace->failure; i++) {
        fact f = trace->recordings->facts[i];
        if (f.kind == FRAME) {
            trace->stacks.entries[node].frame = (uint32_t)f.value;
            trace->stack_ids.items[node].value = FF_TRACE_DEFINED;
        }
        if (f.kind != NODE && f.kind != PARENT && f.kind != CHILD)
            continue;
        uint32_t named = ff_trace_stack_of(trace, owner, f.value);
        if (named == FF_NONE)
            return;
        if (f.kind == NODE)
            node = named;
        else if (f.kind == PARENT)
            trace->stacks.entries[node].parent = named;
        else
            trace->stacks.entries[named].parent = node;
    }
}

/* The value of the chunk's next fact of this kind, from `*at` on. */
static bool next_fact(const ff_trace *trace, const chunk *c, fact_kind kind, size_t *at,
                      int64_t *value)
{
    const fact *facts = trace->recordings->facts;
    while (*at < c->end && facts[*at].kind != kind)
        (*at)++;
    if (*at == c->end)
        return false;
    *value = facts[(*at)++].value;
    return true;
}

static int64_t start_of(const ff_trace *trace, const chunk *c)
{
    size_t at = c->first;
    int64_t time;
    return next_fact(trace, c, START_TIME, &at, &time) ? time : c->source.time;
}

static void add_samples(ff_trace *trace, const chunk *c, progress *p)
{
    size_t sample_at = c->first;
    size_t delta_at = c->first;
    for (int64_t id; next_fact(trace, c, SAMPLE, &sample_at, &id);) {
        int64_t delta;
        if (!next_fact(trace, c, DELTA, &delta_at, &delta) || ABS(p->now + delta) > MAX_TIME) {
            trace->bad_events++;
            return;
        }
        p->now += delta;
        p->end = MAX(p->end, p->now);
        uint32_t stack = ff_trace_stack_of(trace, p->number, id);
        ff_trace_add_sample(trace, (ff_trace_sample){p->now, 1, stack, p->thread});
    }
}

/* Returns the first chunk of the next one. */
static size_t unpack_recording(ff_trace *trace, size_t first)
{
    const recordings *r = trace->recordings;
    const chunk *c = &r->chunks[first];
    int64_t start = start_of(trace, c);
    progress p = {.number = (int64_t)first, .thread = c->source.thread, .now = start, .end = start};
    size_t earlier_samples = trace->sample_count;
    size_t at = first;
    do {
        define_nodes(trace, &r->chunks[at], p.number);
        add_samples(trace, &r->chunks[at], &p);
        at++;
    } while (at < r->chunk_count && r->chunks[at].recording == c->recording &&
             !r->chunks[at].source.is_first);
    if (trace->sample_count == earlier_samples)
        return at;

    /* Where a thread was sampled twice at once, as by a page and by DevTools, the first counts. */
    ff_period *sampled = &trace->threads[p.thread].sampled;
    if (start < sampled->end && sampled->start < p.end) {
        trace->sample_count = earlier_samples;
        return at;
    }
    *sampled = (ff_period){start, p.end};
    ff_trace_add_sample(trace, (ff_trace_sample){p.end, 0, FF_NONE, p.thread});
    return at;
}

void ff_trace_unpack_recordings(ff_trace *trace)
{
    recordings *r = trace->recordings;
    if (!r)
        return;
    ff_sort(r->chunks, r->chunk_count, sizeof *r->chunks, in_order, NULL);
    for (size_t at = 0; at < r->chunk_count && !trace->failure;)
        at = unpack_recording(trace, at);
    ff_trace_free_recordings(trace);
}

void ff_trace_free_recordings(ff_trace *trace)
{
    if (!trace->recordings)
        return;
    g_free(trace->recordings->facts);
    g_free(trace->recordings->chunks);
    ff_names_clear(&trace->recordings->numbers);
    g_clear_pointer(&trace->recordings, g_free);
}
