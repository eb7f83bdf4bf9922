/* Chrome trace events, as Perfetto and speedscope read them, written as they come.
 *
 * A trace is made of groups of lanes, which viewers call processes and threads. Texts are clean,
 * and times are in ns and not negative. The output keeps any failure. */
#ifndef FF_EXPORT_TRACE_H
#define FF_EXPORT_TRACE_H

#include "base/output.h"

typedef struct {
    ff_output *output;
    bool has_events;
} ff_trace_writer;

/* Count groups from 1: Perfetto takes process 0 for the kernel's. */
typedef struct {
    uint32_t group, number;
} ff_trace_lane;

ff_trace_writer ff_trace_begin(ff_output *output);

/* Names may come before or after the events that they are for. */
void ff_trace_name_group(ff_trace_writer *trace, uint32_t group, const char *name);
void ff_trace_name_lane(ff_trace_writer *trace, ff_trace_lane lane, const char *name);

/* The two ends of a slice, in order of time within a lane. Unlike a start and a length, they stay
 * exact in a viewer that counts in floating point, so slices that touch never overlap. */
void ff_trace_enter(ff_trace_writer *trace, ff_trace_lane lane, const char *name, int64_t time);
void ff_trace_leave(ff_trace_writer *trace, ff_trace_lane lane, const char *name, int64_t time);

/* An instant, across all lanes. */
void ff_trace_marker(ff_trace_writer *trace, const char *name, int64_t time);

void ff_trace_end(ff_trace_writer *trace);

#endif
