#include "job/result.h"

#include "layout/size.h"

static void clear_forms(ff_result *result)
{
    g_clear_pointer(&result->scene, ff_scene_free);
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

static bool is_given(const ff_settings *settings, const char *name)
{
    for (char **given = settings->given; given && *given; given += 2)
        if (strcmp(given[0], name) == 0)
            return true;
    return false;
}

static ff_style style_of(const ff_study *study)
{
    const ff_settings *settings = study->job->settings;
    ff_style style = settings->style;
    style.footer = study->footer;
    style.highlight_may_miss |= study->part_count > 1;
    if (!is_given(settings, "font-size"))
        style.font_size = ff_size_font(style.size, style.font_size);
    return style;
}

static ff_scene *draw(const ff_study *study, GError **error)
{
    const ff_job *job = study->job;
    drawer d = {study, ff_job_measurer(job, error)};
    if (!d.measurer)
        return NULL;
    ff_style style = style_of(study);
    bool both_themes = style.theme == FF_THEME_AUTO;
    if (both_themes)
        style.theme = FF_THEME_LIGHT;
    g_autoptr(ff_scene) scene = ff_size_arrange(arrange, &d, style, error);
    if (!scene)
        return NULL;
    if (both_themes) {
        style.theme = FF_THEME_DARK;
        scene->dark = ff_size_arrange(arrange, &d, style, error);
        if (!scene->dark)
            return NULL;
    }
    warn_of_missing_glyph(job, scene);
    return g_steal_pointer(&scene);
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

    if (ff_job_wants(job, FF_FORM_HTML) && study->is_explorable) {
        result->html = kind->explore(study, error);
        if (!result->html)
            return false;
    }
    unsigned plain_page = study->is_explorable ? 0 : FF_FORM_HTML;
    if (ff_job_wants(job, FF_FORM_TABLE | FF_FORM_REPORT | plain_page)) {
        result->report = kind->tabulate(study, error);
        if (!result->report)
            return false;
    }
    if (!ff_job_wants(job, FF_FORM_PICTURE | plain_page))
        return true;
    result->scene = draw(study, error);
    return result->scene != NULL;
}

void ff_result_gather_table(ff_result *result, ff_report **whole)
{
    if (*whole)
        ff_report_extend(*whole, result->report);
    else
        *whole = g_steal_pointer(&result->report);
}
