/* Trades a flame graph's rows for names: a narrow stack becomes one tall box, and frames that only
 * pass their cost on share a row. Every branch, which is a frame that has 2% of the width and
 * leaves 2% to its caller and siblings, stays the first frame of a box. */
#ifndef FF_LAYOUT_FLAME_CONDENSE_H
#define FF_LAYOUT_FLAME_CONDENSE_H

#include "layout/flame/boxes.h"

typedef struct {
    int max_rows;
    bool reversed;     /* what stands on a frame is its callers */
    bool keeps_pinned; /* no pinned box is cut off, even if that takes more rows */
    int narrow;        /* px: a box below this width has no room for most names across it */
    int thinnest;      /* px: and below this none for one that runs upward */
    int name_rows;     /* what tells one name that runs upward, though it may be cut */
    /* The rows that a tall box needs for its whole label. */
    int (*rows_for_label)(const void *data, const ff_box *box);
    const void *data;
} ff_condensing;

/* Set each box's `is_library`, `stressed` and `pinned` first. What still does not fit is cut off.
 */
bool ff_boxes_condense(ff_boxes *boxes, const ff_condensing *how, GError **error);

#endif
