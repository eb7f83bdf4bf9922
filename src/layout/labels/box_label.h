/* Writes names in boxes: across them where there is room, and upward in those that are tall. */
#ifndef FF_LAYOUT_LABELS_BOX_LABEL_H
#define FF_LAYOUT_LABELS_BOX_LABEL_H

#include "layout/labels/region.h"
#include "layout/style.h"

/* It knows all the boxes, since a label keeps what tells its name from the others. */
typedef struct ff_box_labeller ff_box_labeller;

ff_box_labeller *ff_box_labeller_new(ff_scene *scene, const GArray *regions, const ff_style *style,
                                     ff_measurer *measurer);
void ff_box_labeller_free(ff_box_labeller *labeller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_box_labeller, ff_box_labeller_free)

/* `badge` is the number of the finding that the box stands for, or 0. */
void ff_label_box(const ff_box_labeller *labeller, const ff_region *box, int badge);

/* For arranging: the least width at which a box can have a label that runs upward, and the height
 * that a function's box of this width needs for its whole label. */
int ff_box_thinnest_named(const ff_style *style);
int ff_box_label_height(const ff_region *box, bool has_badge, const ff_style *style,
                        ff_measurer *measurer);

#endif
