#include "render/fonts.h"

#include <cairo-ft.h>

#define DEFAULT_FAMILY "Open Sans, DejaVu Sans, sans-serif"

struct ff_fonts {
    char *family;
    cairo_font_face_t *regular, *bold; /* the usual font, from its files; or NULL */
    cairo_font_options_t *options;
    PangoLayout *layout; /* NULL until it is needed */
};

static cairo_font_face_t *face_of_file(const char *path)
{
    FcPattern *pattern = FcPatternCreate();
    FcPatternAddString(pattern, FC_FILE, (const FcChar8 *)path);
    FcPatternAddInteger(pattern, FC_INDEX, 0);
    cairo_font_face_t *face = cairo_ft_font_face_create_for_pattern(pattern);
    FcPatternDestroy(pattern);
    return face;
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
    fonts->regular = face_of_file(regular);
    fonts->bold = face_of_file(bold);
    return true;
}

static void open_usual_font(ff_fonts *fonts)
{
    g_autofree char *bundled = bundled_folder();
    /* Then Debian's and Ubuntu's; Fedora's and Alpine's; Arch's. */
    const char *const folders[] = {bundled, "/usr/share/fonts/truetype/open-sans",
                                   "/usr/share/fonts/open-sans", "/usr/share/fonts/TTF"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (folders[i] && open_usual_font_in(fonts, folders[i]))
            return;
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

/* Nothing here or in the options may follow the desktop's settings or the locale: the bytes must
 * repeat. */
static PangoLayout *layout_of(ff_fonts *fonts)
{
    if (fonts->layout)
        return fonts->layout;
    static gsize is_configured;
    if (g_once_init_enter(&is_configured)) {
        load_bundled_configuration();
        g_once_init_leave(&is_configured, true);
    }
    PangoFontMap *font_map = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(font_map);
    pango_cairo_context_set_font_options(context, fonts->options);
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(context, FALSE);
    fonts->layout = pango_layout_new(context);
    g_object_unref(context);
    g_object_unref(font_map);
    pango_layout_set_auto_dir(fonts->layout, FALSE);
    pango_layout_set_single_paragraph_mode(fonts->layout, TRUE);
    return fonts->layout;
}

static bool system_has_fonts(ff_fonts *fonts)
{
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_context_list_families(pango_layout_get_context(layout_of(fonts)), &families, &count);
    /* Pango lists its generic families even when nothing stands behind them. */
    for (int i = 0; i < count; i++) {
        static const char *const generic[] = {"Sans", "Serif", "Monospace", "System-ui", NULL};
        if (!g_strv_contains(generic, pango_font_family_get_name(families[i])))
            return true;
    }
    return false;
}

ff_fonts *ff_fonts_new(const char *family, GError **error)
{
    ff_fonts *fonts = g_new0(ff_fonts, 1);
    fonts->family = g_strdup(family ? family : DEFAULT_FAMILY);
    fonts->options = cairo_font_options_create();
    cairo_font_options_set_antialias(fonts->options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(fonts->options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(fonts->options, CAIRO_HINT_METRICS_OFF);
    if (!family && !user_has_configuration())
        open_usual_font(fonts);
    if (fonts->regular || system_has_fonts(fonts))
        return fonts;
    ff_fonts_free(fonts);
    ff_set_error(error, FF_ERROR_OUTPUT,
                 "no font is installed" FF_ADVICE
                 "install one, such as the package fonts-open-sans");
    return NULL;
}

void ff_fonts_free(ff_fonts *fonts)
{
    if (!fonts)
        return;
    g_clear_object(&fonts->layout);
    cairo_font_face_destroy(fonts->regular);
    cairo_font_face_destroy(fonts->bold);
    cairo_font_options_destroy(fonts->options);
    g_free(fonts->family);
    g_free(fonts);
}

static PangoFontDescription *describe(const ff_fonts *fonts, ff_font font)
{
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, fonts->family);
    pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
    pango_font_description_set_weight(description,
                                      font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    return description;
}

cairo_scaled_font_t *ff_fonts_load(ff_fonts *fonts, ff_font font)
{
    if (fonts->regular) {
        cairo_matrix_t size;
        cairo_matrix_t identity;
        cairo_matrix_init_scale(&size, font.size, font.size);
        cairo_matrix_init_identity(&identity);
        return cairo_scaled_font_create(font.bold ? fonts->bold : fonts->regular, &size, &identity,
                                        fonts->options);
    }
    PangoFontDescription *description = describe(fonts, font);
    PangoFont *loaded =
        pango_context_load_font(pango_layout_get_context(layout_of(fonts)), description);
    pango_font_description_free(description);
    if (!loaded)
        return NULL;
    cairo_scaled_font_t *scaled =
        cairo_scaled_font_reference(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(loaded)));
    g_object_unref(loaded);
    return scaled;
}

PangoLayoutLine *ff_fonts_shape(ff_fonts *fonts, ff_font font, const char *text)
{
    PangoFontDescription *description = describe(fonts, font);
    pango_layout_set_font_description(layout_of(fonts), description);
    pango_font_description_free(description);
    pango_layout_set_text(fonts->layout, text, -1);
    return pango_layout_get_line_readonly(fonts->layout, 0);
}
