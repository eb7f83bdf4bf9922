/* The table of a heap's bands. */
#ifndef FF_KIND_HEAP_TABLE_H
#define FF_KIND_HEAP_TABLE_H

#include "profile/heap.h"
#include "report/report.h"

/* Of one heap, or of two: before and after. `limit` is the most rows of each, or 0 for all. */
ff_report *ff_report_heap(const ff_heap *heaps, size_t count, const ff_notices *notices, int limit,
                          GError **error);

/* What `info` says of a heap. */
void ff_report_add_heap(ff_report *report, const ff_heap *heap);

#endif
