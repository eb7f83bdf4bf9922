/* Latin text is set from a table of glyphs, ten times faster than through Pango and free of the
 * ligatures that spoil searching a PDF. Everything else goes to Pango for shaping and fallback. */
#include "render/painter.h"

#include <math.h>
#include <pango/pangocairo.h>

#define DEFAULT_FAMILY "Open Sans, DejaVu Sans, sans-serif"
#define LATIN_END 0x180
#define SOFT_HYPHEN 0xAD
#define MAX_SIMPLE_BYTES 512

/* Ellipsis, minus and en dash: the punctuation of our own texts. */
static const gunichar punctuation[] = {0x2026, 0x2212, 0x2013};

typedef struct {
    bool known;
    unsigned long index; /* 0 if the font lacks it */
    double advance;
} glyph;

typedef struct {
    ff_font font;
    PangoFontDescription *description;
    PangoFont *loaded;
    cairo_scaled_font_t *scaled; /* belongs to `loaded` */
    glyph glyphs[LATIN_END + G_N_ELEMENTS(punctuation)];
} face;

struct ff_typesetter {
    ff_measurer measurer;
    char *family;
    PangoFontMap *font_map;
    PangoContext *context;
    PangoLayout *layout;
    GPtrArray *faces;
};

static void face_free(void *data)
{
    face *f = data;
    pango_font_description_free(f->description);
    if (f->loaded)
        g_object_unref(f->loaded);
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
    f->description = pango_font_description_new();
    pango_font_description_set_family(f->description, typesetter->family);
    pango_font_description_set_absolute_size(f->description, font.size * PANGO_SCALE);
    pango_font_description_set_weight(f->description,
                                      font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    f->loaded = pango_context_load_font(typesetter->context, f->description);
    f->scaled = f->loaded ? pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(f->loaded)) : NULL;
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

static PangoLayoutLine *shape(ff_typesetter *typesetter, const face *f, const char *text)
{
    pango_layout_set_font_description(typesetter->layout, f->description);
    pango_layout_set_text(typesetter->layout, text, -1);
    return pango_layout_get_line_readonly(typesetter->layout, 0);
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
            pango_layout_line_get_extents(shape(typesetter, f, text), NULL, &logical);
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
    bool snap = matrix.xx == 1 &&
                cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
    double x = snap ? round(label->x) : label->x;
    for (const char *at = label->text; *at; at = g_utf8_next_char(at)) {
        const glyph *simple = at - label->text < MAX_SIMPLE_BYTES ? simple_glyph(f, at) : NULL;
        if (!simple) {
            cairo_move_to(cairo, label->x, label->baseline);
            pango_cairo_show_layout_line(cairo, shape(typesetter, f, label->text));
            cairo_new_path(cairo);
            return;
        }
        glyphs[count++] = (cairo_glyph_t){simple->index, x, label->baseline};
        x += snap ? round(simple->advance) : simple->advance;
    }
    cairo_set_scaled_font(cairo, f->scaled);
    cairo_show_glyphs(cairo, glyphs, count);
}

static gunichar first_missing_in(ff_typesetter *typesetter, const ff_label *label)
{
    face *f = face_of(typesetter, label->font);
    const char *at = label->text;
    while (*at && simple_glyph(f, at))
        at = g_utf8_next_char(at);
    if (!*at)
        return 0;
    for (const GSList *run = shape(typesetter, f, label->text)->runs; run; run = run->next) {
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

/* Nothing here may follow the desktop's settings or the locale: the bytes must repeat. */
static PangoContext *context_new(PangoFontMap *font_map)
{
    PangoContext *context = pango_font_map_create_context(font_map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

static bool has_fonts(PangoFontMap *font_map)
{
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_font_map_list_families(font_map, &families, &count);
    /* Pango lists its generic families even when nothing stands behind them. */
    for (int i = 0; i < count; i++) {
        static const char *const generic[] = {"Sans", "Serif", "Monospace", "System-ui", NULL};
        if (!g_strv_contains(generic, pango_font_family_get_name(families[i])))
            return true;
    }
    return false;
}

ff_typesetter *ff_typesetter_new(const char *family, GError **error)
{
    g_autoptr(ff_typesetter) typesetter = g_new0(ff_typesetter, 1);
    typesetter->measurer.width = measure;
    typesetter->family = g_strdup(family ? family : DEFAULT_FAMILY);
    typesetter->faces = g_ptr_array_new_with_free_func(face_free);
    typesetter->font_map = pango_cairo_font_map_new();
    typesetter->context = context_new(typesetter->font_map);
    typesetter->layout = pango_layout_new(typesetter->context);
    pango_layout_set_auto_dir(typesetter->layout, FALSE);
    pango_layout_set_single_paragraph_mode(typesetter->layout, TRUE);
    if (has_fonts(typesetter->font_map))
        return g_steal_pointer(&typesetter);
    ff_set_error(error, FF_ERROR_OUTPUT,
                 "no font is installed" FF_ADVICE
                 "install one, such as the package fonts-open-sans");
    return NULL;
}

void ff_typesetter_free(ff_typesetter *typesetter)
{
    if (!typesetter)
        return;
    g_ptr_array_unref(typesetter->faces);
    g_object_unref(typesetter->layout);
    g_object_unref(typesetter->context);
    g_object_unref(typesetter->font_map);
    g_free(typesetter->family);
    g_free(typesetter);
}

ff_measurer *ff_typesetter_measurer(ff_typesetter *typesetter)
{
    return &typesetter->measurer;
}
