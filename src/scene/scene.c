#include "scene/scene.h"

#include <math.h>

ff_scene *ff_scene_new(void)
{
    ff_scene *scene = g_new(ff_scene, 1);
    *scene = (ff_scene){
        .title = "",
        .description = "",
        .fills = g_array_new(FALSE, FALSE, sizeof(ff_fill)),
        .shapes = g_array_new(FALSE, FALSE, sizeof(ff_shape)),
        .points = g_array_new(FALSE, FALSE, sizeof(ff_point)),
        .labels = g_array_new(FALSE, FALSE, sizeof(ff_label)),
        .tooltips = g_array_new(FALSE, FALSE, sizeof(ff_tooltip)),
        .texts = g_string_chunk_new(16384),
    };
    return scene;
}

static void free_one(ff_scene *scene)
{
    if (!scene)
        return;
    g_array_unref(scene->fills);
    g_array_unref(scene->shapes);
    g_array_unref(scene->points);
    g_array_unref(scene->labels);
    g_array_unref(scene->tooltips);
    g_string_chunk_free(scene->texts);
    g_free(scene);
}

void ff_scene_free(ff_scene *scene)
{
    if (scene)
        free_one(scene->dark);
    free_one(scene);
}

void ff_scene_describe(ff_scene *scene, const char *title, const char *description)
{
    scene->title = g_string_chunk_insert(scene->texts, title);
    scene->description = g_string_chunk_insert(scene->texts, description);
}

void ff_scene_fill(ff_scene *scene, ff_layer layer, ff_rect rect, ff_colour colour)
{
    ff_fill fill = {rect, colour, layer};
    if (rect.width > 0 && rect.height > 0)
        g_array_append_val(scene->fills, fill);
}

void ff_scene_label(ff_scene *scene, ff_label label)
{
    if (!label.text[0])
        return;
    label.text = g_string_chunk_insert(scene->texts, label.text);
    g_array_append_val(scene->labels, label);
}

void ff_scene_tooltip(ff_scene *scene, ff_tooltip tooltip)
{
    if (tooltip.rect.width <= 0 || tooltip.rect.height <= 0 || !tooltip.text[0])
        return;
    tooltip.text = g_string_chunk_insert(scene->texts, tooltip.text);
    if (tooltip.url)
        tooltip.url = g_string_chunk_insert_const(scene->texts, tooltip.url);
    g_array_append_val(scene->tooltips, tooltip);
}

/* Quarters of a pixel look smooth, and take few digits in a file. */
static void add_point(ff_scene *scene, ff_point point)
{
    ff_point rounded = {round(4 * point.x) / 4, round(4 * point.y) / 4};
    g_array_append_val(scene->points, rounded);
}

void ff_scene_tooltip_within(ff_scene *scene, ff_tooltip tooltip, const ff_point *outline,
                             size_t count)
{
    tooltip.first = scene->points->len;
    tooltip.count = (guint)count;
    for (size_t i = 0; i < count; i++)
        add_point(scene, outline[i]);
    ff_scene_tooltip(scene, tooltip);
}

static void add_shape(ff_scene *scene, ff_shape shape, const ff_point *points, size_t count)
{
    shape.first = scene->points->len;
    shape.count = (guint)count;
    for (size_t i = 0; i < count; i++)
        add_point(scene, points[i]);
    g_array_append_val(scene->shapes, shape);
}

void ff_scene_area(ff_scene *scene, ff_layer layer, const ff_point *points, size_t count,
                   ff_colour colour)
{
    ff_shape area = {.kind = FF_SHAPE_AREA, .layer = layer, .pen.colour = colour};
    if (count >= 3)
        add_shape(scene, area, points, count);
}

void ff_scene_line(ff_scene *scene, ff_layer layer, const ff_point *points, size_t count,
                   ff_pen pen)
{
    if (count >= 2)
        add_shape(scene, (ff_shape){.kind = FF_SHAPE_LINE, .layer = layer, .pen = pen}, points,
                  count);
}

/* The last shape, if a dot can join it. */
static ff_shape *open_dots(const ff_scene *scene, ff_layer layer, ff_pen pen)
{
    if (scene->shapes->len == 0)
        return NULL;
    ff_shape *last = &g_array_index(scene->shapes, ff_shape, scene->shapes->len - 1);
    bool ends_the_points = last->first + last->count == scene->points->len;
    if (last->kind != FF_SHAPE_DOTS || last->layer != layer || !ends_the_points)
        return NULL;
    return last->pen.colour == pen.colour && last->pen.width == pen.width ? last : NULL;
}

void ff_scene_dot(ff_scene *scene, ff_layer layer, ff_point centre, ff_pen pen)
{
    ff_shape *dots = open_dots(scene, layer, pen);
    if (!dots) {
        add_shape(scene, (ff_shape){.kind = FF_SHAPE_DOTS, .layer = layer, .pen = pen}, &centre, 1);
        return;
    }
    add_point(scene, centre);
    dots->count++;
}
