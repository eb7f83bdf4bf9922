#include "job/present.h"

#include "html/explorer.h"
#include "layout/flame/diff.h"
#include "layout/flame/flame.h"

static ff_scene *scene_for(ff_job *job, const ff_profile *shown, int column, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_measurer *measurer = ff_job_measurer(job, error);
    if (!measurer)
        return NULL;
    if (!shown->pair_offset)
        return ff_layout_flame(shown, column, &settings->style, measurer, error);
    ff_comparison comparison = {shown, column, settings->normalize};
    return ff_layout_diff(&comparison, &settings->style, measurer, error);
}

/* Whether the option shapes the picture in a way that the page has no control of its own for. */
static bool is_passed_on(const ff_option *option, bool is_diff)
{
    static const char *const controlled[] = {
        "metric", "icicle", "highlight", "highlight-module", "zoom", "max-growth", NULL};
    unsigned groups = FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW | FF_OPTIONS_PICTURE |
                      FF_OPTIONS_FLAME | (is_diff ? FF_OPTIONS_DIFF : 0);
    return (option->group & groups) && !g_strv_contains(controlled, option->name);
}

static GStrv command_for(const ff_job *job, bool is_diff)
{
    const ff_settings *settings = job->settings;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "flamefold");
    if (is_diff)
        g_strv_builder_add(words, "diff");
    for (char **input = job->inputs; *input; input++)
        g_strv_builder_add(words, *input);
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (!is_passed_on(option, is_diff) || (!option->value && strcmp(given[1], "false") == 0))
            continue;
        g_autofree char *flag = g_strconcat("--", option->name, NULL);
        bool names_removed =
            option->offset == FF_SETTING(view.exclude) || option->offset == FF_SETTING(view.hide);
        g_strv_builder_add(words, flag);
        if (option->value)
            g_strv_builder_add(words, names_removed ? FF_WITHHELD_PATTERN : given[1]);
    }
    return g_strv_builder_end(words);
}

static char *html_for(const ff_job *job, const ff_profile *shown, int column, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_view view = ff_settings_view(settings);
    g_auto(GStrv) command = command_for(job, shown->pair_offset != 0);
    ff_explorer explorer = {
        .profile = shown,
        .column = column,
        .normalize = settings->normalize,
        .style = &settings->style,
        .command = command,
        .zoom = view.zoom,
        .can_focus = !view.focus && !view.merge_cafs && !view.by_module &&
                     !view.collapse_recursion && !view.reverse && !view.zoom &&
                     view.min_percent == 0,
    };
    return ff_explorer_html(&explorer, error);
}

bool ff_present(ff_job *job, const ff_profile *shown, int column, ff_result *result, GError **error)
{
    if (ff_job_wants(job, FF_FORM_PICTURE)) {
        result->scene = scene_for(job, shown, column, error);
        if (!result->scene)
            return false;
    }
    if (ff_job_wants(job, FF_FORM_HTML)) {
        result->html = html_for(job, shown, column, error);
        if (!result->html)
            return false;
    }
    return true;
}
