/* The label layer. It runs once, when a picture of any kind has been arranged, and places the
 * names, badges and tooltips of all its regions. */
#ifndef FF_LAYOUT_LABELS_LABELS_H
#define FF_LAYOUT_LABELS_LABELS_H

#include "blame/finding.h"
#include "layout/labels/region.h"
#include "layout/style.h"

/* Each finding's badge goes on the heaviest region of its subject, unless the page is bare. */
void ff_label_regions(ff_scene *scene, const GArray *regions, const ff_findings *findings,
                      const ff_style *style, ff_measurer *measurer);

/* Adds the style's notes to a scene that is labelled, and their texts to its description. They
 * stand within `figure`, which may grow downwards. */
bool ff_label_notes(ff_scene *scene, const GArray *regions, ff_rect *figure, const ff_style *style,
                    ff_measurer *measurer, GError **error);

#endif
