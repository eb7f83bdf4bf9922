#include "job/explore.h"

#include "html/explorer.h"

/* The words of the invocation among which the option belongs; NULL for one that the explorer has a
 * control for, or that its command does not need. */
static json_t *words_for(const ff_invocation *invocation, const ff_option *option, bool is_diff)
{
    static const char *const controlled[] = {"metric", "icicle", "highlight", "highlight-module",
                                             NULL};
    static const char *const not_about_the_view[] = {"max-growth", "source-dir", "embed", NULL};
    if (g_strv_contains(controlled, option->name) ||
        g_strv_contains(not_about_the_view, option->name))
        return NULL;
    if (option->group & (FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW))
        return invocation->reading;
    if (option->group & (FF_OPTIONS_PICTURE | FF_OPTIONS_FLAME))
        return invocation->looks;
    return is_diff && (option->group & FF_OPTIONS_DIFF) ? invocation->reading : NULL;
}

static json_t *value_to_show(const ff_option *option, const char *value)
{
    if (option->offset == FF_SETTING(view.exclude) || option->offset == FF_SETTING(view.hide))
        return json_string(FF_WITHHELD_PATTERN);
    return option->is_path ? ff_invocation_file(value, NULL) : ff_json_text(value);
}

static void add_option(ff_invocation *invocation, const ff_option *option, const char *value,
                       bool is_diff)
{
    json_t *words = words_for(invocation, option, is_diff);
    if (!words || (!option->value && strcmp(value, "false") == 0))
        return;
    json_array_append_new(words, json_sprintf("--%s", option->name));
    if (option->value)
        json_array_append_new(words, value_to_show(option, value));
}

/* What is small in one metric may be most of another, and its ranks are others. */
static bool depends_on_metric(const ff_view *view)
{
    for (char **step = view->then; step && *step; step++)
        if (g_str_has_prefix(*step, "ranks="))
            return true;
    return view->min_percent > 0;
}

char *ff_explore(const ff_study *study, const ff_comparison *comparison, GError **error)
{
    const ff_job *job = study->job;
    const ff_settings *settings = job->settings;
    g_auto(ff_invocation) invocation = {0};
    ff_invocation_init(&invocation, job->inputs);

    /* A still picture is light unless told otherwise; the explorer follows the browser. */
    ff_style style = settings->style;
    style.theme = FF_THEME_AUTO;
    style.footer = study->footer;
    for (char **given = settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        add_option(&invocation, option, given[1], comparison != NULL);
        if (option->offset == FF_SETTING(style.theme))
            style.theme = settings->style.theme;
    }
    ff_explorer explorer = {.profile = study->shown,
                            .column = study->column,
                            .is_only_metric = depends_on_metric(&settings->view),
                            .comparison = comparison,
                            .style = &style,
                            .invocation = &invocation};
    return ff_explorer_html(&explorer, error);
}
