#include "job/result.h"

#include "layout/size.h"

static void clear_forms(ff_result *result)
{
    g_clear_pointer(&result->scene, ff_scene_free);
    g_clear_pointer(&result->layouts, g_ptr_array_unref);
    g_clear_pointer(&result->html, g_free);
    g_clear_pointer(&result->report, ff_report_free);
}

void ff_result_clear(ff_result *result)
{
    clear_forms(result);
    g_free(result->cause.location);
    g_free(result->cause.lines);
    ff_profile_unref(result->profile);
    ff_study_free(result->study);
    *result = (ff_result){0};
}

static const char *package_for(gunichar character)
{
    if (!g_unichar_isalpha(character))
        return "fonts-symbola";
    return g_unichar_iswide(character) ? "fonts-noto-cjk" : "fonts-noto-core";
}

static void warn_of_missing_glyph(const ff_job *job, const ff_scene *scene)
{
    gunichar missing = ff_typesetter_first_missing(*job->typesetter, scene);
    if (!missing)
        return;
    char character[8] = "";
    g_unichar_to_utf8(missing, character);
    g_autoptr(ff_notices) notices = ff_notices_new();
    ff_notices_add(notices, FF_NOTICE_WARNING,
                   "no font has %s (U+%04X), so the picture shows a box in its place" FF_ADVICE
                   "install one that has, such as the package %s",
                   character, missing, package_for(missing));
    ff_job_warn(job, notices);
}

typedef struct {
    const ff_study *study;
    ff_measurer *measurer;
} drawer;

static ff_scene *arrange(const void *data, const ff_style *style, GError **error)
{
    const drawer *d = data;
    return d->study->kind->arrange(d->study, style, d->measurer, error);
}

static ff_scene *arrange_at_size(const drawer *d, ff_style style, GError **error)
{
    bool may_grow_font = !ff_settings_given(d->study->job->settings, "font-size");
    return ff_size_arrange(arrange, d, style, may_grow_font, error);
}

static ff_style style_of(const ff_study *study)
{
    const ff_settings *settings = study->job->settings;
    ff_style style = settings->style;
    style.footer = study->footer;
    style.highlight_may_miss |= study->part_count > 1;
    return style;
}

static ff_scene *draw(const ff_study *study, ff_style style, GError **error)
{
    const ff_job *job = study->job;
    drawer d = {study, ff_job_measurer(job, error)};
    if (!d.measurer)
        return NULL;
    bool both_themes = style.theme == FF_THEME_AUTO;
    if (both_themes)
        style.theme = FF_THEME_LIGHT;
    g_autoptr(ff_scene) scene = arrange_at_size(&d, style, error);
    if (!scene)
        return NULL;
    if (both_themes) {
        style.theme = FF_THEME_DARK;
        scene->dark = arrange_at_size(&d, style, error);
        if (!scene->dark)
            return NULL;
    }
    return g_steal_pointer(&scene);
}

/* A narrower layout that cannot be drawn is done without: the wider one is then scaled down. */
static GPtrArray *draw_for_page(const ff_study *study, GError **error)
{
    static const int narrower_widths[] = {720, 360};
    ff_style style = style_of(study);
    style.theme = ff_settings_page_theme(study->job->settings);
    ff_scene *last = draw(study, style, error);
    if (!last)
        return NULL;
    GPtrArray *layouts = g_ptr_array_new_with_free_func((GDestroyNotify)ff_scene_free);
    g_ptr_array_add(layouts, last);
    style.size = (ff_size){0};
    for (size_t i = 0; i < G_N_ELEMENTS(narrower_widths); i++) {
        style.width = narrower_widths[i];
        g_autoptr(ff_scene) scene = style.width < last->width ? draw(study, style, NULL) : NULL;
        if (scene && scene->width < last->width) {
            last = g_steal_pointer(&scene);
            g_ptr_array_add(layouts, last);
        }
    }
    return layouts;
}

static bool draw_pictures(ff_result *result, bool for_page, GError **error)
{
    const ff_study *study = result->study;
    const ff_scene *drawn = NULL;
    if (for_page) {
        result->layouts = draw_for_page(study, error);
        if (!result->layouts)
            return false;
        drawn = result->layouts->pdata[0];
    }
    if (ff_job_wants(study->job, FF_FORM_PICTURE)) {
        drawn = result->scene = draw(study, style_of(study), error);
        if (!drawn)
            return false;
    }
    if (drawn)
        warn_of_missing_glyph(study->job, drawn);
    return true;
}

bool ff_present(ff_result *result, GError **error)
{
    ff_study *study = result->study;
    if (!study)
        return true;
    const ff_kind *kind = study->kind;
    const ff_job *job = study->job;
    clear_forms(result);
    if (kind->advance && !kind->advance(study, error))
        return false;

    /* The explorer shows one graph. */
    bool explores = kind->explore && !job->settings->style.side_by_side;
    if (ff_job_wants(job, FF_FORM_HTML) && explores) {
        result->html = kind->explore(study, error);
        if (!result->html)
            return false;
    }
    unsigned plain_page = explores ? 0 : FF_FORM_HTML;
    if (ff_job_wants(job, FF_FORM_TABLE | FF_FORM_REPORT | plain_page)) {
        result->report = kind->tabulate(study, error);
        if (!result->report)
            return false;
    }
    return draw_pictures(result, ff_job_wants(job, plain_page), error);
}

void ff_result_gather_table(ff_result *result, ff_report **whole)
{
    if (*whole)
        ff_report_extend(*whole, result->report);
    else
        *whole = g_steal_pointer(&result->report);
}
