/* --note: the author's words in a frame, with a leader line to a region. */
#ifndef FF_LAYOUT_LABELS_NOTE_H
#define FF_LAYOUT_LABELS_NOTE_H

#include "layout/labels/region.h"
#include "layout/style.h"

/* `figure` is where notes may stand. One covers no ink, and if there is no such place near what it
 * points at, it goes below the figure, whose height grows. */
void ff_note_draw(ff_scene *scene, const char *text, const ff_region *target, ff_rect *figure,
                  const ff_style *style, ff_measurer *measurer);

#endif
