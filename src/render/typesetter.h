/* What the painter and the surfaces need of a typesetter. */
#ifndef FF_RENDER_TYPESETTER_H
#define FF_RENDER_TYPESETTER_H

#include "render/fonts.h"
#include "render/render.h"

/* Draws in the current colour. */
bool ff_typesetter_draw(ff_typesetter *typesetter, cairo_t *cairo, const ff_label *label,
                        GError **error);

/* Whether each of the label's characters is one glyph of the main font, and needs no shaping. */
bool ff_typesetter_is_plain(ff_typesetter *typesetter, const ff_label *label);

/* At size 1 the outline's coordinates are to be divided by `units`. They run upward. */
typedef void (*ff_outline_reader)(FT_Outline *outline, int units, void *data);

/* For a character of a plain label: hands its outline to `read`, unless that is NULL, and returns
 * its advance at size 1. */
double ff_typesetter_trace(ff_typesetter *typesetter, const char *character, bool bold,
                           ff_outline_reader read, void *data);

#endif
