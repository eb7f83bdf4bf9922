/* The one painter behind every surface. */
#ifndef FF_RENDER_PAINTER_H
#define FF_RENDER_PAINTER_H

#include "render/typesetter.h"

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

#endif
