/* Chrome's trace events: a list of them, alone or under `traceEvents`. They give spans of time on
 * threads, and may carry a sampler's stacks too. */
#include "base/memory.h"
#include "import/clock.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/thread_title.h"
#include "import/trace/events.h"
#include "import/trace/recordings.h"
#include "import/trace/samples.h"

#include <inttypes.h>

/* The columns of a trace with samples. Without them, `time` is that of the spans. */
enum { TIME, SAMPLES };

static void ff_trace_clear(ff_trace *trace)
{
    for (uint32_t i = 0; i < trace->thread_numbers.count; i++)
        ff_trace_spans_clear(&trace->threads[i].spans);
    ff_trace_free_recordings(trace);
    ff_scan_clear(&trace->scan);
    g_clear_error(&trace->failure);
    ff_names_clear(&trace->words);
    ff_names_clear(&trace->thread_numbers);
    ff_names_clear(&trace->process_names);
    ff_names_clear(&trace->frames);
    ff_names_clear(&trace->stack_ids);
    ff_stack_table_clear(&trace->stacks);
    g_free(trace->threads);
    g_free(trace->samples);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_trace, ff_trace_clear)

/* False if the input ends between two events, as the format allows so that a tracer may be killed.
 */
static bool scan_events(ff_trace *trace)
{
    ff_scan *scan = &trace->scan;
    for (bool more = ff_scan_array(scan); more && !trace->failure;) {
        if (ff_scan_is_at_end(scan))
            return false;
        if (!ff_scan_item(scan))
            break;
        ff_trace_scan_event(trace);
    }
    return true;
}

/* Whether the list of events was closed. */
static bool scan_document(ff_trace *trace)
{
    ff_scan *scan = &trace->scan;
    if (ff_scan_peek(scan) == '[')
        return scan_events(trace);
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && !trace->failure && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "traceEvents"))
            scan_events(trace);
        else if (ff_bytes_is(key, "samples"))
            ff_trace_scan_samples(trace);
        else if (ff_bytes_is(key, "stackFrames"))
            ff_trace_scan_stack_frames(trace);
        else
            ff_scan_skip(scan);
    }
    return true;
}

static uint32_t thread_in_sink(ff_trace *trace, ff_sink *sink, uint32_t number, GError **error)
{
    ff_trace_thread *own = &trace->threads[number];
    if (own->in_sink != FF_NONE)
        return own->in_sink;
    ff_thread thread = {.name = ff_trace_text(trace, own->name),
                        .id = ff_trace_text(trace, own->tid),
                        .process_id = ff_trace_text(trace, own->pid)};
    uint32_t process = ff_names_find(&trace->process_names, thread.process_id);
    if (process != FF_NONE)
        thread.process = ff_trace_text(trace, trace->process_names.items[process].value);
    own->in_sink = ff_add_titled_thread(sink, thread, error);
    return own->in_sink;
}

static int by_thread_and_time(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const ff_trace_sample *a = first;
    const ff_trace_sample *b = second;
    if (a->thread != b->thread)
        return a->thread < b->thread ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return 0;
}

/* A sample lasts until its thread's next one. */
static bool send_sample(ff_trace *trace, ff_sink *sink, size_t at, GError **error)
{
    const ff_trace_sample *own = &trace->samples[at];
    ff_sample sample = {.thread = thread_in_sink(trace, sink, own->thread, error),
                        .time = own->time - trace->first_time,
                        .weights[SAMPLES] = own->count};
    if (at + 1 < trace->sample_count && own[1].thread == own->thread)
        sample.duration = own[1].time - own->time;
    uint32_t root = ff_sink_root(sink, sample.thread, error);
    sample.stack = ff_stack_table_node(&trace->stacks, own->stack, trace->profile, root, error);
    return ff_sink_sample(sink, &sample, error);
}

static bool send_samples(ff_trace *trace, ff_sink *sink, int64_t unit, GError **error)
{
    ff_profile *profile = trace->profile;
    if (ff_profile_add_metric(profile, ff_time_metric("time", unit), error) < 0 ||
        ff_profile_add_metric(profile, ff_samples_metric(), error) < 0)
        return false;
    ff_sink_set_clock(sink, TIME);
    ff_sort(trace->samples, trace->sample_count, sizeof *trace->samples, by_thread_and_time, NULL);
    for (size_t at = 0; at < trace->sample_count; at++)
        if (trace->samples[at].stack != FF_NONE && !send_sample(trace, sink, at, error))
            return false;
    profile->columns[TIME].metric.sample_weight =
        ff_share(profile->columns[TIME].total, profile->columns[SAMPLES].total);
    return true;
}

static bool send_spans(ff_trace *trace, ff_sink *sink, int64_t unit, ff_trace_misfits *misfits,
                       GError **error)
{
    const char *name = trace->sample_count ? "spans" : "time";
    int column = ff_profile_add_metric(trace->profile, ff_time_metric(name, unit), error);
    if (column < 0)
        return false;
    ff_sink_set_clock(sink, column);
    for (uint32_t i = 0; i < trace->thread_numbers.count; i++) {
        ff_trace_spans *spans = &trace->threads[i].spans;
        if (spans->span_count + spans->edge_count == 0)
            continue;
        uint32_t thread = thread_in_sink(trace, sink, i, error);
        if (thread == FF_NONE)
            return false;
        if (!ff_trace_spans_replay(spans, sink, thread, trace->first_time, misfits, error))
            return false;
    }
    return true;
}

/* A tracer that starts and stops while the program runs leaves these, so they are no damage,
 * unless the file was left unclosed too. */
static void tell_of_misfits(const ff_trace *trace, const ff_input *input,
                            const ff_trace_misfits *misfits, bool closed)
{
    ff_notices *notices = trace->profile->notices;
    const char *name = ff_input_name(input);
    if (misfits->never_ended)
        ff_notices_add(notices, closed ? FF_NOTICE_WARNING : FF_NOTICE_DAMAGE,
                       "%s: %" PRIu64 " of the events began and never ended" FF_ADVICE
                       "each lasts to its thread's last event",
                       name, misfits->never_ended);
    if (misfits->never_begun)
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "%s: %" PRIu64 " of the events ended and never began" FF_ADVICE
                       "they are left out",
                       name, misfits->never_begun);
    if (misfits->overlapping && !trace->has_headers)
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "%s: %" PRIu64 " of the events outlasted one that they began in" FF_ADVICE
                       "each is split there",
                       name, misfits->overlapping);
}

static void tell_of_damage(const ff_trace *trace, const ff_input *input)
{
    ff_notices *notices = trace->profile->notices;
    uint32_t undefined = 0;
    for (uint32_t i = 0; i < trace->stack_ids.count; i++)
        if (trace->stack_ids.items[i].value != FF_TRACE_DEFINED)
            undefined++;
    if (undefined)
        ff_input_damaged(input, notices, 0,
                         "%u of the sampled stacks are named and never described" FF_ADVICE
                         "their frames are missing",
                         undefined);
    if (trace->bad_events)
        ff_input_damaged(input, notices, 0,
                         "%" PRIu64 " of the events had no time, or an impossible one" FF_ADVICE
                         "they are left out",
                         trace->bad_events);
}

static bool read_trace(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(ff_trace) trace = {.profile = sink->profile,
                              .scan = ff_scan_start(input),
                              .first_time = INT64_MAX,
                              .open_header = FF_NONE};
    bool closed = scan_document(&trace);
    ff_trace_unpack_recordings(&trace);
    if (trace.failure)
        return ff_fail_with(error, trace.failure);
    bool has_work = trace.span_count || trace.sample_count;
    if (!ff_scan_finish(&trace.scan, has_work, sink->profile->notices, error))
        return false;
    if (!has_work)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this trace has no samples, and no events that last on a thread" FF_ADVICE
                       "record events of the phases X, or B and E");
    tell_of_damage(&trace, input);

    int64_t unit = trace.has_fractions ? 1 : 1000;
    ff_trace_misfits misfits = {0};
    if (trace.sample_count && !send_samples(&trace, sink, unit, error))
        return false;
    if (trace.span_count && !send_spans(&trace, sink, unit, &misfits, error))
        return false;
    /* A browser always leaves some, and they say nothing about its samples. */
    if (trace.sample_count == 0)
        tell_of_misfits(&trace, input, &misfits, closed);
    return true;
}

static ff_score probe(ff_bytes head)
{
    if (ff_json_starts_with_key(head, "traceEvents") ||
        ff_json_starts_with_key(head, "stackFrames"))
        return FF_SCORE_SURE;
    /* DevTools puts screenshots and source maps first. */
    if (ff_json_starts_with_key(head, "metadata") && ff_bytes_find(head, "\"TraceEvents\""))
        return FF_SCORE_SURE;
    head = ff_bytes_trim_start(head);
    if (!ff_bytes_take(&head, "["))
        return FF_SCORE_NO;
    /* Some writers start with an empty event, so that every other can follow a comma. */
    head = ff_bytes_trim_start(head);
    ff_bytes_take(&head, "{}");
    head = ff_bytes_trim_start(head);
    ff_bytes_take(&head, ",");
    return ff_json_starts_with_key(head, "ph") ? FF_SCORE_SURE : FF_SCORE_NO;
}

const ff_format ff_format_trace = {
    .name = "trace",
    .extensions = {".json"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .probe = probe,
    .read = read_trace,
};
