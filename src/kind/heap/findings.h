/* A heap's leaks in words. */
#ifndef FF_KIND_HEAP_FINDINGS_H
#define FF_KIND_HEAP_FINDINGS_H

#include "kind/heap/leaks.h"

#define FF_MAX_HEAPS 2

/* One heap, or two: before and after. */
typedef struct {
    ff_heap heaps[FF_MAX_HEAPS];
    ff_leaks leaks[FF_MAX_HEAPS];
    size_t count;
} ff_heaps;

/* Fills in each heap's leaks, and `findings` from them. */
bool ff_heaps_diagnose(ff_heaps *all, ff_findings *findings, GError **error);

/* The whole name of the heap's greatest leak, or NULL if it has none. */
char *ff_name_of_leak(const ff_heap *heap, const ff_leaks *leaks);

#endif
