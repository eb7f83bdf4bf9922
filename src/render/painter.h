/* The one painter behind every surface. */
#ifndef FF_RENDER_PAINTER_H
#define FF_RENDER_PAINTER_H

#include "render/render.h"

#include <cairo.h>

typedef struct {
    double scale;         /* surface units per pixel of the scene */
    bool batch_by_colour; /* one path for each colour: smaller as SVG, larger as PDF */
    bool without_plain_labels;
} ff_paint_options;

bool ff_paint(const ff_drawing *drawing, cairo_surface_t *surface, ff_paint_options options,
              GError **error);

/* Finishes and destroys the surface. `painted` is what ff_paint() returned. */
bool ff_paint_finish(cairo_surface_t *surface, bool painted, GError **error);

/* A cairo_write_func_t whose closure is an ff_output. */
cairo_status_t ff_paint_write(void *output, const unsigned char *bytes, unsigned int count);

/* Draws in the current colour. */
void ff_typesetter_draw(ff_typesetter *typesetter, cairo_t *cairo, const ff_label *label);

/* Whether each of the label's characters is one glyph of the main font, and needs no shaping. */
bool ff_typesetter_is_plain(ff_typesetter *typesetter, const ff_label *label);

/* Adds the outline of a plain label's character to the path, at 0,0. Returns its advance. */
double ff_typesetter_trace(ff_typesetter *typesetter, cairo_t *cairo, gunichar character,
                           ff_font font);

#endif
