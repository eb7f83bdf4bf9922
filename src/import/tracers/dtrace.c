/* The aggregations that DTrace prints. A blank line ends a stack, and a number the entry:
 *
 *       demo
 *                   unix`sys_syscall+0x17d
 *
 *                   libc.so.1`write+0xa
 *                   demo`main+0x12
 *                     7
 */
#include "import/clock.h"
#include "import/format.h"
#include "import/tracers/entry.h"

#define EXAMPLE "dtrace -n 'profile-99 { @[stack(), ustack()] = count(); }'"

/* Plain values stand this far in, and frames further, unless `stackindent` was set. */
#define VALUE_INDENT 2U

static size_t indent_of(ff_bytes line)
{
    return line.length - ff_bytes_trim_start(line).length;
}

static bool is_native_frame(ff_bytes text)
{
    const char *mark = ff_bytes_find(text, "`");
    if (!mark)
        return ff_is_address(text);
    return mark > text.data && mark + 1 < ff_bytes_end(text) && !ff_is_blank(mark[-1]) &&
           !ff_is_blank(mark[1]);
}

/* "CPU ID FUNCTION:NAME", and a line like "0 64091 :tick-60s" for each probe that printed. */
static bool is_heading(ff_bytes text)
{
    int64_t number;
    ff_bytes cpu = ff_bytes_take_word(&text);
    ff_bytes id = ff_bytes_take_word(&text);
    if (ff_bytes_is(cpu, "CPU") && ff_bytes_is(id, "ID"))
        return true;
    return ff_bytes_to_number(cpu, &number) && ff_bytes_to_number(id, &number) &&
           ff_bytes_find(text, ":");
}

/* A map of JIT code gives a function and those inlined in it as "outer->inner". */
static bool read_frame(ff_tracer *tracer, ff_bytes symbol, GError **error)
{
    ff_bytes binary = ff_bytes_find(symbol, "`") ? ff_bytes_split(&symbol, '`') : ff_bytes_of("");
    bool may_inline = !ff_bytes_find(symbol, " ") && !ff_bytes_find(symbol, "operator");
    for (size_t end = symbol.length; may_inline && end > 2; end--) {
        if (!ff_bytes_ends((ff_bytes){symbol.data, end}, "->"))
            continue;
        if (!ff_tracer_add_frame(tracer, binary, ff_bytes_after(symbol, end), error))
            return false;
        symbol.length = end - 2;
        end--;
    }
    return ff_tracer_add_frame(tracer, binary, symbol, error);
}

/* A row of plain values ends in the entry's number if that has no stack after them. */
static bool read_values(ff_tracer *tracer, ff_bytes text, int64_t *stackless, GError **error)
{
    ff_bytes values = text;
    int64_t weight = 0;
    bool is_last = ff_bytes_to_number(ff_bytes_take_last_word(&values), &weight);
    /* Before a stack, that number is a value too, such as a pid. */
    if (!is_last || (tracer->frame_count == 0 && values.length))
        values = text;
    while (values.length)
        ff_tracer_add_value(tracer, ff_bytes_take_word(&values));
    if (!is_last)
        return true;
    if (tracer->frame_count)
        return ff_tracer_end_entry(tracer, 0, weight, error);
    *stackless = weight;
    return true;
}

static bool read_aggregations(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(ff_tracer) tracer = ff_tracer_start(sink, input);
    if (ff_profile_add_metric(sink->profile, ff_samples_metric(), error) < 0)
        return false;
    int64_t stackless = 0;
    int64_t last_number = 0; /* of a row of values: it had no stack if no frame comes next */
    for (ff_bytes line; ff_input_line(input, &line);) {
        ff_bytes text = ff_bytes_trim(line);
        int64_t number;
        bool is_number = ff_bytes_to_number(text, &number);
        bool is_frame = is_native_frame(text) || (indent_of(line) > VALUE_INDENT && !is_number);
        if (is_heading(text) || (text.length && indent_of(line) == 0 && !is_frame && !is_number))
            continue;
        if (text.length && is_frame) {
            last_number = 0;
            if (!read_frame(&tracer, text, error))
                return false;
            continue;
        }
        if (last_number) {
            stackless += MIN(last_number, INT64_MAX - stackless);
            last_number = 0;
            ff_tracer_drop_entry(&tracer);
        }
        ff_tracer_end_stack(&tracer);
        if (text.length && !read_values(&tracer, text, &last_number, error))
            return false;
    }
    ff_tracer_tell_of_stackless(&tracer, 0, stackless + MIN(last_number, INT64_MAX - stackless));
    return ff_tracer_finish(&tracer, EXAMPLE, error);
}

/* Folded stacks may have such frames too, but never one alone on a line and then a number. */
static ff_score probe(ff_bytes head)
{
    bool after_frame = false;
    bool has_heading = false;
    for (ff_bytes rest = head; rest.length;) {
        ff_bytes line = ff_bytes_take_line(&rest);
        ff_bytes text = ff_bytes_trim(line);
        int64_t number;
        if (after_frame && ff_bytes_to_number(text, &number))
            return FF_SCORE_SURE;
        has_heading |= ff_bytes_starts(line, "CPU ") && ff_bytes_ends(text, " FUNCTION:NAME");
        after_frame |= indent_of(line) > 0 && ff_bytes_find(text, "`") && is_native_frame(text);
        if (text.length && indent_of(line) == 0)
            after_frame = false;
    }
    return has_heading ? FF_SCORE_SURE : FF_SCORE_NO;
}

const ff_format ff_format_dtrace = {
    .name = "dtrace",
    .extensions = {".dtrace"},
    .abilities = FF_HAS_THREADS,
    .probe = probe,
    .read = read_aggregations,
};
