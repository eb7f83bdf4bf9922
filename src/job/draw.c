#include "job/draw.h"

static const char *package_for(gunichar character)
{
    if (!g_unichar_isalpha(character))
        return "fonts-symbola";
    return g_unichar_iswide(character) ? "fonts-noto-cjk" : "fonts-noto-core";
}

static void warn_of_missing_glyph(const ff_job *job, const ff_scene *scene)
{
    gunichar missing = ff_typesetter_first_missing(job->typesetter, scene);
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

ff_scene *ff_job_draw(ff_job *job, ff_layout *layout, const void *subject, GError **error)
{
    ff_measurer *measurer = ff_job_measurer(job, error);
    if (!measurer)
        return NULL;
    ff_style style = job->settings->style;
    bool both_themes = style.theme == FF_THEME_AUTO;
    if (both_themes)
        style.theme = FF_THEME_LIGHT;
    g_autoptr(ff_scene) scene = layout(subject, &style, measurer, error);
    if (!scene)
        return NULL;
    if (both_themes) {
        style.theme = FF_THEME_DARK;
        scene->dark = layout(subject, &style, measurer, error);
        if (!scene->dark)
            return NULL;
    }
    warn_of_missing_glyph(job, scene);
    return g_steal_pointer(&scene);
}

bool ff_job_illustrate(ff_job *job, ff_layout *layout, const void *subject, ff_result *result,
                       GError **error)
{
    if (!ff_job_wants(job, FF_FORM_PICTURE | FF_FORM_HTML))
        return true;
    result->scene = ff_job_draw(job, layout, subject, error);
    return result->scene != NULL;
}
