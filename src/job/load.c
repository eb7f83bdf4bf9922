#include "job/load.h"

#include "compare/combine.h"
#include "job/snapshot_folder.h"
#include "profile/summary.h"

static void name_counts(ff_profile *profile, const char *noun)
{
    for (int column = 0; column < profile->column_count; column++) {
        ff_metric *metric = &profile->columns[column].metric;
        if (strcmp(metric->name, "samples") != 0 || strcmp(noun, "samples") == 0)
            continue;
        int decimals = metric->decimals;
        /* Whatever they count, it is not samples, so no change in them is noise. */
        *metric = ff_metric_make("samples", noun, FF_DIMENSION_COUNT);
        metric->decimals = decimals;
    }
}

static ff_profile *import(const ff_settings *settings, ff_input *input, ff_import_options options,
                          GError **error)
{
    options.strict = ff_settings_are_strict(settings);
    options.ordered |= settings->style.order == FF_ORDER_TIME;
    options.metrics = settings->metric;
    ff_profile *profile = ff_import(input, &options, error);
    if (profile && settings->count_name && strcmp(profile->run.format, "folded") == 0)
        name_counts(profile, settings->count_name);
    return profile;
}

ff_profile *ff_load_input(const ff_settings *settings, ff_input *input, bool two_counts,
                          GError **error)
{
    ff_import_options options = settings->import;
    options.two_counts = two_counts;
    options.own_may_miss = true; /* it is one of several */
    return import(settings, input, options, error);
}

ff_profile *ff_load_path(const ff_job *job, const char *path, bool two_counts, GError **error)
{
    if (!two_counts && ff_holds_snapshots(job, path))
        return ff_load_chosen_snapshot(job, path, error);
    g_autoptr(ff_input) input = ff_job_open(job, path, error);
    if (!input)
        return NULL;
    return ff_load_input(job->settings, input, two_counts, error);
}

/* A comparison needs weight on both sides. */
static bool has_weight(const ff_profile *profile, int column, const ff_view *view)
{
    return ff_view_has_weight(profile, column, view) &&
           (!profile->pair_offset ||
            ff_view_has_weight(profile, column + profile->pair_offset, view));
}

static char *inputs_of(const ff_profile *profile)
{
    if (profile->baseline.input)
        return g_strdup_printf("%s and %s", profile->baseline.input, profile->run.input);
    return g_strconcat(profile->run.input, profile->run.others_summed ? " and the others" : "",
                       NULL);
}

void ff_settle_default_metric(ff_profile *profile, const ff_view *view)
{
    if (has_weight(profile, profile->default_column, view))
        return;
    for (int column = 0; column < ff_profile_metric_count(profile); column++) {
        if (!has_weight(profile, column, view))
            continue;
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "no %s was recorded%s, so the default metric is %s",
                       ff_metric_noun(&profile->columns[profile->default_column].metric),
                       profile->pair_offset ? " on one side" : "",
                       ff_metric_noun(&profile->columns[column].metric));
        profile->default_column = column;
        return;
    }
}

static char *list_weighted_metrics(const ff_profile *profile, const ff_view *view)
{
    GString *names = g_string_new(NULL);
    for (int i = 0; i < ff_profile_metric_count(profile); i++)
        if (has_weight(profile, i, view))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   profile->columns[i].metric.name);
    return g_string_free(names, FALSE);
}

/* `column` is that of the metric called `name`, or -1. */
static void refuse_metric(const ff_profile *profile, const char *name, int column,
                          const ff_view *view, GError **error)
{
    g_autofree char *usable = list_weighted_metrics(profile, view);
    g_autofree char *inputs = inputs_of(profile);
    bool only_runtime = column >= 0 && profile->columns[column].total > 0 && !profile->pair_offset;
    if (!usable[0]) {
        ff_set_error(error, FF_ERROR_NOTHING, "%s: %s" FF_ADVICE "%s", inputs,
                     only_runtime ? "all the cost is in GHC's runtime" : "every weight is zero",
                     only_runtime ? "--runtime shows it" : "profile a longer run");
        return;
    }
    const char *state = "absent";
    if (column >= 0) {
        name = profile->columns[column].metric.name;
        state = only_runtime ? "all in GHC's runtime, which --runtime shows" : "all zero";
    }
    ff_set_error(error, FF_ERROR_NOTHING, "%s: the metric '%s' is %s" FF_ADVICE "there is %s",
                 inputs, name, state, usable);
}

int ff_choose_metric(const ff_profile *profile, const char *name, const ff_view *view,
                     GError **error)
{
    int column = name ? ff_profile_find_metric(profile, name) : profile->default_column;
    if (column >= 0 && has_weight(profile, column, view))
        return column;
    refuse_metric(profile, name, column, view, error);
    return -1;
}

ff_profile *ff_apply_views(const ff_profile *profile, int column, const ff_view *view,
                           GError **error)
{
    g_autoptr(ff_profile) shown = ff_view_apply(profile, column, view, error);
    if (shown &&
        (shown->columns[column].total || shown->columns[column + shown->pair_offset].total))
        return g_steal_pointer(&shown);
    if (shown)
        ff_set_error(error, FF_ERROR_NOTHING,
                     "the views leave no %s to show" FF_ADVICE
                     "widen them, or try another --metric",
                     ff_metric_noun(&profile->columns[column].metric));
    g_autofree char *inputs = inputs_of(profile);
    g_prefix_error(error, "%s: ", inputs);
    return NULL;
}

GPtrArray *ff_metrics_asked(const ff_settings *settings)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (ff_bytes rest = ff_bytes_of(settings->metric ? settings->metric : ""); rest.length;) {
        ff_bytes part = ff_bytes_trim(ff_bytes_split(&rest, ','));
        g_autofree char *name = g_strndup(part.data, part.length);
        if (name[0] && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    if (names->len == 0)
        g_ptr_array_add(names, NULL);
    return names;
}

bool ff_check_gate(const ff_settings *settings, GError **error)
{
    if (settings->own_limits && !settings->out_dir)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "only `batch` takes --max-growth GLOB=LIMIT" FF_ADVICE "give a plain limit");
    if (!ff_settings_have_gate(settings) || !settings->normalize)
        return true;
    return FF_FAIL(error, FF_ERROR_USAGE,
                   "--max-growth compares totals, which --normalize makes equal" FF_ADVICE
                   "give only one");
}

static int column_asked(const ff_job *job, ff_profile *profile, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!settings->metric)
        ff_settle_default_metric(profile, &settings->view);
    ff_job_warn(job, profile->notices);
    return ff_choose_metric(profile, settings->metric, &settings->view, error);
}

static ff_profile *load_first(const ff_job *job, ff_loading loading, GError **error)
{
    if (!loading.ordered && ff_holds_snapshots(job, job->inputs[0]))
        return ff_load_chosen_snapshot(job, job->inputs[0], error);
    g_autoptr(ff_input) opened = loading.first ? NULL : ff_job_open(job, job->inputs[0], error);
    if (!loading.first && !opened)
        return NULL;
    ff_import_options options = job->settings->import;
    options.ordered = loading.ordered;
    options.may_compare = loading.may_compare;
    options.own_may_miss = job->inputs[1] || job->settings->view.lenient;
    return import(job->settings, opened ? opened : loading.first, options, error);
}

ff_profile *ff_load_sum_with(const ff_job *job, ff_loading loading, int *column, GError **error)
{
    if (job->inputs[1] && (loading.ordered || job->settings->style.order == FF_ORDER_TIME)) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "--order time shows one recording" FF_ADVICE "name only one");
        return NULL;
    }
    g_autoptr(ff_profile) sum = load_first(job, loading, error);
    if (!sum)
        return NULL;
    for (size_t i = 1; job->inputs[i]; i++) {
        g_autoptr(ff_profile) addend = ff_load_path(job, job->inputs[i], false, error);
        if (!addend || !ff_profile_absorb(sum, addend, error))
            return NULL;
    }
    *column = column_asked(job, sum, error);
    if (*column < 0)
        return NULL;
    return g_steal_pointer(&sum);
}

ff_profile *ff_load_sum(const ff_job *job, int *column, GError **error)
{
    return ff_load_sum_with(job, (ff_loading){0}, column, error);
}

ff_profile *ff_load_shown(const ff_job *job, bool one_metric, int *column, GError **error)
{
    g_autoptr(ff_profile) sum = ff_load_sum(job, column, error);
    if (!sum)
        return NULL;
    ff_view view = ff_settings_view(job->settings);
    view.one_metric = one_metric;
    return ff_apply_views(sum, *column, &view, error);
}
