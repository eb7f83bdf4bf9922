#include "render/painter.h"

static void set_colour(cairo_t *cairo, ff_colour colour)
{
    cairo_set_source_rgb(cairo, ff_colour_channel(colour, 0), ff_colour_channel(colour, 1),
                         ff_colour_channel(colour, 2));
}

static int64_t batch_of(const ff_fill *fill)
{
    return (int64_t)fill->layer << 32 | fill->colour;
}

static int compare_fills(const void *a, const void *b)
{
    if (batch_of(a) == batch_of(b))
        return 0;
    return batch_of(a) < batch_of(b) ? -1 : 1;
}

/* `sorted` is by batch. */
static void paint_fills(cairo_t *cairo, const GArray *sorted, ff_layer layer, bool batch_by_colour)
{
    const ff_fill *fills = (const void *)sorted->data;
    for (guint i = 0; i < sorted->len; i++) {
        if (fills[i].layer != layer)
            continue;
        ff_rect rect = fills[i].rect;
        cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
        bool batch_goes_on = i + 1 < sorted->len && batch_of(&fills[i]) == batch_of(&fills[i + 1]);
        if (batch_by_colour && batch_goes_on)
            continue;
        set_colour(cairo, fills[i].colour);
        cairo_fill(cairo);
    }
}

static void stroke(cairo_t *cairo, ff_pen pen, cairo_line_cap_t cap)
{
    const double dashes[] = {2 + 2 * pen.width, 2 + pen.width};
    cairo_set_line_width(cairo, pen.width);
    cairo_set_line_cap(cairo, cap);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cairo, dashes, pen.dashed ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_stroke(cairo);
}

static void paint_shape(cairo_t *cairo, const ff_scene *scene, const ff_shape *shape)
{
    const ff_point *points = &g_array_index(scene->points, ff_point, shape->first);
    for (guint i = 0; i < shape->count; i++) {
        /* A dot is a line of no length with round ends: a fifth of the bytes of a circle. */
        if (shape->kind == FF_SHAPE_DOTS)
            cairo_move_to(cairo, points[i].x, points[i].y);
        cairo_line_to(cairo, points[i].x, points[i].y);
    }
    set_colour(cairo, shape->pen.colour);
    if (shape->kind == FF_SHAPE_AREA)
        cairo_fill(cairo);
    else if (shape->kind == FF_SHAPE_LINE)
        stroke(cairo, shape->pen, CAIRO_LINE_CAP_BUTT);
    else
        stroke(cairo, (ff_pen){.width = shape->pen.width}, CAIRO_LINE_CAP_ROUND);
}

static void paint_layers(cairo_t *cairo, const ff_scene *scene, bool batch_by_colour)
{
    /* GLib's sort is stable, so the order is the same on every run. */
    g_autoptr(GArray) sorted = g_array_copy(scene->fills);
    g_array_sort(sorted, compare_fills);
    for (ff_layer layer = FF_LAYER_BACK; layer <= FF_LAYER_FRONT; layer++) {
        paint_fills(cairo, sorted, layer, batch_by_colour);
        for (guint i = 0; i < scene->shapes->len; i++) {
            const ff_shape *shape = &g_array_index(scene->shapes, ff_shape, i);
            if (shape->layer == layer)
                paint_shape(cairo, scene, shape);
        }
    }
}

static bool paint_label(cairo_t *cairo, ff_typesetter *typesetter, const ff_label *label,
                        GError **error)
{
    set_colour(cairo, label->colour);
    if (!label->upward)
        return ff_typesetter_draw(typesetter, cairo, label, error);
    /* cairo_rotate() would leave the rounding errors of a sine in the matrix. */
    const cairo_matrix_t quarter_turn = {.yx = -1, .xy = 1, .x0 = label->x, .y0 = label->baseline};
    cairo_save(cairo);
    cairo_transform(cairo, &quarter_turn);
    bool drawn =
        ff_typesetter_draw(typesetter, cairo, &(ff_label){label->text, .font = label->font}, error);
    cairo_restore(cairo);
    return drawn;
}

static bool check_status(cairo_status_t status, GError **error)
{
    if (status != CAIRO_STATUS_SUCCESS)
        return FF_FAIL(error, FF_ERROR_OUTPUT, "cannot draw the picture: %s",
                       cairo_status_to_string(status));
    return true;
}

bool ff_paint(const ff_drawing *drawing, cairo_surface_t *surface, ff_paint_options options,
              GError **error)
{
    const ff_scene *scene = drawing->scene;
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, options.scale, options.scale);
    if (!scene->transparent) {
        set_colour(cairo, scene->background);
        cairo_paint(cairo);
    }
    paint_layers(cairo, scene, options.batch_by_colour);
    bool drawn = true;
    for (guint i = 0; drawn && i < scene->labels->len; i++) {
        const ff_label *label = &g_array_index(scene->labels, ff_label, i);
        if (options.without_plain_labels && ff_typesetter_is_plain(drawing->typesetter, label))
            continue;
        drawn = paint_label(cairo, drawing->typesetter, label, error);
    }
    /* An error in the context is sticky and does not show in the surface's status. */
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return drawn && check_status(status, error);
}

bool ff_paint_finish(cairo_surface_t *surface, bool painted, GError **error)
{
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return painted && check_status(status, error);
}

/* The output keeps its own failure, and says more about it than cairo could. */
cairo_status_t ff_paint_write(void *output, const unsigned char *bytes, unsigned int count)
{
    ff_output_write(output, bytes, count);
    return CAIRO_STATUS_SUCCESS;
}
