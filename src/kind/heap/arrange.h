/* A heap over time, or two on one scale. */
#ifndef FF_KIND_HEAP_ARRANGE_H
#define FF_KIND_HEAP_ARRANGE_H

#include "kind/heap/bands.h"

/* `count` is 1, or 2 for before and after. */
ff_scene *ff_layout_heap(const ff_heap *heaps, size_t count, const ff_notices *notices,
                         const ff_style *style, ff_measurer *measurer, GError **error);

#endif
