/* The geometry of a flame graph: which boxes there are, how wide, and in which row. */
#ifndef FF_LAYOUT_FLAME_BOXES_H
#define FF_LAYOUT_FLAME_BOXES_H

#include "profile/profile.h"

typedef enum {
    FF_BOX_FRAME,   /* `count` frames in one row, from `node` to `last`, each calling the next */
    FF_BOX_SLIVERS, /* `count` children of `node`, each too thin to draw */
    FF_BOX_STACK,   /* `node` with all that stands on it, of which `last` is the hottest */
} ff_box_kind;

typedef struct {
    ff_box_kind kind;
    uint32_t node, last, count;
    uint32_t parent; /* an earlier box, or FF_NONE */
    int64_t offset, weight;
    int left, right; /* whole pixels */
    int row, rows;   /* the first is 0 at the root */
    bool is_library;
    bool stressed; /* it must stay in sight, and shares a row only with others that are */
    bool pinned;   /* it must stay in sight, and shares no row */
    bool has_badge;
    bool cut; /* it has children that are not drawn for want of height */
} ff_box;

typedef struct {
    ff_box *items;
    size_t count, capacity;
    int rows;
    bool has_stacks, has_shared_rows, cut;
} ff_boxes;

typedef struct {
    int width;
    double min_width;
    bool by_name;
    const int64_t *order; /* by node: weights that order siblings; NULL for their widths */
} ff_box_options;

/* Lays out every box that is wide enough, so the cost follows the picture's size. `totals` is by
 * node. The first box is the profile's root, or its child if it has only one. */
bool ff_boxes_arrange(ff_boxes *boxes, const ff_profile *profile, const int64_t *totals,
                      ff_box_options options, GError **error);

void ff_boxes_clear(ff_boxes *boxes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_boxes, ff_boxes_clear)

#endif
