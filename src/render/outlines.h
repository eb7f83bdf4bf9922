#ifndef FF_RENDER_OUTLINES_H
#define FF_RENDER_OUTLINES_H

#include "render/render.h"

/* Draws the labels of which ff_typesetter_is_plain() holds. cairo would repeat each letter's
 * outline for every size, to six decimals: a third of the time and most of the bytes of a small
 * picture. */
void ff_svg_append_outlines(GString *svg, const ff_drawing *drawing);

#endif
