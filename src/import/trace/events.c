/* An event's members come in any order, so all are gathered before any is used. */
#include "import/trace/events.h"

#include "import/symbols/path.h"
#include "import/symbols/symbol.h"
#include "import/trace/recordings.h"

/* What decides an event's frame. */
typedef struct {
    ff_word name, category;
    ff_word detail; /* clang's: the file, function or template that was worked on */
    ff_word file;   /* py-spy's */
} description;

typedef struct {
    char phase;
    description about;
    ff_word pid, tid, id;
    ff_word given_name; /* by a metadata event */
    int64_t time, duration;
    int64_t cpu_time; /* stands in for a missing duration */
    bool has_average, has_data;
} event;

/* The kind of work is the module, so that colours tell the kinds apart. */
static uint32_t add_detailed_frame(ff_trace *trace, ff_bytes kind, ff_bytes detail)
{
    bool is_path = ff_bytes_is(kind, "Source");
    ff_bytes subject = is_path ? ff_path_base(detail) : detail;
    g_autofree char *name = g_strdup_printf("%.*s %.*s", (int)kind.length, kind.data,
                                            (int)subject.length, subject.data);
    ff_frame_spec spec = {.module = kind, .name = ff_bytes_of(name), .full = ff_bytes_of(name)};
    if (is_path && subject.length) {
        spec.name = subject;
        spec.source = detail;
    }
    return ff_frames_add(&trace->profile->frames, &spec, ff_trace_error(trace));
}

static uint32_t add_frame(ff_trace *trace, description about)
{
    ff_frames *frames = &trace->profile->frames;
    ff_bytes name = ff_trace_text(trace, about.name);
    ff_bytes categories = ff_trace_text(trace, about.category);
    if (name.length == 0)
        name = ff_bytes_of("(unnamed)");
    if (about.detail != FF_NONE && categories.length == 0)
        return add_detailed_frame(trace, name, ff_trace_text(trace, about.detail));
    if (ff_bytes_is(categories, "py-spy")) {
        ff_symbol symbol = {
            .text = name, .file = ff_trace_text(trace, about.file), .in_script = true};
        return ff_symbol_add(frames, &symbol, ff_trace_error(trace));
    }
    if (categories.length == 0)
        return ff_symbol_frame(frames, name, ff_trace_error(trace));
    ff_bytes_take(&categories, "disabled-by-default-");
    ff_frame_spec spec = {.module = ff_bytes_split(&categories, ','), .name = name, .full = name};
    return ff_frames_add(frames, &spec, ff_trace_error(trace));
}

static uint32_t find_or_add_frame(ff_trace *trace, description about)
{
    uint32_t known = ff_names_add(&trace->frames, (ff_bytes){(const char *)&about, sizeof about},
                                  ff_trace_error(trace));
    if (known == FF_NONE)
        return FF_NONE;
    if (trace->frames.items[known].value == FF_NONE)
        trace->frames.items[known].value = add_frame(trace, about);
    return trace->frames.items[known].value;
}

static uint32_t frame_of(ff_trace *trace, description about)
{
    uint32_t *frame =
        ff_recent_value(&trace->recent_frames, (uint64_t)about.name << 32 | about.category,
                        (uint64_t)about.detail << 32 | about.file);
    if (*frame == FF_NONE)
        *frame = find_or_add_frame(trace, about);
    return *frame;
}

static bool is_named(const ff_trace *trace, const event *e, const char *name)
{
    return ff_bytes_is(ff_trace_text(trace, e->about.name), name);
}

/* clang sums each kind of work in one more event, and PyTorch has one for the whole recording. */
static bool is_summary(const ff_trace *trace, const event *e)
{
    ff_bytes name = ff_trace_text(trace, e->about.name);
    if (e->has_average)
        return ff_bytes_starts(name, "Total ");
    return ff_bytes_starts(name, "PyTorch Profiler") &&
           ff_bytes_is(ff_trace_text(trace, e->about.category), "Trace");
}

static void keep_span(ff_trace *trace, const event *e)
{
    if (is_summary(trace, e))
        return;
    if (e->time == FF_NO_TIME ||
        (e->phase == 'X' && e->duration < 0 && e->duration != FF_NO_TIME)) {
        trace->bad_events++;
        return;
    }
    if (trace->span_count == FF_MAX_TRACE_EVENTS) {
        ff_set_error(ff_trace_error(trace), FF_ERROR_LIMIT,
                     "more than %u events, which is the limit", FF_MAX_TRACE_EVENTS);
        return;
    }
    uint32_t thread = ff_trace_thread_of(trace, e->pid, e->tid);
    uint32_t frame = e->phase == 'E' ? FF_NONE : frame_of(trace, e->about);
    if (trace->failure)
        return;
    ff_trace_spans *spans = &trace->threads[thread].spans;
    uint32_t order = trace->span_count++;
    ff_trace_note_time(trace, e->time);
    if (e->phase != 'X') {
        ff_trace_edge edge = {e->time, e->about.name, frame, order};
        ff_trace_spans_add_edge(spans, edge, &trace->failure);
    } else if (e->duration == FF_NO_TIME) {
        ff_trace_spans_add(spans, (ff_trace_span){e->time, FF_UNFINISHED, frame, order},
                           &trace->failure);
    } else {
        ff_trace_note_time(trace, e->time + e->duration);
        ff_trace_span span = {e->time, e->time + e->duration, frame, order};
        ff_trace_spans_add(spans, span, &trace->failure);
    }
}

/* Asynchronous events stand on no stack, but for clang's of a header. Each of those is followed at
 * once by its end. Its category is its name, with the file as the detail, or else `Source`. */
static void keep_header(ff_trace *trace, event e)
{
    bool is_source = ff_bytes_is(ff_trace_text(trace, e.about.category), "Source");
    if (e.time == FF_NO_TIME || (!is_source && e.about.category != e.about.name))
        return;
    if (e.phase == 'b') {
        trace->open_header = e.about.detail == FF_NONE && is_source ? e.about.name : e.about.detail;
        trace->header_start = e.time;
    } else if (trace->open_header != FF_NONE) {
        e.about = (description){e.about.category, FF_NONE, trace->open_header, FF_NONE};
        e.phase = 'X';
        e.duration = e.time - trace->header_start;
        e.time = trace->header_start;
        trace->open_header = FF_NONE;
        trace->has_headers = true;
        keep_span(trace, &e);
    }
}

static void keep_name(ff_trace *trace, const event *e)
{
    if (is_named(trace, e, "thread_name")) {
        uint32_t thread = ff_trace_thread_of(trace, e->pid, e->tid);
        if (thread != FF_NONE)
            trace->threads[thread].name = e->given_name;
    } else if (is_named(trace, e, "process_name")) {
        uint32_t process = ff_names_add(&trace->process_names, ff_trace_text(trace, e->pid),
                                        ff_trace_error(trace));
        if (process != FF_NONE)
            trace->process_names.items[process].value = e->given_name;
    }
}

static void settle_data(ff_trace *trace, const event *e)
{
    bool is_whole = is_named(trace, e, "CpuProfile");
    bool is_first = is_named(trace, e, "Profile");
    bool is_chunk = e->phase == 'P' && (is_first || is_named(trace, e, "ProfileChunk"));
    if (trace->scan.state != FF_SCAN_GOOD || !(is_whole || is_chunk)) {
        ff_trace_drop_data(trace);
        return;
    }
    ff_trace_chunk_source source = {.thread = ff_trace_thread_of(trace, e->pid, e->tid),
                                    .id = is_whole ? FF_NONE : e->id,
                                    .time = e->time == FF_NO_TIME ? 0 : e->time,
                                    .is_first = is_first};
    if (source.thread != FF_NONE)
        ff_trace_keep_data(trace, source);
}

static void scan_arguments(ff_trace *trace, event *e)
{
    ff_scan *scan = &trace->scan;
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "name")) {
            e->given_name = ff_trace_scan_word(trace);
        } else if (ff_bytes_is(key, "detail")) {
            e->about.detail = ff_trace_scan_word(trace);
        } else if (ff_bytes_is(key, "filename")) {
            e->about.file = ff_trace_scan_word(trace);
        } else if (ff_bytes_is(key, "data")) {
            e->has_data = true;
            ff_trace_scan_data(trace);
        } else {
            e->has_average |= ff_bytes_is(key, "avg ms");
            ff_scan_skip(scan);
        }
    }
}

static char scan_phase(ff_scan *scan)
{
    ff_bytes text = ff_scan_text(scan);
    if (text.length != 1)
        return '\0';
    return text.data[0];
}

static void scan_time(ff_trace *trace, int64_t *time, int64_t if_unreadable)
{
    if (!ff_scan_number(&trace->scan, FF_TRACE_DECIMALS, time))
        *time = if_unreadable;
}

void ff_trace_scan_event(ff_trace *trace)
{
    ff_scan *scan = &trace->scan;
    event e = {.about = {FF_NONE, FF_NONE, FF_NONE, FF_NONE},
               .pid = FF_NONE,
               .tid = FF_NONE,
               .id = FF_NONE,
               .given_name = FF_NONE,
               .time = FF_NO_TIME,
               .duration = FF_NO_TIME,
               .cpu_time = FF_NO_TIME};
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "ph"))
            e.phase = scan_phase(scan);
        else if (ff_bytes_is(key, "ts"))
            scan_time(trace, &e.time, FF_NO_TIME);
        else if (ff_bytes_is(key, "dur"))
            scan_time(trace, &e.duration, -1);
        else if (ff_bytes_is(key, "pid"))
            e.pid = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "tid"))
            e.tid = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "name"))
            e.about.name = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "cat"))
            e.about.category = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "args"))
            scan_arguments(trace, &e);
        else if (ff_bytes_is(key, "tdur"))
            scan_time(trace, &e.cpu_time, FF_NO_TIME);
        else if (ff_bytes_is(key, "id"))
            e.id = ff_trace_scan_word(trace);
        else
            ff_scan_skip(scan);
    }
    if (e.duration == FF_NO_TIME)
        e.duration = e.cpu_time;
    if (e.has_data)
        settle_data(trace, &e);
    if (scan->state != FF_SCAN_GOOD || trace->failure)
        return;
    if (e.phase == 'X' || e.phase == 'B' || e.phase == 'E')
        keep_span(trace, &e);
    else if (e.phase == 'b' || e.phase == 'e')
        keep_header(trace, e);
    else if (e.phase == 'M')
        keep_name(trace, &e);
}
