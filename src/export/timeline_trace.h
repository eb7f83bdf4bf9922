/* A timeline as a trace, written while its log is replayed: a lane for GC, for each capability and
 * for each thread, and for each span's name as many as it has open at once. */
#ifndef FF_EXPORT_TIMELINE_TRACE_H
#define FF_EXPORT_TIMELINE_TRACE_H

#include "export/trace.h"
#include "timeline/meter.h"

/* An array that grows with zeros. */
typedef struct {
    uint32_t *items;
    size_t count, capacity;
} ff_lane_table;

/* Lanes are counted from 1, so that 0 is none. A zeroed value can be cleared. */
typedef struct {
    ff_trace_writer trace;
    ff_lane_table by_track;     /* of those that have a slice */
    ff_lane_table free_by_name; /* the first of a list of spans' lanes */
    ff_lane_table next_free;    /* by span lane */
    uint32_t span_lanes;
} ff_timeline_trace;

/* For a detailed replay. It serves any number of traces, one after another. */
ff_observer ff_timeline_trace_observer(ff_timeline_trace *tracer);

/* Replay one stretch between these two. */
void ff_timeline_trace_begin(ff_timeline_trace *tracer, ff_output *output);
void ff_timeline_trace_end(ff_timeline_trace *tracer, const ff_timeline *timeline);

void ff_timeline_trace_clear(ff_timeline_trace *tracer);

#endif
