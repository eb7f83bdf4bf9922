/* One lane of a flame chart: its boxes, how many rows of them it shows, and their drawing. */
#ifndef FF_KIND_FLAME_CHART_LANE_H
#define FF_KIND_FLAME_CHART_LANE_H

#include "kind/flame_chart/lane_boxes.h"
#include "layout/flame/picture.h"

/* Set `slices` and zero the rest. */
typedef struct {
    const ff_lane_slices *slices;
    GArray *boxes;
    int columns;
    int depth;        /* how many rows have boxes */
    int idle_rows;    /* outermost ones that only pass the time on to the next */
    int hidden, rows; /* which are drawn: `rows` of them, after `hidden` */
    bool has_pale;
} ff_chart_lane;

/* That of its deepest stack. */
int ff_lane_depth(const ff_profile *profile, const ff_order *order, const ff_lane_slices *lane);

bool ff_chart_lane_arrange(ff_chart_lane *lane, const ff_flame_picture *picture,
                           const ff_order *order, GError **error);
void ff_chart_lane_clear(ff_chart_lane *lane);

/* The idle rows go first, and then the deepest ones. */
void ff_chart_lane_fit(ff_chart_lane *lane, int most_rows);

/* Places the lane at the page's `y`, between its margins, and moves down past it. */
void ff_chart_lane_draw(const ff_chart_lane *lane, ff_flame_picture *picture,
                        const ff_order *order);

#endif
