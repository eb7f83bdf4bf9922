#include "job/explore.h"

#include "html/explorer.h"

/* The words of the recipe among which the option belongs; NULL for one that the explorer has a
 * control for, or that its command does not need. */
static json_t *words_for(const ff_recipe *recipe, const ff_option *option, bool is_diff)
{
    static const char *const controlled[] = {"metric",           "icicle", "highlight",
                                             "highlight-module", "zoom",   NULL};
    static const char *const not_about_the_view[] = {"max-growth", "source-dir", "embed", NULL};
    if (g_strv_contains(controlled, option->name) ||
        g_strv_contains(not_about_the_view, option->name))
        return NULL;
    if (option->group & (FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW))
        return recipe->reading;
    if (option->group & (FF_OPTIONS_PICTURE | FF_OPTIONS_FLAME))
        return recipe->looks;
    return is_diff && (option->group & FF_OPTIONS_DIFF) ? recipe->reading : NULL;
}

static json_t *value_to_show(const ff_option *option, const char *value)
{
    if (option->offset == FF_SETTING(view.exclude) || option->offset == FF_SETTING(view.hide))
        return json_string(FF_WITHHELD_PATTERN);
    return option->is_path ? ff_recipe_file(value, NULL) : ff_json_text(value);
}

static void add_option(ff_recipe *recipe, const ff_option *option, const char *value, bool is_diff)
{
    json_t *words = words_for(recipe, option, is_diff);
    if (!words || (!option->value && strcmp(value, "false") == 0))
        return;
    json_array_append_new(words, json_sprintf("--%s", option->name));
    if (option->value)
        json_array_append_new(words, value_to_show(option, value));
}

/* Views apply in the order of ff_view's fields, so one can be added only after the last in use. */
static void note_views(ff_recipe *recipe, const ff_view *view)
{
    bool is_reshaped = view->merge_cafs || view->by_module || view->collapse_recursion;
    recipe->zoom = view->zoom;
    recipe->can_zoom = view->min_percent == 0;
    /* Beside --reverse, --focus has another meaning. */
    recipe->can_reverse = recipe->can_zoom && !view->zoom && !view->reverse && !view->focus;
    recipe->can_focus = recipe->can_reverse && !is_reshaped;
}

char *ff_explore(const ff_study *study, const ff_comparison *comparison, GError **error)
{
    const ff_job *job = study->job;
    const ff_settings *settings = job->settings;
    ff_view view = ff_settings_view(settings);
    g_auto(ff_recipe) recipe = {0};
    ff_recipe_init(&recipe, job->inputs);
    note_views(&recipe, &view);

    /* A still picture is light unless told otherwise; the explorer follows the browser. */
    ff_style style = settings->style;
    style.theme = FF_THEME_AUTO;
    style.footer = study->footer;
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        add_option(&recipe, option, given[1], comparison != NULL);
        if (option->offset == FF_SETTING(style.theme))
            style.theme = settings->style.theme;
    }
    ff_explorer explorer = {.profile = study->shown,
                            .column = study->column,
                            .comparison = comparison,
                            .style = &style,
                            .recipe = &recipe};
    return ff_explorer_html(&explorer, error);
}
