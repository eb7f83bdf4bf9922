/* The boxes of one lane of a flame chart.
 *
 * Where many calls share a pixel, a box for each would be noise with no room for a name. So a box
 * is a stretch in which one function has more of its caller's time than any other, and it records
 * how much of the stretch that is. A call that fills a column of the grid keeps a box of its own.
 */
#ifndef FF_KIND_FLAME_CHART_LANE_BOXES_H
#define FF_KIND_FLAME_CHART_LANE_BOXES_H

#include "kind/flame_chart/grid.h"

typedef struct {
    uint32_t node;
    int row;
    int first, end; /* columns of the grid */
    float share;    /* of that stretch */
} ff_lane_box;

/* An array of ff_lane_box, row after row. Each lies within the boxes of its caller. */
GArray *ff_lane_boxes_find(const ff_grid *grid, const ff_profile *profile);

#endif
