/* Plain labels as SVG outlines. cairo would repeat each letter's outline for every size, to six
 * decimals, and printing those took a third of the time and most of the bytes of a small picture.
 */
#ifndef FF_RENDER_OUTLINES_H
#define FF_RENDER_OUTLINES_H

#include "render/render.h"

/* Appends markup for the labels of which ff_typesetter_is_plain() holds. */
void ff_append_outlines(GString *svg, const ff_drawing *drawing);

#endif
