/* Latin text is set from a table of glyphs, ten times faster than through Pango and free of the
 * ligatures that spoil searching a PDF. Everything else goes to Pango for shaping and fallback. */
#include "render/typesetter.h"

#include <math.h>
#include FT_ADVANCES_H

#define LATIN_END 0x180
#define SOFT_HYPHEN 0xAD
#define MAX_SIMPLE_BYTES 512

/* Leaves 16 of a byte's 256 shades, with none and full among them. */
#define SHADE_STEP 17
/* How far hinting and rounding can move ink from where it was measured. */
#define STRAY_PIXELS 2

/* Ellipsis, minus, en dash and single guillemets: the punctuation of our own texts. */
static const gunichar punctuation[] = {0x2026, 0x2212, 0x2013, 0x2039, 0x203A};

typedef struct {
    bool known;
    unsigned index; /* 0 if the font lacks it */
    double advance; /* at size 1 */
} glyph;

typedef struct {
    ff_font font;
    cairo_scaled_font_t *scaled;
} painted_font;

struct ff_typesetter {
    ff_measurer measurer;
    ff_fonts *fonts;
    glyph glyphs[2][LATIN_END + G_N_ELEMENTS(punctuation)]; /* regular and bold */
    GArray *painted;
};

static void painted_font_clear(void *data)
{
    cairo_scaled_font_destroy(((painted_font *)data)->scaled);
}

static cairo_scaled_font_t *scaled_font_of(ff_typesetter *typesetter, ff_font font)
{
    for (guint i = 0; i < typesetter->painted->len; i++) {
        painted_font known = g_array_index(typesetter->painted, painted_font, i);
        if (known.font.size == font.size && known.font.bold == font.bold)
            return known.scaled;
    }
    painted_font added = {font, ff_fonts_scale(typesetter->fonts, font)};
    g_array_append_val(typesetter->painted, added);
    return added.scaled;
}

static glyph *slot_of(glyph *glyphs, gunichar c)
{
    if (c < LATIN_END)
        return c == SOFT_HYPHEN ? NULL : &glyphs[c];
    for (size_t i = 0; i < G_N_ELEMENTS(punctuation); i++)
        if (c == punctuation[i])
            return &glyphs[LATIN_END + i];
    return NULL;
}

static glyph look_up(ff_fonts *fonts, gunichar character, bool bold)
{
    glyph found = {.known = true};
    FT_Face face = ff_fonts_face(fonts, bold);
    if (!face)
        return found;
    unsigned index = FT_Get_Char_Index(face, character);
    FT_Fixed advance;
    if (FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance) == 0)
        found = (glyph){true, index, (double)advance / face->units_per_EM};
    return found;
}

/* The glyph for the character at `text`, or NULL if that takes Pango. */
static const glyph *simple_glyph(ff_typesetter *typesetter, const char *text, bool bold)
{
    gunichar character = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char(text);
    glyph *slot = slot_of(typesetter->glyphs[bold], character);
    if (slot && !slot->known)
        *slot = look_up(typesetter->fonts, character, bold);
    return slot && slot->index ? slot : NULL;
}

/* Without Pango the picture fails when it is painted. */
static double measure_shaped(ff_typesetter *typesetter, const char *text, ff_font font)
{
    PangoLayoutLine *line = ff_fonts_shape(typesetter->fonts, font, text);
    PangoRectangle logical = {0};
    if (line)
        ff_pango.layout_line_get_extents(line, NULL, &logical);
    return (double)logical.width / PANGO_SCALE;
}

static double measure(ff_measurer *measurer, const char *text, ff_font font)
{
    ff_typesetter *typesetter = (ff_typesetter *)measurer;
    double width = 0;
    long snapped_width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const glyph *simple =
            at - text < MAX_SIMPLE_BYTES ? simple_glyph(typesetter, at, font.bold) : NULL;
        if (!simple)
            return measure_shaped(typesetter, text, font);
        width += simple->advance * font.size;
        snapped_width += lround(simple->advance * font.size);
    }
    return MAX(width, (double)snapped_width);
}

bool ff_typesetter_is_plain(ff_typesetter *typesetter, const ff_label *label)
{
    for (const char *at = label->text; *at; at = g_utf8_next_char(at))
        if (at - label->text >= MAX_SIMPLE_BYTES || !simple_glyph(typesetter, at, label->font.bold))
            return false;
    return true;
}

static void round_shades(cairo_surface_t *mask)
{
    cairo_surface_flush(mask);
    guchar *shades = cairo_image_surface_get_data(mask);
    size_t count =
        (size_t)cairo_image_surface_get_stride(mask) * (size_t)cairo_image_surface_get_height(mask);
    for (size_t i = 0; i < count; i++)
        shades[i] = (guchar)((shades[i] + SHADE_STEP / 2) / SHADE_STEP * SHADE_STEP);
    cairo_surface_mark_dirty(mask);
}

/* Letters are most of a PNG's bytes. With fewer shades at their edges they look the same, and the
 * file is a third smaller. `scale` is in pixels to the unit. */
static void show_in_few_shades(cairo_t *cairo, const cairo_glyph_t *glyphs, int count, double scale)
{
    cairo_text_extents_t ink;
    cairo_glyph_extents(cairo, glyphs, count, &ink);
    double margin = STRAY_PIXELS / scale;
    cairo_save(cairo);
    /* The clip only gives the group its size. */
    cairo_rectangle(cairo, glyphs[0].x + ink.x_bearing - margin,
                    glyphs[0].y + ink.y_bearing - margin, ink.width + 2 * margin,
                    ink.height + 2 * margin);
    cairo_clip(cairo);
    cairo_push_group_with_content(cairo, CAIRO_CONTENT_ALPHA);
    cairo_reset_clip(cairo);
    cairo_show_glyphs(cairo, glyphs, count);
    round_shades(cairo_get_group_target(cairo));
    cairo_pattern_t *mask = cairo_pop_group(cairo);
    cairo_restore(cairo);
    cairo_mask(cairo, mask);
    cairo_pattern_destroy(mask);
}

static void draw_plain(ff_typesetter *typesetter, cairo_t *cairo, const ff_label *label)
{
    cairo_glyph_t glyphs[MAX_SIMPLE_BYTES];
    int count = 0;
    /* cairo 1.16 puts a bitmap's glyphs on whole pixels. At normal size only whole advances then
     * space the letters evenly, so measure() allows for those too. */
    cairo_matrix_t matrix;
    cairo_get_matrix(cairo, &matrix);
    double scale = hypot(matrix.xx, matrix.yx);
    bool is_bitmap = cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
    bool snap = is_bitmap && scale == 1;
    double x = snap ? round(label->x) : label->x;
    for (const char *at = label->text; *at; at = g_utf8_next_char(at)) {
        const glyph *simple = simple_glyph(typesetter, at, label->font.bold);
        double advance = simple->advance * label->font.size;
        glyphs[count++] = (cairo_glyph_t){simple->index, x, label->baseline};
        x += snap ? round(advance) : advance;
    }
    cairo_set_scaled_font(cairo, scaled_font_of(typesetter, label->font));
    if (is_bitmap && count > 0)
        show_in_few_shades(cairo, glyphs, count, scale);
    else
        cairo_show_glyphs(cairo, glyphs, count);
}

bool ff_typesetter_draw(ff_typesetter *typesetter, cairo_t *cairo, const ff_label *label,
                        GError **error)
{
    if (ff_typesetter_is_plain(typesetter, label)) {
        draw_plain(typesetter, cairo, label);
        return true;
    }
    if (!ff_load_pango(error))
        return false;
    cairo_move_to(cairo, label->x, label->baseline);
    ff_pango.cairo_show_layout_line(cairo,
                                    ff_fonts_shape(typesetter->fonts, label->font, label->text));
    cairo_new_path(cairo);
    return true;
}

double ff_typesetter_trace(ff_typesetter *typesetter, const char *character, bool bold,
                           ff_outline_reader read, void *data)
{
    const glyph *simple = simple_glyph(typesetter, character, bold);
    FT_Face face = ff_fonts_face(typesetter->fonts, bold);
    if (read && FT_Load_Glyph(face, simple->index, FT_LOAD_NO_SCALE) == 0)
        read(&face->glyph->outline, face->units_per_EM, data);
    return simple->advance;
}

static gunichar first_missing_in(ff_typesetter *typesetter, const ff_label *label)
{
    if (ff_typesetter_is_plain(typesetter, label))
        return 0;
    const PangoLayoutLine *line = ff_fonts_shape(typesetter->fonts, label->font, label->text);
    for (const GSList *run = line ? line->runs : NULL; run; run = run->next) {
        const PangoGlyphString *glyphs = ((const PangoGlyphItem *)run->data)->glyphs;
        for (int i = 0; i < glyphs->num_glyphs; i++)
            if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
    }
    return 0;
}

gunichar ff_typesetter_first_missing(ff_typesetter *typesetter, const ff_scene *scene)
{
    gunichar missing = 0;
    for (guint i = 0; i < scene->labels->len && !missing; i++)
        missing = first_missing_in(typesetter, &g_array_index(scene->labels, ff_label, i));
    return missing;
}

ff_typesetter *ff_typesetter_new(const char *family, GError **error)
{
    ff_fonts *fonts = ff_fonts_new(family, error);
    if (!fonts)
        return NULL;
    ff_typesetter *typesetter = g_new(ff_typesetter, 1);
    *typesetter = (ff_typesetter){.measurer.width = measure,
                                  .fonts = fonts,
                                  .painted = g_array_new(FALSE, FALSE, sizeof(painted_font))};
    g_array_set_clear_func(typesetter->painted, painted_font_clear);
    return typesetter;
}

void ff_typesetter_free(ff_typesetter *typesetter)
{
    if (!typesetter)
        return;
    g_array_unref(typesetter->painted);
    ff_fonts_free(typesetter->fonts);
    g_free(typesetter);
}

ff_measurer *ff_typesetter_measurer(ff_typesetter *typesetter)
{
    return &typesetter->measurer;
}
