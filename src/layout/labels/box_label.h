/* Writes names in boxes. */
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

void ff_label_box(const ff_box_labeller *labeller, const ff_region *box);

#endif
