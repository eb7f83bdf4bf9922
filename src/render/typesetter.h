/* What the painter and the surfaces need of a typesetter. */
#ifndef FF_RENDER_TYPESETTER_H
#define FF_RENDER_TYPESETTER_H

#include "render/render.h"

#include <cairo.h>

/* Draws in the current colour. */
void ff_typesetter_draw(ff_typesetter *typesetter, cairo_t *cairo, const ff_label *label);

/* Whether each of the label's characters is one glyph of the main font, and needs no shaping. */
bool ff_typesetter_is_plain(ff_typesetter *typesetter, const ff_label *label);

/* Adds the outline of a plain label's character to the path, at 0,0. Returns its advance. */
double ff_typesetter_trace(ff_typesetter *typesetter, cairo_t *cairo, gunichar character,
                           ff_font font);

#endif
