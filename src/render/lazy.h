/* cairo and Pango bring thirty libraries with them, which take longer to load than a small profile
 * takes to draw. So they are not linked, but loaded for the first bitmap, PDF or shaped text. */
#ifndef FF_RENDER_LAZY_H
#define FF_RENDER_LAZY_H

#include "base/error.h"

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <pango/pangocairo.h>

/* Of cairo, and of the libraries that it needs. */
#define FF_CAIRO_FUNCTIONS(X)                                                                      \
    X(FcConfigCreate)                                                                              \
    X(FcConfigDestroy)                                                                             \
    X(FcConfigParseAndLoad)                                                                        \
    X(FcConfigSetCurrent)                                                                          \
    X(FcPatternAddInteger)                                                                         \
    X(FcPatternAddString)                                                                          \
    X(FcPatternCreate)                                                                             \
    X(FcPatternDestroy)                                                                            \
    X(cairo_create)                                                                                \
    X(cairo_destroy)                                                                               \
    X(cairo_fill)                                                                                  \
    X(cairo_font_face_destroy)                                                                     \
    X(cairo_font_options_create)                                                                   \
    X(cairo_font_options_destroy)                                                                  \
    X(cairo_font_options_set_antialias)                                                            \
    X(cairo_font_options_set_hint_metrics)                                                         \
    X(cairo_font_options_set_hint_style)                                                           \
    X(cairo_ft_font_face_create_for_pattern)                                                       \
    X(cairo_ft_scaled_font_lock_face)                                                              \
    X(cairo_ft_scaled_font_unlock_face)                                                            \
    X(cairo_get_matrix)                                                                            \
    X(cairo_get_target)                                                                            \
    X(cairo_image_surface_create)                                                                  \
    X(cairo_image_surface_get_data)                                                                \
    X(cairo_image_surface_get_height)                                                              \
    X(cairo_image_surface_get_stride)                                                              \
    X(cairo_image_surface_get_width)                                                               \
    X(cairo_line_to)                                                                               \
    X(cairo_move_to)                                                                               \
    X(cairo_new_path)                                                                              \
    X(cairo_paint)                                                                                 \
    X(cairo_pdf_surface_create_for_stream)                                                         \
    X(cairo_pdf_surface_restrict_to_version)                                                       \
    X(cairo_pdf_surface_set_metadata)                                                              \
    X(cairo_rectangle)                                                                             \
    X(cairo_restore)                                                                               \
    X(cairo_save)                                                                                  \
    X(cairo_scale)                                                                                 \
    X(cairo_scaled_font_create)                                                                    \
    X(cairo_scaled_font_destroy)                                                                   \
    X(cairo_scaled_font_get_font_face)                                                             \
    X(cairo_scaled_font_reference)                                                                 \
    X(cairo_set_dash)                                                                              \
    X(cairo_set_line_cap)                                                                          \
    X(cairo_set_line_join)                                                                         \
    X(cairo_set_line_width)                                                                        \
    X(cairo_set_scaled_font)                                                                       \
    X(cairo_set_source_rgb)                                                                        \
    X(cairo_show_glyphs)                                                                           \
    X(cairo_status)                                                                                \
    X(cairo_status_to_string)                                                                      \
    X(cairo_stroke)                                                                                \
    X(cairo_surface_destroy)                                                                       \
    X(cairo_surface_finish)                                                                        \
    X(cairo_surface_flush)                                                                         \
    X(cairo_surface_get_type)                                                                      \
    X(cairo_surface_status)                                                                        \
    X(cairo_svg_surface_create_for_stream)                                                         \
    X(cairo_transform)

#define FF_PANGO_FUNCTIONS(X)                                                                      \
    X(g_object_unref)                                                                              \
    X(pango_cairo_context_set_font_options)                                                        \
    X(pango_cairo_font_get_scaled_font)                                                            \
    X(pango_cairo_font_map_new)                                                                    \
    X(pango_cairo_show_layout_line)                                                                \
    X(pango_context_list_families)                                                                 \
    X(pango_context_load_font)                                                                     \
    X(pango_context_set_language)                                                                  \
    X(pango_context_set_round_glyph_positions)                                                     \
    X(pango_font_description_free)                                                                 \
    X(pango_font_description_new)                                                                  \
    X(pango_font_description_set_absolute_size)                                                    \
    X(pango_font_description_set_family)                                                           \
    X(pango_font_description_set_weight)                                                           \
    X(pango_font_family_get_name)                                                                  \
    X(pango_font_map_create_context)                                                               \
    X(pango_language_from_string)                                                                  \
    X(pango_layout_get_context)                                                                    \
    X(pango_layout_get_line_readonly)                                                              \
    X(pango_layout_line_get_extents)                                                               \
    X(pango_layout_new)                                                                            \
    X(pango_layout_set_auto_dir)                                                                   \
    X(pango_layout_set_font_description)                                                           \
    X(pango_layout_set_single_paragraph_mode)                                                      \
    X(pango_layout_set_text)

#define FF_POINTER_TO(function) __typeof__(function) *function;

typedef struct {
    FF_CAIRO_FUNCTIONS(FF_POINTER_TO)
    FF_PANGO_FUNCTIONS(FF_POINTER_TO)
} ff_lazy_functions;

/* Each is NULL until its library is loaded. */
extern ff_lazy_functions ff_lazy;

/* From any thread, at any time. Pango brings cairo. */
bool ff_load_cairo(GError **error);
bool ff_load_pango(GError **error);

#endif
