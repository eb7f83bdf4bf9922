/* An upright axis of amounts, with round ticks in real units: 20 MiB, 500 ms, 1.5 M. */
#ifndef FF_LAYOUT_VALUE_AXIS_H
#define FF_LAYOUT_VALUE_AXIS_H

#include "base/units.h"
#include "layout/page.h"

typedef struct {
    ff_metric metric; /* values are its stored weights */
    double low, high; /* at the foot and at the head */
    bool logarithmic; /* then whatever is below 1 lies at the foot */
    int top, height;  /* px */
} ff_value_axis;

/* Moves `low` and `high` out to round values. Set the rest but for `top` first. */
void ff_value_axis_round(const ff_page *page, ff_value_axis *axis);

/* Where a value lies. One outside the axis lies at its end. */
double ff_value_axis_y(const ff_value_axis *axis, double value);

/* The room that the labels take to the left of the plot. */
int ff_value_axis_width(const ff_page *page, const ff_value_axis *axis);

/* Draws a faint line from `left` to `right` at each tick, and its label before `left`. The highest
 * label reaches half a line above `top`. */
void ff_value_axis_draw(ff_page *page, const ff_value_axis *axis, int left, int right);

#endif
