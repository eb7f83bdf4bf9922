#include "render/outlines.h"

#include "base/units.h"
#include "render/typesetter.h"

#include <math.h>
#include FT_OUTLINE_H

/* Outlines are of a font this large, in whole numbers, and each label scales them down. */
#define UNITS 1000

/* Letters have thousands of numbers, and printf would take a tenth of a small picture's time. */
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
    g_string_append_printf(svg, "<g transform=\"translate(%s %d)%s scale(%s)\" fill=\"#%06x\">",
                           ff_show_fixed(label->x, 2).text, label->baseline,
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

void ff_svg_append_outlines(GString *svg, const ff_drawing *drawing)
{
    g_autoptr(GHashTable) defined = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) definitions = g_string_new(NULL);
    outliner o = {drawing->typesetter, defined, definitions, 0};
    for (guint i = 0; i < drawing->scene->labels->len; i++) {
        const ff_label *label = &g_array_index(drawing->scene->labels, ff_label, i);
        if (ff_typesetter_is_plain(drawing->typesetter, label))
            append_label(&o, svg, label);
    }
    g_string_append_printf(svg, "<defs>\n%s</defs>\n", definitions->str);
}
