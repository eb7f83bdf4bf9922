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
    return (batch_of(a) > batch_of(b)) - (batch_of(a) < batch_of(b));
}

static void paint_fills(cairo_t *cairo, const ff_scene *scene, bool batch_by_colour)
{
    /* GLib's sort is stable, so the order is the same on every run. */
    g_autoptr(GArray) sorted = g_array_copy(scene->fills);
    g_array_sort(sorted, compare_fills);
    const ff_fill *fills = (const void *)sorted->data;
    for (guint i = 0; i < sorted->len; i++) {
        ff_rect rect = fills[i].rect;
        cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
        if (batch_by_colour && i + 1 < sorted->len &&
            batch_of(&fills[i]) == batch_of(&fills[i + 1]))
            continue;
        set_colour(cairo, fills[i].colour);
        cairo_fill(cairo);
    }
}

static bool check_status(cairo_status_t status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           FF_FAIL(error, FF_ERROR_OUTPUT, "cannot draw the picture: %s",
                   cairo_status_to_string(status));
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
    paint_fills(cairo, scene, options.batch_by_colour);
    for (guint i = 0; i < scene->labels->len; i++) {
        const ff_label *label = &g_array_index(scene->labels, ff_label, i);
        set_colour(cairo, label->colour);
        ff_typesetter_draw(drawing->typesetter, cairo, label);
    }
    /* An error in the context is sticky and does not show in the surface's status. */
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return check_status(status, error);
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
