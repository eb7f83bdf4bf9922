/* The table of a heap's bands. */
#ifndef FF_KIND_HEAP_TABLE_H
#define FF_KIND_HEAP_TABLE_H

#include "kind/heap/findings.h"
#include "report/report.h"

/* `limit` is the most rows of each heap, or 0 for all. */
ff_report *ff_report_heap(const ff_heaps *all, const ff_findings *findings,
                          const ff_notices *notices, int limit, GError **error);

/* What `info` says of a heap. */
void ff_report_add_heap(ff_report *report, const ff_heap *heap);

#endif
