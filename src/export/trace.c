#include "export/trace.h"

#include "base/json.h"

#include <inttypes.h>

/* The format counts in µs. */
#define MICROSECONDS "%" PRId64 ".%03d"
#define IN_MICROSECONDS(ns) (ns) / 1000, (int)((ns) % 1000)

static void write_string(const ff_trace_writer *trace, const char *text)
{
    g_autoptr(json_t) string = json_string_nocheck(text);
    ff_json_dump(string, 0, trace->output);
}

static void begin_event(ff_trace_writer *trace, char phase, ff_trace_lane lane, const char *name)
{
    ff_output_printf(trace->output, "%s\n{\"ph\":\"%c\",\"pid\":%u,\"tid\":%u,\"name\":",
                     trace->has_events ? "," : "", phase, lane.group, lane.number);
    write_string(trace, name);
    trace->has_events = true;
}

static void write_name(ff_trace_writer *trace, ff_trace_lane lane, const char *of, const char *name)
{
    begin_event(trace, 'M', lane, of);
    ff_output_text(trace->output, ",\"args\":{\"name\":");
    write_string(trace, name);
    ff_output_text(trace->output, "}}");
}

ff_trace_writer ff_trace_begin(ff_output *output)
{
    ff_output_text(output, "{\"traceEvents\":[");
    return (ff_trace_writer){.output = output};
}

void ff_trace_name_group(ff_trace_writer *trace, uint32_t group, const char *name)
{
    write_name(trace, (ff_trace_lane){.group = group}, "process_name", name);
}

void ff_trace_name_lane(ff_trace_writer *trace, ff_trace_lane lane, const char *name)
{
    write_name(trace, lane, "thread_name", name);
}

static void write_edge(ff_trace_writer *trace, char phase, ff_trace_lane lane, const char *name,
                       int64_t time)
{
    begin_event(trace, phase, lane, name);
    ff_output_printf(trace->output, ",\"ts\":" MICROSECONDS "}", IN_MICROSECONDS(time));
}

void ff_trace_enter(ff_trace_writer *trace, ff_trace_lane lane, const char *name, int64_t time)
{
    write_edge(trace, 'B', lane, name, time);
}

void ff_trace_leave(ff_trace_writer *trace, ff_trace_lane lane, const char *name, int64_t time)
{
    write_edge(trace, 'E', lane, name, time);
}

void ff_trace_marker(ff_trace_writer *trace, const char *name, int64_t time)
{
    begin_event(trace, 'i', (ff_trace_lane){.group = 1}, name);
    ff_output_printf(trace->output, ",\"s\":\"g\",\"ts\":" MICROSECONDS "}", IN_MICROSECONDS(time));
}

void ff_trace_end(ff_trace_writer *trace)
{
    ff_output_text(trace->output, "\n]}\n");
}
