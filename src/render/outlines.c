#include "render/outlines.h"

#include "base/units.h"
#include "render/painter.h"

#include <math.h>

/* Outlines are of a font this large, in whole numbers, and each label scales them down. */
#define UNITS 1000

typedef struct {
    ff_typesetter *typesetter;
    cairo_t *cairo;       /* only ever holds a path */
    GHashTable *advances; /* of the letters defined so far, by their numbers */
    GString *definitions;
} outliner;

static void append_path(GString *svg, const cairo_path_t *path)
{
    static const char commands[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                    [CAIRO_PATH_LINE_TO] = 'L',
                                    [CAIRO_PATH_CURVE_TO] = 'C',
                                    [CAIRO_PATH_CLOSE_PATH] = 'Z'};
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        g_string_append_c(svg, commands[step->header.type]);
        for (int k = 1; k < step->header.length; k++) {
            char point[48];
            g_snprintf(point, sizeof point, " %ld %ld", lround(step[k].point.x),
                       lround(step[k].point.y));
            g_string_append(svg, point);
        }
    }
}

static guint number_of(gunichar character, bool bold)
{
    return bold ? 2 * character + 1 : 2 * character;
}

/* Defines the letter if it is new, and returns its advance. */
static int define(outliner *o, gunichar character, bool bold)
{
    guint number = number_of(character, bold);
    void *known;
    if (g_hash_table_lookup_extended(o->advances, GUINT_TO_POINTER(number), NULL, &known))
        return GPOINTER_TO_INT(known);
    cairo_new_path(o->cairo);
    int advance = (int)lround(
        ff_typesetter_trace(o->typesetter, o->cairo, character, (ff_font){UNITS, bold}));
    cairo_path_t *path = cairo_copy_path(o->cairo);
    g_string_append_printf(o->definitions, "<path id=\"letter%u\" d=\"", number);
    append_path(o->definitions, path);
    g_string_append(o->definitions, "\"/>\n");
    cairo_path_destroy(path);
    g_hash_table_insert(o->advances, GUINT_TO_POINTER(number), GINT_TO_POINTER(advance));
    return advance;
}

static void append_label(outliner *o, GString *svg, const ff_label *label)
{
    g_string_append_printf(svg, "<g transform=\"translate(%s %d) scale(%s)\" fill=\"#%06x\">",
                           ff_show_fixed(label->x, 2).text, label->baseline,
                           ff_show_fixed(label->font.size / UNITS, 5).text, label->colour);
    int x = 0;
    for (const char *at = label->text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        char use[64];
        g_snprintf(use, sizeof use, "<use xlink:href=\"#letter%u\" x=\"%d\"/>",
                   number_of(character, label->font.bold), x);
        if (character != ' ')
            g_string_append(svg, use);
        x += define(o, character, label->font.bold);
    }
    g_string_append(svg, "</g>\n");
}

void ff_append_outlines(GString *svg, const ff_drawing *drawing)
{
    g_autoptr(GHashTable) advances = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) definitions = g_string_new(NULL);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    outliner o = {drawing->typesetter, cairo_create(surface), advances, definitions};
    for (guint i = 0; i < drawing->scene->labels->len; i++) {
        const ff_label *label = &g_array_index(drawing->scene->labels, ff_label, i);
        if (ff_typesetter_is_plain(drawing->typesetter, label))
            append_label(&o, svg, label);
    }
    g_string_append_printf(svg, "<defs>\n%s</defs>\n", definitions->str);
    cairo_destroy(o.cairo);
    cairo_surface_destroy(surface);
}
