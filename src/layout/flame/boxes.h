/* The geometry of a flame graph: which boxes there are, how wide, and in which row. */
#ifndef FF_LAYOUT_FLAME_BOXES_H
#define FF_LAYOUT_FLAME_BOXES_H

#include "profile/profile.h"

typedef enum {
    FF_BOX_FRAME,
    FF_BOX_SLIVERS, /* `count` children of `node`, each too thin to draw */
    FF_BOX_RUN,     /* `count` frames from `node` on, each the heaviest child of the last */
} ff_box_kind;

typedef struct {
    ff_box_kind kind;
    uint32_t node, count;
    uint32_t parent; /* an earlier box, or FF_NONE */
    int64_t offset, weight;
    int left, right; /* whole pixels */
    int row;         /* 0 at the root */
    bool stressed;   /* it is folded away only for want of height */
    bool cut;        /* it has children that are not drawn for want of height */
} ff_box;

typedef struct {
    ff_box *items;
    size_t count, capacity;
    int rows;
    bool folded, cut;
} ff_boxes;

typedef struct {
    int width;
    double min_width;
    bool by_name;
} ff_box_options;

/* Lays out every box that is wide enough, so the cost follows the picture's size. `totals` is by
 * node. The first box is the profile's root, or its child if it has only one. */
bool ff_boxes_arrange(ff_boxes *boxes, const ff_profile *profile, const int64_t *totals,
                      ff_box_options options, GError **error);

/* Folds the runs that take many rows to say little: wide ones that only lead up to the content, as
 * start-up code does, and very long narrow ones. */
bool ff_boxes_fold_dull_runs(ff_boxes *boxes, GError **error);

/* Brings the boxes within `max_rows`: the longest runs of only children fold, and only then is the
 * top cut. With `trim_hairlines`, towers too thin to matter are cut even if there is room. */
bool ff_boxes_limit_height(ff_boxes *boxes, int max_rows, bool trim_hairlines, GError **error);

void ff_boxes_clear(ff_boxes *boxes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_boxes, ff_boxes_clear)

#endif
