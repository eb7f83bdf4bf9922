#include "kind/flame/present.h"

#include "html/explorer.h"
#include "job/draw.h"
#include "kind/diff/arrange.h"
#include "kind/flame/arrange.h"
#include "kind/flame_chart/study.h"

typedef struct {
    const ff_profile *profile;
    int column;
    const ff_comparison *comparison; /* or NULL */
} subject;

static ff_scene *lay_out(const void *data, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const subject *s = data;
    if (s->comparison)
        return ff_layout_diff(s->comparison, style, measurer, error);
    return ff_layout_flame(s->profile, s->column, style, measurer, error);
}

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

static const char *value_to_show(ff_recipe *recipe, const ff_option *option, const char *value)
{
    if (option->offset == FF_SETTING(view.exclude) || option->offset == FF_SETTING(view.hide))
        return FF_WITHHELD_PATTERN;
    return option->is_path ? ff_recipe_add_file(recipe, value) : value;
}

static void add_option(ff_recipe *recipe, const ff_option *option, const char *value, bool is_diff)
{
    json_t *words = words_for(recipe, option, is_diff);
    if (!words || (!option->value && strcmp(value, "false") == 0))
        return;
    json_array_append_new(words, json_sprintf("--%s", option->name));
    if (option->value)
        json_array_append_new(words, ff_json_text(value_to_show(recipe, option, value)));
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

static char *explore(const ff_job *job, const subject *s, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_view view = ff_settings_view(settings);
    g_auto(ff_recipe) recipe = {0};
    ff_recipe_init(&recipe, job->inputs);
    note_views(&recipe, &view);

    /* A still picture is light unless told otherwise; the explorer follows the browser. */
    ff_style style = settings->style;
    style.theme = FF_THEME_AUTO;
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        add_option(&recipe, option, given[1], s->comparison != NULL);
        if (option->offset == FF_SETTING(style.theme))
            style.theme = settings->style.theme;
    }
    ff_explorer explorer = {.profile = s->profile,
                            .column = s->column,
                            .comparison = s->comparison,
                            .style = &style,
                            .recipe = &recipe};
    return ff_explorer_html(&explorer, error);
}

bool ff_present(ff_job *job, const ff_profile *shown, int column, ff_result *result, GError **error)
{
    if (job->settings->style.order == FF_ORDER_TIME)
        return ff_present_flame_chart(job, shown, column, result, error);
    ff_comparison comparison = {
        .pair = shown, .column = column, .normalize = job->settings->normalize};
    subject s = {shown, column, shown->pair_offset ? &comparison : NULL};
    if (ff_job_wants(job, FF_FORM_PICTURE)) {
        result->scene = ff_job_draw(job, lay_out, &s, error);
        if (!result->scene)
            return false;
    }
    if (ff_job_wants(job, FF_FORM_HTML)) {
        result->html = explore(job, &s, error);
        if (!result->html)
            return false;
    }
    return true;
}
