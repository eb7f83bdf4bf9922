/* Draws one lane of a flame chart. */
#ifndef FF_LAYOUT_FLAME_LANE_H
#define FF_LAYOUT_FLAME_LANE_H

#include "layout/flame/cells.h"
#include "layout/flame/picture.h"

typedef struct {
    ff_flame_picture *picture;
    const ff_order *order;
    ff_frame_boxes *boxes; /* gathers the solid ones */
    bool mixed, cut;       /* what has been drawn that the footnote must explain */
} ff_lane_drawer;

/* Draws the grid at the page's `y`, between its margins, and moves down past it. */
void ff_lane_draw(ff_lane_drawer *drawer, const ff_grid *grid);

#endif
