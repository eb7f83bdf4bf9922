/* The label layer. It runs once, when a picture of any kind has been arranged, and places the names
 * and tooltips of all its regions. */
#ifndef FF_LAYOUT_LABELS_LABELS_H
#define FF_LAYOUT_LABELS_LABELS_H

#include "layout/labels/region.h"
#include "layout/style.h"

void ff_label_regions(ff_scene *scene, const GArray *regions, const ff_style *style,
                      ff_measurer *measurer);

#endif
