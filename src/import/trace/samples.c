/* The object form's `samples`, each of which names one of its `stackFrames`. Hermes writes these.
 */
#include "import/trace/samples.h"

#include "base/memory.h"

/* V8's recordings are the owners from 0 up. */
#define STACK_FRAMES (-1)

uint32_t ff_trace_stack_of(ff_trace *trace, int64_t owner, int64_t id)
{
    const int64_t key[] = {owner, id};
    uint32_t entry = ff_names_add(&trace->stack_ids, (ff_bytes){(const char *)key, sizeof key},
                                  ff_trace_error(trace));
    if (trace->failure)
        return FF_NONE;
    if (entry < trace->stacks.count)
        return entry;
    return ff_stack_table_add(&trace->stacks, FF_NONE, FF_NONE, &trace->failure);
}

void ff_trace_add_sample(ff_trace *trace, ff_trace_sample sample)
{
    if (trace->failure)
        return;
    if (trace->sample_count == FF_MAX_TRACE_EVENTS) {
        ff_set_error(&trace->failure, FF_ERROR_LIMIT, "more than %u samples, which is the limit",
                     FF_MAX_TRACE_EVENTS);
        return;
    }
    if (FF_RESERVE(trace->samples, trace->sample_capacity, trace->sample_count + 1,
                   &trace->failure))
        trace->samples[trace->sample_count++] = sample;
    ff_trace_note_time(trace, sample.time);
}

static void scan_sample(ff_trace *trace)
{
    ff_scan *scan = &trace->scan;
    ff_trace_sample sample = {.time = FF_NO_TIME, .count = 1};
    ff_word pid = FF_NONE;
    ff_word tid = FF_NONE;
    ff_word stack = FF_NONE;
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "ts"))
            ff_scan_number(scan, FF_TRACE_DECIMALS, &sample.time);
        else if (ff_bytes_is(key, "weight"))
            sample.count = ff_scan_integer(scan, 1);
        else if (ff_bytes_is(key, "pid"))
            pid = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "tid"))
            tid = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "sf"))
            stack = ff_trace_scan_word(trace);
        else
            ff_scan_skip(scan);
    }
    if (scan->state != FF_SCAN_GOOD)
        return;
    if (sample.time == FF_NO_TIME || sample.count < 0 || stack == FF_NONE) {
        trace->bad_events++;
        return;
    }
    sample.thread = ff_trace_thread_of(trace, pid, tid);
    sample.stack = ff_trace_stack_of(trace, STACK_FRAMES, stack);
    ff_trace_add_sample(trace, sample);
}

void ff_trace_scan_samples(ff_trace *trace)
{
    for (bool more = ff_scan_array(&trace->scan);
         more && !trace->failure && ff_scan_item(&trace->scan);)
        scan_sample(trace);
}

static void scan_stack_frame(ff_trace *trace, uint32_t entry)
{
    ff_scan *scan = &trace->scan;
    ff_word name = FF_NONE;
    ff_word category = FF_NONE;
    uint32_t parent = FF_NONE;
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "name"))
            name = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "category"))
            category = ff_trace_scan_word(trace);
        else if (ff_bytes_is(key, "parent"))
            parent = ff_trace_stack_of(trace, STACK_FRAMES, ff_trace_scan_word(trace));
        else
            ff_scan_skip(scan);
    }
    if (trace->failure || scan->state != FF_SCAN_GOOD)
        return;
    ff_frame_spec spec = {.module = ff_trace_text(trace, category),
                          .name = name == FF_NONE ? ff_bytes_of("(unnamed)")
                                                  : ff_trace_text(trace, name)};
    spec.full = spec.name;
    trace->stacks.entries[entry].frame =
        ff_frames_add(&trace->profile->frames, &spec, &trace->failure);
    trace->stacks.entries[entry].parent = parent;
    trace->stack_ids.items[entry].value = FF_TRACE_DEFINED;
}

void ff_trace_scan_stack_frames(ff_trace *trace)
{
    ff_bytes key;
    for (bool more = ff_scan_object(&trace->scan);
         more && !trace->failure && ff_scan_key(&trace->scan, &key);) {
        ff_word id = ff_names_add(&trace->words, key, &trace->failure);
        scan_stack_frame(trace, ff_trace_stack_of(trace, STACK_FRAMES, id));
    }
}
