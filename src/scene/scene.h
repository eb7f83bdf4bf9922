/* A picture as plain data: filled rectangles on whole pixels, areas, lines, dots, labels and
 * tooltips. Layouts write scenes and the renderer reads them; neither knows the other. */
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

/* Fills of one layer must not overlap, so that the renderer may batch them by colour. A layer's
 * shapes lie over its fills, each over the one before. Labels lie over everything. */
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

/* A pixel's centre is at .5, so that is where a level line 1 px wide is sharp. */
typedef struct {
    double x, y;
} ff_point;

typedef struct {
    ff_colour colour;
    double width; /* px, of a line or a dot */
    bool dashed;
} ff_pen;

typedef enum { FF_SHAPE_AREA, FF_SHAPE_LINE, FF_SHAPE_DOTS } ff_shape_kind;

typedef struct {
    ff_shape_kind kind;
    ff_layer layer;
    ff_pen pen;
    guint first, count; /* of the scene's points */
} ff_shape;

typedef struct {
    const char *text; /* clean, one line */
    double x;
    int baseline;
    ff_font font;
    ff_colour colour;
    bool upward; /* it is turned about the start of its baseline, and reads from the bottom up */
} ff_label;

typedef struct {
    const char *text; /* clean; may have several lines */
    ff_rect rect;
    const char *url;    /* where a click leads, or NULL */
    guint first, count; /* of the scene's points, if it reaches beyond `rect`: its outline */
} ff_tooltip;

#define FF_MOST_LINKS 3

/* From a finding's sentence to what it is about. Either is empty if it was not drawn. */
typedef struct {
    ff_rect from, to;
} ff_link;

typedef struct ff_scene {
    int width, height;
    ff_point paper; /* its width and height in points if it is laid out for print, or zeros */
    ff_colour background;
    bool transparent;
    /* What the picture is of, and what it shows; for screen readers and document properties. */
    const char *title, *description;
    GArray *fills, *shapes, *points, *labels, *tooltips;
    ff_link links[FF_MOST_LINKS];
    GStringChunk *texts;
    struct ff_scene *dark; /* owned, or NULL: the same in other colours, for an SVG on dark pages */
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
void ff_scene_describe(ff_scene *scene, const char *title, const char *description);
void ff_scene_fill(ff_scene *scene, ff_layer layer, ff_rect rect, ff_colour colour);
void ff_scene_label(ff_scene *scene, ff_label label);
void ff_scene_tooltip(ff_scene *scene, ff_tooltip tooltip);
void ff_scene_tooltip_within(ff_scene *scene, ff_tooltip tooltip, const ff_point *outline,
                             size_t count);

/* A filled polygon. The background shows through the seam between two that only touch, so draw a
 * stack from its top band down, each reaching to the floor. */
void ff_scene_area(ff_scene *scene, ff_layer layer, const ff_point *points, size_t count,
                   ff_colour colour);
void ff_scene_line(ff_scene *scene, ff_layer layer, const ff_point *points, size_t count,
                   ff_pen pen);

/* Dots of one pen that follow each other are one shape, which keeps the file small. */
void ff_scene_dot(ff_scene *scene, ff_layer layer, ff_point centre, ff_pen pen);

#endif
