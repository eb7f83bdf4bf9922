/* One thread's complete events, and its begin and end events, which may come in any order. Times
 * are nanoseconds on the trace's clock. A zeroed value is empty. */
#ifndef FF_IMPORT_TRACE_SPANS_H
#define FF_IMPORT_TRACE_SPANS_H

#include "import/sink.h"

/* The end of a complete event that was still running when the trace stopped. */
#define FF_UNFINISHED INT64_MAX

typedef struct {
    int64_t start, end;
    uint32_t frame;
    uint32_t order; /* in the file */
} ff_trace_span;

typedef struct {
    int64_t time;
    uint32_t name;  /* any numbering; FF_NONE if it has none */
    uint32_t frame; /* FF_NONE for an end */
    uint32_t order;
} ff_trace_edge;

typedef struct {
    ff_trace_span *spans;
    size_t span_count, span_capacity;
    ff_trace_edge *edges;
    size_t edge_count, edge_capacity;
} ff_trace_spans;

/* Counts of what did not fit together, over all threads. */
typedef struct {
    uint64_t never_ended, never_begun, overlapping;
    uint64_t splits;
} ff_trace_misfits;

bool ff_trace_spans_add(ff_trace_spans *spans, ff_trace_span span, GError **error);
bool ff_trace_spans_add_edge(ff_trace_spans *spans, ff_trace_edge edge, GError **error);

/* Enters and leaves the spans, with `origin` as time zero, and then clears them. */
bool ff_trace_spans_replay(ff_trace_spans *spans, ff_sink *sink, uint32_t thread, int64_t origin,
                           ff_trace_misfits *misfits, GError **error);

void ff_trace_spans_clear(ff_trace_spans *spans);

#endif
