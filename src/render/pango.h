/* Pango brings fifteen libraries with it, and most pictures need none of them. So it is not linked,
 * but loaded for the first text that needs shaping or another font. */
#ifndef FF_RENDER_PANGO_H
#define FF_RENDER_PANGO_H

#include "base/error.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

#define FF_PANGO_FUNCTIONS(X)                                                                      \
    X(cairo_context_set_font_options)                                                              \
    X(fc_font_get_pattern)                                                                         \
    X(cairo_font_map_new)                                                                          \
    X(cairo_show_layout_line)                                                                      \
    X(context_list_families)                                                                       \
    X(context_load_font)                                                                           \
    X(context_set_language)                                                                        \
    X(context_set_round_glyph_positions)                                                           \
    X(font_description_free)                                                                       \
    X(font_description_new)                                                                        \
    X(font_description_set_absolute_size)                                                          \
    X(font_description_set_family)                                                                 \
    X(font_description_set_weight)                                                                 \
    X(font_family_get_name)                                                                        \
    X(font_map_create_context)                                                                     \
    X(language_from_string)                                                                        \
    X(layout_get_context)                                                                          \
    X(layout_get_line_readonly)                                                                    \
    X(layout_line_get_extents)                                                                     \
    X(layout_new)                                                                                  \
    X(layout_set_auto_dir)                                                                         \
    X(layout_set_font_description)                                                                 \
    X(layout_set_single_paragraph_mode)                                                            \
    X(layout_set_text)

#define FF_PANGO_POINTER(name) __typeof__(pango_##name) *(name);

typedef struct {
    FF_PANGO_FUNCTIONS(FF_PANGO_POINTER)
    void (*unref)(void *object);
} ff_pango_functions;

/* Filled by ff_load_pango(), which any thread may call at any time. */
extern ff_pango_functions ff_pango;
bool ff_load_pango(GError **error);

#endif
