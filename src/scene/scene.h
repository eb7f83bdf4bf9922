/* A picture as plain data: filled rectangles on whole pixels, labels and tooltips. Layouts write
 * scenes and the renderer reads them; neither knows the other. */
#ifndef FF_SCENE_SCENE_H
#define FF_SCENE_SCENE_H

#include "scene/colour.h"

#include <glib.h>

typedef struct {
    int x, y, width, height;
} ff_rect;

typedef struct {
    double size; /* px */
    bool bold;
} ff_font;

/* Fills of one layer must not overlap, so that the renderer may batch them by colour. Labels lie
 * over all of them. */
typedef enum {
    FF_LAYER_BACK,
    FF_LAYER_GRID,
    FF_LAYER_BOXES,
    FF_LAYER_MARKS,
    FF_LAYER_FRONT
} ff_layer;

typedef struct {
    ff_rect rect;
    ff_colour colour;
    ff_layer layer;
} ff_fill;

typedef struct {
    const char *text; /* clean, one line */
    double x;
    int baseline;
    ff_font font;
    ff_colour colour;
} ff_label;

typedef struct {
    const char *text; /* clean; may have several lines */
    ff_rect rect;
} ff_tooltip;

typedef struct {
    int width, height;
    ff_colour background;
    bool transparent;
    const char *title; /* what the picture shows, for screen readers and document properties */
    GArray *fills, *labels, *tooltips;
    GStringChunk *texts;
} ff_scene;

/* How wide text will be drawn. The renderer provides one; tests use a fixed pitch. */
typedef struct ff_measurer ff_measurer;
struct ff_measurer {
    double (*width)(ff_measurer *measurer, const char *text, ff_font font);
};

ff_scene *ff_scene_new(void);
void ff_scene_free(ff_scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_scene, ff_scene_free)

/* Texts are copied. Empty rectangles and texts are dropped. */
void ff_scene_set_title(ff_scene *scene, const char *title);
void ff_scene_fill(ff_scene *scene, ff_layer layer, ff_rect rect, ff_colour colour);
void ff_scene_label(ff_scene *scene, ff_label label);
void ff_scene_tooltip(ff_scene *scene, ff_rect rect, const char *text);

#endif
