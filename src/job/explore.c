#include "job/explore.h"

#include "base/redact.h"
#include "html/explorer.h"
#include "job/command_line.h"

/* The part of the command in which the option belongs: "reading" if it chooses or shapes the
 * stacks, and "looks" if it is for the picture. NULL for one that the explorer has a control for,
 * or that has no effect on it. */
static const char *part_for(const ff_option *option, const char *value, bool is_diff)
{
    static const char *const controlled[] = {"metric", "icicle", "highlight", "highlight-module",
                                             NULL};
    static const char *const not_about_the_view[] = {"max-growth",   "source-dir", "embed",
                                                     "side-by-side", "note",       "bare",
                                                     "size",         "max-depth",  NULL};
    bool is_off = !option->value && strcmp(value, "false") == 0;
    bool is_time_order = option->offset == FF_SETTING(style.order) && strcmp(value, "time") == 0;
    if (is_off || is_time_order || g_strv_contains(controlled, option->name) ||
        g_strv_contains(not_about_the_view, option->name))
        return NULL;
    if (option->group & (FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW))
        return "reading";
    if (option->group & (FF_OPTIONS_PICTURE | FF_OPTIONS_FLAME))
        return "looks";
    return is_diff && (option->group & FF_OPTIONS_DIFF) ? "reading" : NULL;
}

/* Takes over `word`. */
static void add_word(json_t *command, const char *part, char *word)
{
    json_array_append_new(json_object_get(command, part), ff_json_text(word));
    g_free(word);
}

/* The job's command as it may be published, in the parts from which the page writes that of each
 * view. */
static json_t *command_in_parts(const ff_job *job, bool is_diff)
{
    json_t *command = json_pack("{s:[], s:[], s:[], s:s}", "inputs", "reading", "looks", "withheld",
                                FF_WITHHELD_PATTERN);
    for (char **input = job->inputs; *input; input++)
        add_word(command, "inputs", ff_public_file(*input, job->inputs));
    for (char **given = job->settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        const char *part = part_for(option, given[1], is_diff);
        if (part)
            add_word(command, part, g_strconcat("--", option->name, NULL));
        if (part && option->value)
            add_word(command, part, ff_public_value(job->settings, option, given[1]));
    }
    return command;
}

/* Repeats were tested in one metric. What is small in one may be most of another, and rank so. */
static bool depends_on_metric(const ff_view *view, const ff_comparison *comparison)
{
    if (comparison && comparison->repeats)
        return true;
    for (char **step = view->then; step && *step; step++)
        if (g_str_has_prefix(*step, "ranks=") || g_str_has_prefix(*step, "part="))
            return true;
    return view->min_percent > 0;
}

char *ff_explore(const ff_study *study, const ff_comparison *comparison, GError **error)
{
    const ff_settings *settings = study->job->settings;
    g_autoptr(json_t) command = command_in_parts(study->job, comparison != NULL);
    ff_style style = settings->style;
    style.theme = ff_settings_page_theme(settings);
    style.footer = study->footer;
    ff_explorer explorer = {.profile = study->shown,
                            .column = study->column,
                            .is_only_metric = depends_on_metric(&settings->view, comparison),
                            .comparison = comparison,
                            .style = &style,
                            .command = command};
    return ff_explorer_html(&explorer, error);
}

char *ff_explore_stacks(const ff_study *study, GError **error)
{
    return ff_explore(study, NULL, error);
}
