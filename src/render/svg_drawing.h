/* What is seen of an SVG, but for the labels that need shaping. cairo takes longer to load than
 * this takes to write, and would repeat each letter's outline for every size. */
#ifndef FF_RENDER_SVG_DRAWING_H
#define FF_RENDER_SVG_DRAWING_H

#include "render/render.h"

/* The background, the fills and the shapes. */
void ff_svg_append_layers(GString *svg, const ff_scene *scene);

/* The labels of which ff_typesetter_is_plain() holds, as outlines. Returns whether that was all. */
bool ff_svg_append_plain_labels(GString *svg, const ff_drawing *drawing);

#endif
