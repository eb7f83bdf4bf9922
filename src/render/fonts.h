/* Where glyphs come from. Reading the system's font configuration takes longer than drawing most
 * pictures, so the usual font is opened by its file, and Pango starts only when it is needed. */
#ifndef FF_RENDER_FONTS_H
#define FF_RENDER_FONTS_H

#include "render/pango.h"
#include "scene/scene.h"

#include <cairo-ft.h>

typedef struct ff_fonts ff_fonts;

/* `family` is a list of font families, or NULL for the default. Fails if there is no font. */
ff_fonts *ff_fonts_new(const char *family, GError **error);
void ff_fonts_free(ff_fonts *fonts);

/* The first font of the family, or NULL if only Pango can set it. */
FT_Face ff_fonts_face(ff_fonts *fonts, bool bold);

/* The same font at a size, for cairo. The caller destroys it. */
cairo_scaled_font_t *ff_fonts_scale(ff_fonts *fonts, ff_font font);

/* Sets text in whatever fonts have its characters. The line lasts until the next call. NULL if
 * Pango cannot be loaded. */
PangoLayoutLine *ff_fonts_shape(ff_fonts *fonts, ff_font font, const char *text);

#endif
