/* What a timeline's picture shows besides its rows. Each part is left out if the log lacks it. */
#ifndef FF_KIND_TIMELINE_STRIPS_H
#define FF_KIND_TIMELINE_STRIPS_H

#include "kind/timeline/plot.h"

#define FF_ACTIVITY_TITLE "Busy capabilities"

/* The most bytes that the heap took, or 0. */
int64_t ff_strips_heap_peak(const ff_timeline *timeline);

/* The height that ff_strips_draw() takes. */
int ff_strips_height(const ff_plot *plot);

/* Draws how many capabilities were busy, each of them, and the heap, at the page's `y`, and moves
 * down past them. */
void ff_strips_draw(const ff_plot *plot);

#endif
