/* What a log's latencies come to, in words. */
#ifndef FF_TIMELINE_FINDING_H
#define FF_TIMELINE_FINDING_H

#include "timeline/latency.h"

/* The first row's slowest span, or with no rows the longest pause, of which there must be some. */
ff_timing ff_finding_subject(const ff_latency *latency);

/* "request: median 12.4 ms, slowest 2.26 s", and sentences that say why. */
char *ff_finding_figures(const ff_latency *latency);
char *ff_finding_cause(const ff_latency *latency);

/* The largest part of a span whose thread is known. */
ff_activity ff_slow_span_cause(const ff_slow_span *span);

/* "reindexer 485 ms, main 2 ms", which may be empty. */
char *ff_slow_span_bystanders(const ff_slow_span *span);

typedef struct {
    int64_t count, total;
    ff_timing longest;
} ff_gc_totals;

/* Of all generations, without sync pauses. */
ff_gc_totals ff_latency_gc(const ff_latency *latency);

#endif
