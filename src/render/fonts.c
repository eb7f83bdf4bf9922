#include "render/fonts.h"

#define DEFAULT_FAMILY "Open Sans, DejaVu Sans, sans-serif"

/* The family's first font in one weight, or NULLs. cairo shares its FreeType faces between threads,
 * and so lends none safely. */
typedef struct {
    FT_Face measured;
    cairo_font_face_t *painted;
} weight;

struct ff_fonts {
    char *family;
    cairo_font_options_t *options;
    FT_Library freetype;
    weight weights[2];   /* regular and bold */
    PangoLayout *layout; /* NULL until it is needed */
};

/* Pango is left to set a bitmap font, and to thicken one that has no bold of its own. */
static void open_file(ff_fonts *fonts, bool bold, const char *path, int index)
{
    FT_Face face;
    if (FT_New_Face(fonts->freetype, path, index, &face) != 0 || !FT_IS_SCALABLE(face) ||
        (bold && !(face->style_flags & FT_STYLE_FLAG_BOLD)))
        return;
    FcPattern *pattern = FcPatternCreate();
    FcPatternAddString(pattern, FC_FILE, (const FcChar8 *)path);
    FcPatternAddInteger(pattern, FC_INDEX, index);
    fonts->weights[bold] = (weight){face, cairo_ft_font_face_create_for_pattern(pattern)};
    FcPatternDestroy(pattern);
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

static bool open_usual_font_in(ff_fonts *fonts, const char *folder)
{
    g_autofree char *regular = g_build_filename(folder, "OpenSans-Regular.ttf", NULL);
    g_autofree char *bold = g_build_filename(folder, "OpenSans-Bold.ttf", NULL);
    if (!g_file_test(regular, G_FILE_TEST_IS_REGULAR) || !g_file_test(bold, G_FILE_TEST_IS_REGULAR))
        return false;
    open_file(fonts, false, regular, 0);
    open_file(fonts, true, bold, 0);
    return true;
}

static bool open_usual_font(ff_fonts *fonts)
{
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
    FcConfig *configuration = FcConfigCreate();
    if (FcConfigParseAndLoad(configuration, (const FcChar8 *)path, FcTrue))
        FcConfigSetCurrent(configuration);
    FcConfigDestroy(configuration);
}

/* Nothing here or in the layout may follow the desktop's settings or the locale: the bytes must
 * repeat. */
static cairo_font_options_t *new_options(void)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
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
    PangoFontMap *font_map = ff_pango.cairo_font_map_new();
    PangoContext *context = ff_pango.font_map_create_context(font_map);
    ff_pango.cairo_context_set_font_options(context, fonts->options);
    ff_pango.context_set_language(context, ff_pango.language_from_string("en"));
    ff_pango.context_set_round_glyph_positions(context, FALSE);
    fonts->layout = ff_pango.layout_new(context);
    ff_pango.unref(context);
    ff_pango.unref(font_map);
    ff_pango.layout_set_auto_dir(fonts->layout, FALSE);
    ff_pango.layout_set_single_paragraph_mode(fonts->layout, TRUE);
    return fonts->layout;
}

static bool system_has_fonts(ff_fonts *fonts)
{
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    ff_pango.context_list_families(ff_pango.layout_get_context(layout_of(fonts)), &families,
                                   &count);
    /* Pango lists its generic families even when nothing stands behind them. */
    for (int i = 0; i < count; i++) {
        static const char *const generic[] = {"Sans", "Serif", "Monospace", "System-ui", NULL};
        if (!g_strv_contains(generic, ff_pango.font_family_get_name(families[i])))
            return true;
    }
    return false;
}

static PangoFontDescription *describe(const ff_fonts *fonts, ff_font font)
{
    PangoFontDescription *description = ff_pango.font_description_new();
    ff_pango.font_description_set_family(description, fonts->family);
    ff_pango.font_description_set_absolute_size(description, font.size * PANGO_SCALE);
    ff_pango.font_description_set_weight(description,
                                         font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    return description;
}

static void open_chosen(ff_fonts *fonts, bool bold)
{
    const double any_size = 12;
    PangoFontDescription *description = describe(fonts, (ff_font){any_size, bold});
    PangoFont *chosen =
        ff_pango.context_load_font(ff_pango.layout_get_context(layout_of(fonts)), description);
    ff_pango.font_description_free(description);
    if (!chosen)
        return;
    const FcPattern *pattern = ff_pango.fc_font_get_pattern((PangoFcFont *)chosen);
    FcChar8 *path;
    int index = 0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) == FcResultMatch)
        open_file(fonts, bold, (const char *)path, index);
    ff_pango.unref(chosen);
}

static bool choose_system_font(ff_fonts *fonts, GError **error)
{
    if (!ff_load_pango(error))
        return false;
    if (!system_has_fonts(fonts))
        return FF_FAIL(error, FF_ERROR_OUTPUT,
                       "no font is installed" FF_ADVICE
                       "install one, such as the package fonts-open-sans");
    open_chosen(fonts, false);
    open_chosen(fonts, true);
    return true;
}

ff_fonts *ff_fonts_new(const char *family, GError **error)
{
    ff_fonts *fonts = g_new0(ff_fonts, 1);
    fonts->family = g_strdup(family ? family : DEFAULT_FAMILY);
    fonts->options = new_options();
    FT_Init_FreeType(&fonts->freetype); /* without it no file opens */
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
    cairo_font_face_destroy(fonts->weights[false].painted);
    cairo_font_face_destroy(fonts->weights[true].painted);
    FT_Done_FreeType(fonts->freetype);
    if (fonts->layout)
        ff_pango.unref(fonts->layout);
    cairo_font_options_destroy(fonts->options);
    g_free(fonts->family);
    g_free(fonts);
}

FT_Face ff_fonts_face(ff_fonts *fonts, bool bold)
{
    return fonts->weights[bold].measured;
}

cairo_scaled_font_t *ff_fonts_scale(ff_fonts *fonts, ff_font font)
{
    const cairo_matrix_t size = {.xx = font.size, .yy = font.size};
    const cairo_matrix_t identity = {.xx = 1, .yy = 1};
    return cairo_scaled_font_create(fonts->weights[font.bold].painted, &size, &identity,
                                    fonts->options);
}

PangoLayoutLine *ff_fonts_shape(ff_fonts *fonts, ff_font font, const char *text)
{
    if (!ff_load_pango(NULL))
        return NULL;
    PangoFontDescription *description = describe(fonts, font);
    ff_pango.layout_set_font_description(layout_of(fonts), description);
    ff_pango.font_description_free(description);
    ff_pango.layout_set_text(fonts->layout, text, -1);
    return ff_pango.layout_get_line_readonly(fonts->layout, 0);
}
