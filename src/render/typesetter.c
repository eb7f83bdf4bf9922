/* Latin text is set from a table of glyphs, ten times faster than through Pango and free of the
 * ligatures that spoil searching a PDF. Everything else goes to Pango for shaping and fallback. */
#include "render/typesetter.h"

#include "render/fonts.h"

#include <math.h>

#define LATIN_END 0x180
#define SOFT_HYPHEN 0xAD
#define MAX_SIMPLE_BYTES 512

/* Ellipsis, minus, en dash and single guillemets: the punctuation of our own texts. */
static const gunichar punctuation[] = {0x2026, 0x2212, 0x2013, 0x2039, 0x203A};

typedef struct {
    bool known;
    unsigned long index; /* 0 if the font lacks it */
    double advance;
} glyph;

typedef struct {
    ff_font font;
    cairo_scaled_font_t *scaled; /* or NULL */
    glyph glyphs[LATIN_END + G_N_ELEMENTS(punctuation)];
} face;

struct ff_typesetter {
    ff_measurer measurer;
    ff_fonts *fonts;
    GPtrArray *faces;
};

static void face_free(void *data)
{
    face *f = data;
    cairo_scaled_font_destroy(f->scaled);
    g_free(f);
}

static face *face_of(ff_typesetter *typesetter, ff_font font)
{
    for (guint i = 0; i < typesetter->faces->len; i++) {
        face *known = typesetter->faces->pdata[i];
        if (known->font.size == font.size && known->font.bold == font.bold)
            return known;
    }
    face *f = g_new0(face, 1);
    f->font = font;
    f->scaled = ff_fonts_load(typesetter->fonts, font);
    g_ptr_array_add(typesetter->faces, f);
    return f;
}

static glyph *slot_of(face *f, gunichar c)
{
    if (c < LATIN_END)
        return c == SOFT_HYPHEN ? NULL : &f->glyphs[c];
    for (size_t i = 0; i < G_N_ELEMENTS(punctuation); i++)
        if (c == punctuation[i])
            return &f->glyphs[LATIN_END + i];
    return NULL;
}

static void look_up(const face *f, const char *character, glyph *slot)
{
    cairo_glyph_t *found = NULL;
    int count = 0;
    slot->known = true;
    if (cairo_scaled_font_text_to_glyphs(f->scaled, 0, 0, character,
                                         (int)(g_utf8_next_char(character) - character), &found,
                                         &count, NULL, NULL, NULL) == CAIRO_STATUS_SUCCESS &&
        count == 1) {
        cairo_text_extents_t extents;
        cairo_scaled_font_glyph_extents(f->scaled, found, 1, &extents);
        slot->index = found->index;
        slot->advance = extents.x_advance;
    }
    cairo_glyph_free(found);
}

/* The glyph for the character at `text`, or NULL if that takes Pango. */
static const glyph *simple_glyph(face *f, const char *text)
{
    glyph *slot = f->scaled ? slot_of(f, g_utf8_get_char(text)) : NULL;
    if (slot && !slot->known)
        look_up(f, text, slot);
    return slot && slot->index ? slot : NULL;
}

static double measure(ff_measurer *measurer, const char *text, ff_font font)
{
    ff_typesetter *typesetter = (ff_typesetter *)measurer;
    face *f = face_of(typesetter, font);
    double width = 0;
    double snapped_width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const glyph *simple = at - text < MAX_SIMPLE_BYTES ? simple_glyph(f, at) : NULL;
        if (!simple) {
            PangoRectangle logical;
            pango_layout_line_get_extents(ff_fonts_shape(typesetter->fonts, f->font, text), NULL,
                                          &logical);
            return pango_units_to_double(logical.width);
        }
        width += simple->advance;
        snapped_width += round(simple->advance);
    }
    return MAX(width, snapped_width);
}

void ff_typesetter_draw(ff_typesetter *typesetter, cairo_t *cairo, const ff_label *label)
{
    face *f = face_of(typesetter, label->font);
    cairo_glyph_t glyphs[MAX_SIMPLE_BYTES];
    int count = 0;
    /* cairo 1.16 puts a bitmap's glyphs on whole pixels. At normal size only whole advances then
     * space the letters evenly, so measure() allows for those too. */
    cairo_matrix_t matrix;
    cairo_get_matrix(cairo, &matrix);
    bool snap = hypot(matrix.xx, matrix.yx) == 1 &&
                cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
    double x = snap ? round(label->x) : label->x;
    for (const char *at = label->text; *at; at = g_utf8_next_char(at)) {
        const glyph *simple = at - label->text < MAX_SIMPLE_BYTES ? simple_glyph(f, at) : NULL;
        if (!simple) {
            cairo_move_to(cairo, label->x, label->baseline);
            pango_cairo_show_layout_line(cairo,
                                         ff_fonts_shape(typesetter->fonts, f->font, label->text));
            cairo_new_path(cairo);
            return;
        }
        glyphs[count++] = (cairo_glyph_t){simple->index, x, label->baseline};
        x += snap ? round(simple->advance) : simple->advance;
    }
    cairo_set_scaled_font(cairo, f->scaled);
    cairo_show_glyphs(cairo, glyphs, count);
}

bool ff_typesetter_is_plain(ff_typesetter *typesetter, const ff_label *label)
{
    face *f = face_of(typesetter, label->font);
    for (const char *at = label->text; *at; at = g_utf8_next_char(at))
        if (at - label->text >= MAX_SIMPLE_BYTES || !simple_glyph(f, at))
            return false;
    return true;
}

double ff_typesetter_trace(ff_typesetter *typesetter, cairo_t *cairo, gunichar character,
                           ff_font font)
{
    char text[8] = "";
    g_unichar_to_utf8(character, text);
    face *f = face_of(typesetter, font);
    const glyph *simple = simple_glyph(f, text);
    if (!simple)
        return 0;
    cairo_set_scaled_font(cairo, f->scaled);
    cairo_glyph_path(cairo, &(cairo_glyph_t){simple->index, 0, 0}, 1);
    return simple->advance;
}

static gunichar first_missing_in(ff_typesetter *typesetter, const ff_label *label)
{
    if (ff_typesetter_is_plain(typesetter, label))
        return 0;
    const face *f = face_of(typesetter, label->font);
    for (const GSList *run = ff_fonts_shape(typesetter->fonts, f->font, label->text)->runs; run;
         run = run->next) {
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
                                  .faces = g_ptr_array_new_with_free_func(face_free)};
    return typesetter;
}

void ff_typesetter_free(ff_typesetter *typesetter)
{
    if (!typesetter)
        return;
    g_ptr_array_unref(typesetter->faces);
    ff_fonts_free(typesetter->fonts);
    g_free(typesetter);
}

ff_measurer *ff_typesetter_measurer(ff_typesetter *typesetter)
{
    return &typesetter->measurer;
}
