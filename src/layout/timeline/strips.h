/* What a timeline's picture shows besides its rows. Each part is left out if the log lacks it. */
#ifndef FF_LAYOUT_TIMELINE_STRIPS_H
#define FF_LAYOUT_TIMELINE_STRIPS_H

#include "layout/timeline/plot.h"

/* The most bytes that the heap took, or 0. */
int64_t ff_strips_heap_peak(const ff_timeline *timeline);

/* The most height that the markers' labels and both strips take. */
int ff_strips_height(const ff_page *page, const ff_timeline *timeline);

/* These draw at the page's `y`, and move down past it. */
void ff_strips_marker_labels(const ff_plot *plot);
void ff_strips_activity(const ff_plot *plot);
void ff_strips_heap(const ff_plot *plot);

void ff_strips_marker_lines(const ff_plot *plot, int top, int bottom);

/* The heap's size, and the live part of it. */
ff_colour ff_strips_heap_colour(const ff_page *page, bool live);

#endif
