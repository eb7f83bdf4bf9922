/* What runs along an area chart: its axis below, and its marks above. */
#ifndef FF_LAYOUT_AREA_AREA_AXIS_H
#define FF_LAYOUT_AREA_AREA_AXIS_H

#include "layout/area/area.h"
#include "layout/value_axis.h"

/* The place of one plot on the page. */
typedef struct {
    ff_page *page;
    const ff_area_chart *chart;
    const ff_area_plot *plot;
    int left, width;
    ff_value_axis values;
} ff_area_frame;

/* Where `x` lies. For a named point, that is the middle of its column. */
double ff_area_x(const ff_area_frame *frame, int64_t x);

/* Draws the marks' labels and moves down past them; then sets the top of the plot, and draws their
 * lines. */
void ff_area_draw_marks(ff_area_frame *frame);

/* Draws the labels under the plot, and moves down past them. */
void ff_area_draw_axis(const ff_area_frame *frame);

#endif
