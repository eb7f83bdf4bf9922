/* Named moments on a time axis: labels above a plot, and lines down through it. */
#ifndef FF_LAYOUT_MARKERS_H
#define FF_LAYOUT_MARKERS_H

#include "layout/axis.h"
#include "profile/sequence.h"

typedef struct {
    const ff_marker *items; /* in order of time; those outside the axis are passed over */
    size_t count;
    const ff_marker *warning; /* or NULL: one more, drawn to be noticed */
} ff_axis_markers;

/* The most height that the labels take. */
int ff_axis_markers_height(const ff_page *page, const ff_axis *axis, ff_axis_markers markers);

/* Draws the labels that have room at the page's `y`, and moves down past them. */
void ff_axis_draw_marker_labels(ff_page *page, const ff_axis *axis, ff_axis_markers markers);
void ff_axis_draw_marker_lines(ff_page *page, const ff_axis *axis, ff_axis_markers markers, int top,
                               int bottom);

#endif
