/* A heap over time, or two on one scale. */
#ifndef FF_KIND_HEAP_ARRANGE_H
#define FF_KIND_HEAP_ARRANGE_H

#include "kind/heap/bands.h"

ff_scene *ff_layout_heap(const ff_heaps *all, const ff_findings *findings,
                         const ff_notices *notices, const ff_style *style, ff_measurer *measurer,
                         GError **error);

#endif
