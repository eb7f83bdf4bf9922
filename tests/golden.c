#include "golden.h"

static void append_rect(GString *text, const char *what, ff_rect rect)
{
    g_string_append_printf(text, "%s %d,%d %dx%d", what, rect.x, rect.y, rect.width, rect.height);
}

static void append_colour(GString *text, ff_colour colour)
{
    g_string_append_printf(text, " #%06x", colour);
}

static void append_fills(GString *text, const ff_scene *scene)
{
    for (guint i = 0; i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        append_rect(text, "fill", fill->rect);
        append_colour(text, fill->colour);
        g_string_append_printf(text, " layer %d\n", (int)fill->layer);
    }
}

static void append_shapes(GString *text, const ff_scene *scene)
{
    static const char *const kinds[] = {
        [FF_SHAPE_AREA] = "area", [FF_SHAPE_LINE] = "line", [FF_SHAPE_DOTS] = "dots"};
    for (guint i = 0; i < scene->shapes->len; i++) {
        const ff_shape *shape = &g_array_index(scene->shapes, ff_shape, i);
        g_string_append(text, kinds[shape->kind]);
        append_colour(text, shape->pen.colour);
        if (shape->kind != FF_SHAPE_AREA)
            g_string_append_printf(text, " %spx%s", ff_show_fixed(shape->pen.width, 1).text,
                                   shape->pen.dashed ? " dashed" : "");
        g_string_append_printf(text, " layer %d", (int)shape->layer);
        for (guint k = 0; k < shape->count; k++) {
            ff_point point = g_array_index(scene->points, ff_point, shape->first + k);
            g_string_append_printf(text, " %s,%s", ff_show_fixed(point.x, 1).text,
                                   ff_show_fixed(point.y, 1).text);
        }
        g_string_append_c(text, '\n');
    }
}

static void append_labels(GString *text, const ff_scene *scene)
{
    for (guint i = 0; i < scene->labels->len; i++) {
        const ff_label *label = &g_array_index(scene->labels, ff_label, i);
        g_string_append_printf(text, "label %s,%d %spx%s", ff_show_fixed(label->x, 1).text,
                               label->baseline, ff_show_fixed(label->font.size, 1).text,
                               label->font.bold ? " bold" : "");
        if (label->upward)
            g_string_append(text, " upward");
        append_colour(text, label->colour);
        g_string_append_printf(text, " %s\n", label->text);
    }
}

static void append_tooltips(GString *text, const ff_scene *scene)
{
    for (guint i = 0; i < scene->tooltips->len; i++) {
        const ff_tooltip *tooltip = &g_array_index(scene->tooltips, ff_tooltip, i);
        g_autofree char *one_line = g_strdelimit(g_strdup(tooltip->text), "\n", '|');
        append_rect(text, "tooltip", tooltip->rect);
        g_string_append_printf(text, " %s", one_line);
        if (tooltip->url)
            g_string_append_printf(text, " -> %s", tooltip->url);
        g_string_append_c(text, '\n');
    }
}

static const char *scene_text(const ff_scene *scene)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "scene %dx%d", scene->width, scene->height);
    append_colour(text, scene->background);
    g_string_append_printf(text, " %s\n", scene->title);
    append_fills(text, scene);
    append_shapes(text, scene);
    append_labels(text, scene);
    append_tooltips(text, scene);
    return keep_text(g_string_free(text, FALSE));
}

void check_golden(const char *name, ff_scene *scene)
{
    CHECK(scene != NULL);
    const char *text = scene_text(scene);
    ff_scene_free(scene);
    const char *path = source_path(text_of("tests/golden/%s.txt", name));
    if (g_getenv("FLAMEFOLD_RENEW"))
        write_file(path, text);
    write_file("got", text);
    outcome difference = shell("diff -u '%s' got 2>&1", path);
    if (difference.status != 0)
        fail(path, 0, "the scene differs; FLAMEFOLD_RENEW=1 accepts it\n%.3000s", difference.out);
    pass();
}
