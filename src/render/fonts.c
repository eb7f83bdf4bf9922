#include "render/fonts.h"

#define DEFAULT_FAMILY "Open Sans, DejaVu Sans, sans-serif"

/* The first font of the family, in one weight. */
typedef struct {
    char *path; /* of the usual font, which is then `opened`; or NULL */
    FT_Face opened;
    cairo_scaled_font_t *chosen; /* or else by Pango; or NULL */
    cairo_font_face_t *face;     /* NULL until something is painted */
} weight;

struct ff_fonts {
    char *family;
    FT_Library freetype;
    weight weights[2];   /* regular and bold */
    PangoLayout *layout; /* NULL until it is needed */
};

static cairo_font_face_t *face_of_file(const char *path)
{
    FcPattern *pattern = ff_lazy.FcPatternCreate();
    ff_lazy.FcPatternAddString(pattern, FC_FILE, (const FcChar8 *)path);
    ff_lazy.FcPatternAddInteger(pattern, FC_INDEX, 0);
    cairo_font_face_t *face = ff_lazy.cairo_ft_font_face_create_for_pattern(pattern);
    ff_lazy.FcPatternDestroy(pattern);
    return face;
}

static void weight_clear(weight *w)
{
    if (w->opened)
        FT_Done_Face(w->opened);
    if (w->chosen)
        ff_lazy.cairo_scaled_font_destroy(w->chosen);
    if (w->face)
        ff_lazy.cairo_font_face_destroy(w->face);
    g_free(w->path);
    *w = (weight){0};
}

/* Where tools/standalone/make puts the fonts, if this program is from there; otherwise NULL. */
static char *bundled_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return NULL;
    g_autofree char *folder = g_canonicalize_filename("../../share/flamefold/fonts", program);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&folder) : NULL;
}

static bool open_weight(ff_fonts *fonts, bool bold, const char *folder)
{
    weight *w = &fonts->weights[bold];
    w->path = g_build_filename(folder, bold ? "OpenSans-Bold.ttf" : "OpenSans-Regular.ttf", NULL);
    return FT_New_Face(fonts->freetype, w->path, 0, &w->opened) == 0;
}

static bool open_usual_font_in(ff_fonts *fonts, const char *folder)
{
    if (open_weight(fonts, false, folder) && open_weight(fonts, true, folder))
        return true;
    weight_clear(&fonts->weights[false]);
    weight_clear(&fonts->weights[true]);
    return false;
}

static bool open_usual_font(ff_fonts *fonts)
{
    if (FT_Init_FreeType(&fonts->freetype) != 0)
        return false;
    g_autofree char *bundled = bundled_folder();
    /* Then Debian's and Ubuntu's; Fedora's and Alpine's; Arch's. */
    const char *const folders[] = {bundled, "/usr/share/fonts/truetype/open-sans",
                                   "/usr/share/fonts/open-sans", "/usr/share/fonts/TTF"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (folders[i] && open_usual_font_in(fonts, folders[i]))
            return true;
    return false;
}

/* Whoever names a configuration of their own means its fonts. */
static bool user_has_configuration(void)
{
    return g_getenv("FONTCONFIG_FILE") || g_getenv("FONTCONFIG_PATH");
}

static void load_bundled_configuration(void)
{
    g_autofree char *folder = bundled_folder();
    if (!folder || user_has_configuration())
        return;
    g_autofree char *path = g_build_filename(folder, "fonts.conf", NULL);
    FcConfig *configuration = ff_lazy.FcConfigCreate();
    if (ff_lazy.FcConfigParseAndLoad(configuration, (const FcChar8 *)path, FcTrue))
        ff_lazy.FcConfigSetCurrent(configuration);
    ff_lazy.FcConfigDestroy(configuration);
}

/* Nothing here or in the layout may follow the desktop's settings or the locale: the bytes must
 * repeat. */
static cairo_font_options_t *new_options(void)
{
    cairo_font_options_t *options = ff_lazy.cairo_font_options_create();
    ff_lazy.cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    ff_lazy.cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    ff_lazy.cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    return options;
}

static PangoLayout *layout_of(ff_fonts *fonts)
{
    if (fonts->layout)
        return fonts->layout;
    static gsize is_configured;
    if (g_once_init_enter(&is_configured)) {
        load_bundled_configuration();
        g_once_init_leave(&is_configured, true);
    }
    PangoFontMap *font_map = ff_lazy.pango_cairo_font_map_new();
    PangoContext *context = ff_lazy.pango_font_map_create_context(font_map);
    cairo_font_options_t *options = new_options();
    ff_lazy.pango_cairo_context_set_font_options(context, options);
    ff_lazy.cairo_font_options_destroy(options);
    ff_lazy.pango_context_set_language(context, ff_lazy.pango_language_from_string("en"));
    ff_lazy.pango_context_set_round_glyph_positions(context, FALSE);
    fonts->layout = ff_lazy.pango_layout_new(context);
    ff_lazy.g_object_unref(context);
    ff_lazy.g_object_unref(font_map);
    ff_lazy.pango_layout_set_auto_dir(fonts->layout, FALSE);
    ff_lazy.pango_layout_set_single_paragraph_mode(fonts->layout, TRUE);
    return fonts->layout;
}

static bool system_has_fonts(ff_fonts *fonts)
{
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    ff_lazy.pango_context_list_families(ff_lazy.pango_layout_get_context(layout_of(fonts)),
                                        &families, &count);
    /* Pango lists its generic families even when nothing stands behind them. */
    for (int i = 0; i < count; i++) {
        static const char *const generic[] = {"Sans", "Serif", "Monospace", "System-ui", NULL};
        if (!g_strv_contains(generic, ff_lazy.pango_font_family_get_name(families[i])))
            return true;
    }
    return false;
}

static PangoFontDescription *describe(const ff_fonts *fonts, ff_font font)
{
    PangoFontDescription *description = ff_lazy.pango_font_description_new();
    ff_lazy.pango_font_description_set_family(description, fonts->family);
    ff_lazy.pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
    ff_lazy.pango_font_description_set_weight(description,
                                              font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    return description;
}

static cairo_scaled_font_t *choose(ff_fonts *fonts, bool bold)
{
    const double any_size = 12;
    PangoFontDescription *description = describe(fonts, (ff_font){any_size, bold});
    PangoFont *loaded = ff_lazy.pango_context_load_font(
        ff_lazy.pango_layout_get_context(layout_of(fonts)), description);
    ff_lazy.pango_font_description_free(description);
    if (!loaded)
        return NULL;
    cairo_scaled_font_t *scaled = ff_lazy.cairo_scaled_font_reference(
        ff_lazy.pango_cairo_font_get_scaled_font((PangoCairoFont *)loaded));
    ff_lazy.g_object_unref(loaded);
    return scaled;
}

static bool choose_system_font(ff_fonts *fonts, GError **error)
{
    if (!ff_load_pango(error))
        return false;
    if (!system_has_fonts(fonts))
        return FF_FAIL(error, FF_ERROR_OUTPUT,
                       "no font is installed" FF_ADVICE
                       "install one, such as the package fonts-open-sans");
    fonts->weights[false].chosen = choose(fonts, false);
    fonts->weights[true].chosen = choose(fonts, true);
    return true;
}

ff_fonts *ff_fonts_new(const char *family, GError **error)
{
    ff_fonts *fonts = g_new0(ff_fonts, 1);
    fonts->family = g_strdup(family ? family : DEFAULT_FAMILY);
    bool wants_usual = !family && !user_has_configuration();
    if ((wants_usual && open_usual_font(fonts)) || choose_system_font(fonts, error))
        return fonts;
    ff_fonts_free(fonts);
    return NULL;
}

void ff_fonts_free(ff_fonts *fonts)
{
    if (!fonts)
        return;
    weight_clear(&fonts->weights[false]);
    weight_clear(&fonts->weights[true]);
    if (fonts->layout)
        ff_lazy.g_object_unref(fonts->layout);
    FT_Done_FreeType(fonts->freetype);
    g_free(fonts->family);
    g_free(fonts);
}

FT_Face ff_fonts_borrow(ff_fonts *fonts, bool bold)
{
    const weight *w = &fonts->weights[bold];
    if (!w->chosen)
        return w->opened;
    FT_Face face = ff_lazy.cairo_ft_scaled_font_lock_face(w->chosen);
    /* A family with no bold of its own is thickened by cairo. */
    if (!face || (FT_IS_SCALABLE(face) && (!bold || (face->style_flags & FT_STYLE_FLAG_BOLD))))
        return face;
    ff_fonts_give_back(fonts, bold);
    return NULL;
}

void ff_fonts_give_back(ff_fonts *fonts, bool bold)
{
    if (fonts->weights[bold].chosen)
        ff_lazy.cairo_ft_scaled_font_unlock_face(fonts->weights[bold].chosen);
}

cairo_scaled_font_t *ff_fonts_scale(ff_fonts *fonts, ff_font font)
{
    weight *w = &fonts->weights[font.bold];
    if (w->path && !w->face)
        w->face = face_of_file(w->path);
    const cairo_matrix_t size = {.xx = font.size, .yy = font.size};
    const cairo_matrix_t identity = {.xx = 1, .yy = 1};
    cairo_font_options_t *options = new_options();
    cairo_scaled_font_t *scaled = ff_lazy.cairo_scaled_font_create(
        w->face ? w->face : ff_lazy.cairo_scaled_font_get_font_face(w->chosen), &size, &identity,
        options);
    ff_lazy.cairo_font_options_destroy(options);
    return scaled;
}

PangoLayoutLine *ff_fonts_shape(ff_fonts *fonts, ff_font font, const char *text)
{
    if (!ff_load_pango(NULL))
        return NULL;
    PangoFontDescription *description = describe(fonts, font);
    ff_lazy.pango_layout_set_font_description(layout_of(fonts), description);
    ff_lazy.pango_font_description_free(description);
    ff_lazy.pango_layout_set_text(fonts->layout, text, -1);
    return ff_lazy.pango_layout_get_line_readonly(fonts->layout, 0);
}
