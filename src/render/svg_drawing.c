#include "render/svg_drawing.h"

#include "base/units.h"
#include "render/painter.h"

#include <math.h>
#include FT_OUTLINE_H

/* Outlines are of a font this large, in whole numbers, and each label scales them down. */
#define UNITS 1000

/* A picture has tens of thousands of numbers, and printf would take most of its time. */
static void append_number(GString *svg, const char *before, long number)
{
    char digits[24];
    char *start = digits + sizeof digits;
    unsigned long rest = (unsigned long)labs(number);
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        *--start = '-';
    g_string_append(svg, before);
    g_string_append_len(svg, start, digits + sizeof digits - start);
}

/* One path for each colour. */
static void append_fills(GString *svg, const GArray *sorted, ff_layer layer)
{
    const ff_fill *last = NULL;
    for (guint i = 0; i < sorted->len; i++) {
        const ff_fill *fill = &g_array_index(sorted, ff_fill, i);
        if (fill->layer != layer)
            continue;
        if (!last || last->colour != fill->colour)
            g_string_append_printf(svg, "%s<path fill=\"#%06x\" d=\"", last ? "\"/>\n" : "",
                                   fill->colour);
        append_number(svg, "M", fill->rect.x);
        append_number(svg, " ", fill->rect.y);
        append_number(svg, "h", fill->rect.width);
        append_number(svg, "v", fill->rect.height);
        append_number(svg, "h", -fill->rect.width);
        g_string_append_c(svg, 'z');
        last = fill;
    }
    if (last)
        g_string_append(svg, "\"/>\n");
}

static void append_pen(GString *svg, const ff_shape *shape)
{
    ff_pen pen = shape->pen;
    if (shape->kind == FF_SHAPE_AREA) {
        g_string_append_printf(svg, "fill=\"#%06x\"", pen.colour);
        return;
    }
    g_string_append_printf(
        svg, "fill=\"none\" stroke=\"#%06x\" stroke-width=\"%s\" stroke-linejoin=\"round\"",
        pen.colour, ff_show_fixed(pen.width, 2).text);
    if (shape->kind == FF_SHAPE_DOTS)
        g_string_append(svg, " stroke-linecap=\"round\"");
    else if (pen.dashed)
        g_string_append_printf(svg, " stroke-dasharray=\"%s %s\"",
                               ff_show_fixed(ff_dashes(pen).x, 2).text,
                               ff_show_fixed(ff_dashes(pen).y, 2).text);
}

static void append_coordinate(GString *svg, const char *before, double value)
{
    long hundredths = lround(fabs(value) * 100);
    g_string_append(svg, before);
    append_number(svg, value < 0 ? "-" : "", hundredths / 100);
    if (hundredths % 100)
        append_number(svg, hundredths % 100 < 10 ? ".0" : ".", hundredths % 100);
}

static void append_shape(GString *svg, const ff_scene *scene, const ff_shape *shape)
{
    const ff_point *points = &g_array_index(scene->points, ff_point, shape->first);
    bool is_dots = shape->kind == FF_SHAPE_DOTS;
    g_string_append(svg, "<path ");
    append_pen(svg, shape);
    g_string_append(svg, " d=\"");
    for (guint i = 0; i < shape->count; i++) {
        append_coordinate(svg, i == 0 || is_dots ? "M" : "L", points[i].x);
        append_coordinate(svg, " ", points[i].y);
        if (is_dots)
            g_string_append(svg, "h0");
    }
    g_string_append(svg, "\"/>\n");
}

void ff_svg_append_layers(GString *svg, const ff_scene *scene)
{
    if (!scene->transparent)
        g_string_append_printf(svg, "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
                               scene->width, scene->height, scene->background);
    g_autoptr(GArray) sorted = ff_sorted_fills(scene);
    for (ff_layer layer = FF_LAYER_BACK; layer <= FF_LAYER_FRONT; layer++) {
        append_fills(svg, sorted, layer);
        for (guint i = 0; i < scene->shapes->len; i++) {
            const ff_shape *shape = &g_array_index(scene->shapes, ff_shape, i);
            if (shape->layer == layer)
                append_shape(svg, scene, shape);
        }
    }
}

typedef struct {
    ff_typesetter *typesetter;
    GHashTable *defined; /* the letters' numbers */
    GString *definitions;
    double scale; /* of the outline in hand */
} outliner;

static int append_point(outliner *o, const char *before, const FT_Vector *point)
{
    append_number(o->definitions, before, lround((double)point->x * o->scale));
    append_number(o->definitions, " ", lround((double)-point->y * o->scale));
    return 0;
}

static int move_to(const FT_Vector *to, void *o)
{
    return append_point(o, "M", to);
}

static int line_to(const FT_Vector *to, void *o)
{
    return append_point(o, "L", to);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *o)
{
    append_point(o, "Q", control);
    return append_point(o, " ", to);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *o)
{
    append_point(o, "C", first);
    append_point(o, " ", second);
    return append_point(o, " ", to);
}

static void append_outline(FT_Outline *outline, int units, void *data)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    outliner *o = data;
    o->scale = (double)UNITS / units;
    FT_Outline_Decompose(outline, &steps, o);
}

/* Defines the letter if it is new, and returns its advance. */
static long define(outliner *o, const char *character, bool bold, guint number)
{
    if (!g_hash_table_add(o->defined, GUINT_TO_POINTER(number)))
        return lround(UNITS * ff_typesetter_trace(o->typesetter, character, bold, NULL, NULL));
    append_number(o->definitions, "<path id=\"letter", number);
    g_string_append(o->definitions, "\" d=\"");
    double advance = ff_typesetter_trace(o->typesetter, character, bold, append_outline, o);
    g_string_append(o->definitions, "\"/>\n");
    return lround(UNITS * advance);
}

static void append_label(outliner *o, GString *svg, const ff_label *label)
{
    append_coordinate(svg, "<g transform=\"translate(", label->x);
    g_string_append_printf(svg, " %d)%s scale(%s)\" fill=\"#%06x\">", label->baseline,
                           label->upward ? " rotate(-90)" : "",
                           ff_show_fixed(label->font.size / UNITS, 5).text, label->colour);
    long x = 0;
    for (const char *at = label->text; *at; at = g_utf8_next_char(at)) {
        guint number = 2 * g_utf8_get_char(at) + (label->font.bold ? 1 : 0);
        if (*at != ' ') {
            append_number(svg, "<use xlink:href=\"#letter", number);
            append_number(svg, "\" x=\"", x);
            g_string_append(svg, "\"/>");
        }
        x += define(o, at, label->font.bold, number);
    }
    g_string_append(svg, "</g>\n");
}

bool ff_svg_append_plain_labels(GString *svg, const ff_drawing *drawing)
{
    g_autoptr(GHashTable) defined = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) definitions = g_string_new(NULL);
    outliner o = {drawing->typesetter, defined, definitions, 0};
    bool all = true;
    for (guint i = 0; i < drawing->scene->labels->len; i++) {
        const ff_label *label = &g_array_index(drawing->scene->labels, ff_label, i);
        if (ff_typesetter_is_plain(drawing->typesetter, label))
            append_label(&o, svg, label);
        else
            all = false;
    }
    g_string_append_printf(svg, "<defs>\n%s</defs>\n", definitions->str);
    return all;
}
