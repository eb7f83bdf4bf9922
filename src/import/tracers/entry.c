#include "import/tracers/entry.h"

#include "base/memory.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

#define MAX_VALUES_BYTES 1024U

typedef struct ff_traced_frame {
    uint32_t start, length; /* of "BINARY`SYMBOL\nLOCATION" in the text */
    bool in_kernel;
} traced_frame;

ff_tracer ff_tracer_start(ff_sink *sink, ff_input *input)
{
    return (ff_tracer){.sink = sink, .input = input, .values = g_string_new(NULL)};
}

void ff_tracer_clear(ff_tracer *tracer)
{
    g_free(tracer->frames);
    g_free(tracer->text);
    g_string_free(tracer->values, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(tracer->known); i++)
        ff_names_clear(&tracer->known[i]);
}

bool ff_is_address(ff_bytes text)
{
    if (!ff_bytes_take(&text, "0x") || text.length == 0)
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (!g_ascii_isxdigit(text.data[i]))
            return false;
    return true;
}

static ff_bytes without_offset(ff_bytes symbol)
{
    const char *plus = symbol.length ? memrchr(symbol.data, '+', symbol.length) : NULL;
    if (!plus || plus == symbol.data)
        return symbol;
    ff_bytes offset = ff_bytes_between(plus + 1, ff_bytes_end(symbol));
    int64_t number;
    if (ff_is_address(offset) || ff_bytes_to_number(offset, &number))
        return ff_bytes_between(symbol.data, plus);
    return symbol;
}

/* Removes the "@/src/main.c:12" with which bpftrace ends a symbol, and returns it without the @. */
static ff_bytes take_location(ff_bytes *symbol)
{
    const char *at = ff_bytes_find(*symbol, "@");
    ff_bytes location = at ? ff_bytes_between(at + 1, ff_bytes_end(*symbol)) : ff_bytes_of("");
    if (ff_location_parse(location).file.length == location.length || !ff_bytes_find(location, ":"))
        return ff_bytes_of("");
    *symbol = ff_bytes_between(symbol->data, at);
    return location;
}

static void append_text(ff_tracer *tracer, ff_bytes bytes)
{
    memcpy(tracer->text + tracer->text_length, bytes.data, bytes.length);
    tracer->text_length += bytes.length;
}

bool ff_tracer_add_frame(ff_tracer *tracer, ff_bytes binary, ff_bytes symbol, GError **error)
{
    ff_bytes location = take_location(&symbol);
    symbol = without_offset(symbol);
    size_t length = binary.length + 1 + symbol.length + 1 + location.length;
    if (tracer->frame_count == FF_MAX_DEPTH || tracer->text_length + length > FF_MAX_ENTRY_TEXT)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a stack has more than %u frames or %zu MiB, which is the limit",
                       FF_MAX_DEPTH, FF_MAX_ENTRY_TEXT / FF_MIB);
    if (!FF_RESERVE(tracer->frames, tracer->frame_capacity, tracer->frame_count + 1, error) ||
        !FF_RESERVE(tracer->text, tracer->text_capacity, tracer->text_length + length, error))
        return false;
    tracer->frames[tracer->frame_count++] =
        (traced_frame){.start = (uint32_t)tracer->text_length, .length = (uint32_t)length};
    append_text(tracer, binary);
    append_text(tracer, ff_bytes_of("`"));
    append_text(tracer, symbol);
    append_text(tracer, ff_bytes_of("\n"));
    append_text(tracer, location);
    return true;
}

static ff_bytes text_of(const ff_tracer *tracer, const traced_frame *frame)
{
    return (ff_bytes){tracer->text + frame->start, frame->length};
}

/* Neither tracer says which stack is the kernel's, but its outermost frame does: it is in the
 * kernel's own binary, or where Linux is entered. */
static bool starts_kernel_stack(ff_bytes frame)
{
    static const char *const starts[] = {
        "unix`",
        "genunix`",
        "kernel`",
        "kernel.",
        "mach_kernel`",
        "vmlinux`",
        "`entry_SYS",
        "`entry_INT80",
        "`asm_exc_",
        "`asm_sysvec_",
        "`asm_common_",
        "`ret_from_",
        "`secondary_start",
        "`__secondary_switched",
        "`__primary_switched",
        "`common_startup_",
        "`el0t_",
        "`el1h_",
        "`el0_sync",
        "`system_call",
        "`page_fault",
        "`apic_timer_interrupt",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (ff_bytes_starts(frame, starts[i]))
            return true;
    return frame.length == strlen("`0xffffffff81000000\n") && ff_bytes_starts(frame, "`0xffff");
}

void ff_tracer_end_stack(ff_tracer *tracer)
{
    size_t end = tracer->frame_count;
    if (end > tracer->stack_start && starts_kernel_stack(text_of(tracer, &tracer->frames[end - 1])))
        for (size_t i = tracer->stack_start; i < end; i++)
            tracer->frames[i].in_kernel = true;
    tracer->stack_start = end;
}

void ff_tracer_add_value(ff_tracer *tracer, ff_bytes value)
{
    value = ff_bytes_trim(value);
    if (value.length == 0 || tracer->values->len + value.length > MAX_VALUES_BYTES)
        return;
    if (tracer->values->len)
        g_string_append_c(tracer->values, ' ');
    g_string_append_len(tracer->values, value.data, (gssize)value.length);
}

void ff_tracer_drop_entry(ff_tracer *tracer)
{
    tracer->frame_count = tracer->stack_start = tracer->text_length = 0;
    g_string_truncate(tracer->values, 0);
}

void ff_tracer_skip_entry(ff_tracer *tracer)
{
    ff_skipped_add(&tracer->skipped, ff_input_line_number(tracer->input), 1);
    ff_tracer_drop_entry(tracer);
}

static uint32_t frame_of(ff_tracer *tracer, const traced_frame *frame, GError **error)
{
    ff_symbol symbol = {.text = text_of(tracer, frame), .binary_first = true};
    ff_names *known = &tracer->known[frame->in_kernel ? 1 : 0];
    uint32_t number = ff_names_add(known, symbol.text, error);
    if (number == FF_NONE)
        return FF_NONE;
    if (known->items[number].value != FF_NONE)
        return known->items[number].value;
    ff_bytes rest = symbol.text;
    symbol.binary = ff_bytes_split(&rest, '`');
    symbol.text = ff_bytes_split(&rest, '\n');
    ff_location location = ff_location_parse(rest);
    symbol.file = location.file;
    symbol.sampled_line = location.line;
    if (frame->in_kernel && symbol.binary.length == 0)
        symbol.binary = ff_bytes_of("[kernel.kallsyms]");
    known->items[number].value = ff_symbol_add(&tracer->sink->profile->frames, &symbol, error);
    return known->items[number].value;
}

static uint32_t follow(ff_tracer *tracer, uint32_t node, bool in_kernel, GError **error)
{
    for (size_t i = tracer->frame_count; i > 0 && node != FF_NONE; i--) {
        const traced_frame *frame = &tracer->frames[i - 1];
        if (frame->in_kernel == in_kernel)
            node = ff_profile_child(tracer->sink->profile, node, frame_of(tracer, frame, error),
                                    error);
    }
    return node;
}

/* The plain values are mostly the thread's name. They are the root, as that is for perf. */
static bool send_entry(ff_tracer *tracer, int column, int64_t weight, GError **error)
{
    ff_bytes values = {tracer->values->str, tracer->values->len};
    ff_thread thread = {.title = values, .name = values, .usual_root = values};
    ff_sample sample = {.thread = ff_sink_thread(tracer->sink, &thread, error), .time = FF_NO_TIME};
    uint32_t root = ff_sink_root(tracer->sink, sample.thread, error);
    sample.stack = follow(tracer, follow(tracer, root, false, error), true, error);
    sample.weights[column] = weight;
    return ff_sink_sample(tracer->sink, &sample, error);
}

bool ff_tracer_end_entry(ff_tracer *tracer, int column, int64_t weight, GError **error)
{
    ff_tracer_end_stack(tracer);
    if (!send_entry(tracer, column, weight, error))
        return false;
    tracer->met_stack = true;
    ff_tracer_drop_entry(tracer);
    return true;
}

void ff_tracer_tell_of_stackless(const ff_tracer *tracer, int column, int64_t weight)
{
    ff_profile *profile = tracer->sink->profile;
    if (weight)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING, "%s: left out %s with no stack",
                       ff_input_name(tracer->input),
                       ff_show_amount(&profile->columns[column].metric, weight).text);
}

bool ff_tracer_finish(ff_tracer *tracer, const char *example, GError **error)
{
    if (!tracer->met_stack)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "no stack here is followed by a number" FF_ADVICE "record with `%s`",
                       example);
    if (tracer->frame_count)
        ff_input_damaged(tracer->input, tracer->sink->profile->notices, 0,
                         "the file ends within a stack" FF_ADVICE "showing what came before");
    if (tracer->skipped.count)
        ff_input_damaged(tracer->input, tracer->sink->profile->notices, tracer->skipped.first_line,
                         "a stack is not followed by its number" FF_ADVICE "skipped %" PRIu64
                         " such stack%s",
                         tracer->skipped.count, tracer->skipped.count == 1 ? "" : "s");
    return true;
}
