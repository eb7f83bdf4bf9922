#include "import/trace/store.h"

#include "base/memory.h"

ff_word ff_trace_scan_word(ff_trace *trace)
{
    ff_bytes text = ff_scan_text(&trace->scan);
    if (text.length == 0)
        return FF_NONE;
    if (text.length > sizeof(uint64_t))
        return ff_names_add(&trace->words, text, ff_trace_error(trace));
    uint64_t packed = 0;
    for (size_t i = 0; i < text.length; i++)
        packed = packed << 8 | (uint8_t)text.data[i];
    uint32_t *word = ff_recent_value(&trace->recent_words, packed, text.length);
    if (*word == FF_NONE)
        *word = ff_names_add(&trace->words, text, ff_trace_error(trace));
    return *word;
}

ff_bytes ff_trace_text(const ff_trace *trace, ff_word word)
{
    if (word == FF_NONE)
        return ff_bytes_of("");
    return (ff_bytes){trace->words.items[word].text, trace->words.items[word].length};
}

static uint32_t find_or_add_thread(ff_trace *trace, ff_word pid, ff_word tid)
{
    const ff_word ids[] = {pid, tid};
    uint32_t count = trace->thread_numbers.count;
    if (count == FF_MAX_SAMPLED_THREADS) {
        ff_set_error(ff_trace_error(trace), FF_ERROR_LIMIT,
                     "more than %u threads, which is the limit", FF_MAX_SAMPLED_THREADS);
        return FF_NONE;
    }
    if (!FF_RESERVE(trace->threads, trace->thread_capacity, (size_t)count + 1,
                    ff_trace_error(trace)))
        return FF_NONE;
    uint32_t number = ff_names_add(
        &trace->thread_numbers, (ff_bytes){(const char *)ids, sizeof ids}, ff_trace_error(trace));
    if (number == count)
        trace->threads[number] =
            (ff_trace_thread){.pid = pid, .tid = tid, .name = FF_NONE, .in_sink = FF_NONE};
    return number;
}

uint32_t ff_trace_thread_of(ff_trace *trace, ff_word pid, ff_word tid)
{
    uint32_t *thread = ff_recent_value(&trace->recent_threads, pid, tid);
    if (*thread == FF_NONE)
        *thread = find_or_add_thread(trace, pid, tid);
    return *thread;
}

void ff_trace_note_time(ff_trace *trace, int64_t time)
{
    trace->first_time = MIN(trace->first_time, time);
    if (time % 1000)
        trace->has_fractions = true;
}
