/* Draws one call tree's boxes onto a page. What a box's colour and figures mean is the caller's. */
#ifndef FF_LAYOUT_FLAME_CHART_H
#define FF_LAYOUT_FLAME_CHART_H

#include "layout/flame/frame_boxes.h"

typedef struct {
    const ff_profile *profile;
    const int64_t *totals; /* by node; they give the widths */
    const int64_t *order;  /* by node: weights that order siblings; NULL for `totals` */
    bool downwards;
    bool without_root_row;
    int room; /* px, unless the style has a --max-depth */
    /* Also called for FF_ROOT, which has no frame. */
    ff_box_look (*look)(const void *data, uint32_t node);
    const void *data;
} ff_chart;

/* Adds to `footnote` a sentence for each mark that needs explaining, unless it is there. */
bool ff_chart_draw(ff_page *page, const ff_chart *chart, GString *footnote, GError **error);

#endif
