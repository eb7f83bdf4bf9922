/* Paints a scene with cairo, which must be loaded. */
#ifndef FF_RENDER_PAINTER_H
#define FF_RENDER_PAINTER_H

#include "render/typesetter.h"

typedef struct {
    double scale; /* surface units per pixel of the scene */
    bool only_shaped_labels;
} ff_paint_options;

/* The scene's fills by layer, then by colour. */
GArray *ff_sorted_fills(const ff_scene *scene);

/* The lengths of a dashed pen's dash and gap. */
static inline ff_point ff_dashes(ff_pen pen)
{
    return (ff_point){2 + 2 * pen.width, 2 + pen.width};
}

bool ff_paint(const ff_drawing *drawing, cairo_surface_t *surface, ff_paint_options options,
              GError **error);

/* Finishes and destroys the surface. `painted` is what ff_paint() returned. */
bool ff_paint_finish(cairo_surface_t *surface, bool painted, GError **error);

/* A cairo_write_func_t whose closure is an ff_output. */
cairo_status_t ff_paint_write(void *output, const unsigned char *bytes, unsigned int count);

#endif
