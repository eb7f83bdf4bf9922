/* A time axis with ticks in round units. */
#ifndef FF_LAYOUT_AXIS_H
#define FF_LAYOUT_AXIS_H

#include "layout/page.h"

typedef struct {
    int left, width;    /* px */
    int64_t start, end; /* ns */
    double step;        /* ns between ticks, counted from `start`; 0: round times */
    bool milliseconds;  /* whatever the length */
    bool untimed;       /* it counts something else, such as instructions */
} ff_axis;

/* Where a time from `start` to `end` lies. */
int ff_axis_x(const ff_axis *axis, int64_t time);

int ff_axis_height(const ff_page *page);

/* Draws the labels in a band at `y`, and moves down past it. */
void ff_axis_draw_labels(ff_page *page, const ff_axis *axis);

/* Draws a faint line at each labelled tick. */
void ff_axis_draw_grid(ff_page *page, const ff_axis *axis, int top, int bottom);

ff_colour ff_axis_grid_colour(const ff_page *page);

#endif
