/* A finding's number on a disc. It stands before the finding's sentence, and on its region. */
#ifndef FF_LAYOUT_LABELS_BADGE_H
#define FF_LAYOUT_LABELS_BADGE_H

#include "scene/scene.h"

/* In px, beside text of this size: the disc's width, and that with the gap after it. */
int ff_badge_width(double font_size);
int ff_badge_room(double font_size);

/* `ground` is the colour that lies under it. */
void ff_badge_draw(ff_scene *scene, ff_measurer *measurer, int number, ff_point centre,
                   double font_size, ff_colour ground);

#endif
