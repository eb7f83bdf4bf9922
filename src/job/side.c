#include "job/side.h"

#include "base/text.h"
#include "compare/combine.h"
#include "compare/gate.h"
#include "job/iterations.h"
#include "job/load.h"
#include "job/runs.h"
#include "job/snapshot_folder.h"
#include "profile/summary.h"
#include "transform/copier.h"

int ff_own_column(const ff_profile *profile, const char *name, const ff_view *view)
{
    int column = ff_choose_metric(profile, name, view, NULL);
    if (name || column >= 0)
        return column;
    for (int other = 0; other < profile->column_count; other++)
        if (ff_view_has_weight(profile, other, view))
            return other;
    return -1;
}

static bool check_same_extent(const ff_profile *a, const ff_profile *b, GError **error)
{
    bool a_is_scaled = ff_is_per_iteration(&a->columns[a->default_column].metric);
    if (a_is_scaled == ff_is_per_iteration(&b->columns[b->default_column].metric))
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s has the cost of one iteration but %s that of a whole run" FF_ADVICE
                   "keep the output of `go test -bench` as NAME.txt beside each profile",
                   (a_is_scaled ? a : b)->run.input, (a_is_scaled ? b : a)->run.input);
}

bool ff_check_same_default(const ff_settings *settings, const ff_profile *a, const ff_profile *b,
                           GError **error)
{
    if (!check_same_extent(a, b, error))
        return false;
    if (settings->max_growth < 0 || settings->metric)
        return true;
    int first = ff_own_column(a, NULL, &settings->view);
    int second = ff_own_column(b, NULL, &settings->view);
    if (first < 0 || second < 0 || ff_counterpart(b, second, a) == first)
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s measures %s but %s measures %s" FF_ADVICE
                   "record both in the same way, or name a --metric that both have",
                   a->run.input, ff_metric_noun(&a->columns[first].metric), b->run.input,
                   ff_metric_noun(&b->columns[second].metric));
}

ff_profile *ff_shown_run(const ff_settings *settings, const ff_profile *run, GError **error)
{
    ff_view view = ff_settings_view(settings);
    view.lenient = true;
    view.min_percent = 0;
    view.then = NULL;
    g_autoptr(GError) problem = NULL;
    g_autoptr(ff_profile) shown = ff_view_apply(run, run->default_column, &view, &problem);
    if (shown)
        return g_steal_pointer(&shown);
    if (problem->code == FF_ERROR_NOTHING)
        return ff_profile_new_like(run, error);
    ff_fail_with(error, problem);
    return NULL;
}

/* A run of something else would widen the spread until no change showed. */
static bool check_belongs(const ff_side *side, const ff_settings *settings, const ff_profile *run,
                          GError **error)
{
    if (!ff_check_same_default(settings, side->profile, run, error))
        return false;
    bool related;
    if (!ff_profiles_overlap(side->profile, run, &related, error))
        return false;
    if (related)
        return true;
    g_autofree char *inputs = g_strconcat(side->profile->run.input, " and ", run->run.input, NULL);
    return ff_gate_unrelated(settings->max_growth, inputs, side->profile->notices, error);
}

static ff_profile *load_run(ff_side *side, const ff_job *job, const char *path, GError **error)
{
    g_autoptr(ff_profile) run = ff_load_path(job, path, false, error);
    if (!run || !ff_scale_to_one_iteration(run, path, job->settings, &side->benchmarks, error))
        return NULL;
    return g_steal_pointer(&run);
}

static bool add_run(ff_side *side, const ff_job *job, const char *path, GError **error)
{
    g_autoptr(ff_profile) run = load_run(side, job, path, error);
    if (!run)
        return false;
    ff_profile *shown = ff_shown_run(job->settings, run, error);
    if (!shown)
        return false;
    g_ptr_array_add(side->runs, shown);
    if (!side->profile) {
        side->profile = ff_profile_copy(run, error);
        return side->profile != NULL;
    }
    if (!check_belongs(side, job->settings, run, error))
        return false;
    return ff_profile_absorb(side->profile, run, error);
}

bool ff_side_load_runs(ff_side *side, const ff_job *job, const char *name, char *const *paths,
                       GError **error)
{
    *side = (ff_side){.runs = g_ptr_array_new_with_free_func((GDestroyNotify)ff_profile_unref)};
    for (char *const *path = paths; *path; path++)
        if (!add_run(side, job, *path, error))
            return false;
    g_free(side->profile->run.input);
    g_autofree char *ending = ff_job_input_name(job, name);
    side->profile->run.input = ff_text_line(ending);
    if (side->runs->len > 1)
        ff_notices_add(side->profile->notices, FF_NOTICE_CAPTION, FF_MEANS_CAPTION);
    return ff_profile_divide(side->profile, (int)side->runs->len, error);
}

bool ff_side_load(ff_side *side, const ff_job *job, const char *path, GError **error)
{
    *side = (ff_side){0};
    if (!ff_is_folder_of_runs(job, path) || ff_is_run_of_snapshots(job, path)) {
        side->profile = load_run(side, job, path, error);
        return side->profile != NULL;
    }
    g_auto(GStrv) paths = ff_list_runs(job, path, error);
    return paths && ff_side_load_runs(side, job, path, paths, error);
}

size_t ff_side_run_count(const ff_side *side)
{
    return side->runs ? side->runs->len : 1;
}

bool ff_side_enter(const ff_side *side, int column, const ff_settings *settings,
                   ff_cost_matrix *matrix, GError **error)
{
    if (!side->runs) {
        g_autoptr(ff_profile) shown = ff_shown_run(settings, side->profile, error);
        return shown && ff_cost_matrix_add(matrix, shown, column, error);
    }
    for (guint i = 0; i < side->runs->len; i++) {
        const ff_profile *shown = side->runs->pdata[i];
        int own = ff_counterpart(side->profile, column, shown);
        if (own < 0)
            return FF_FAIL(
                error, FF_ERROR_INPUT, "%s has no %s" FF_ADVICE "record all runs in the same way",
                shown->run.input, ff_metric_noun(&side->profile->columns[column].metric));
        if (!ff_cost_matrix_add(matrix, shown, own, error))
            return false;
    }
    return true;
}

void ff_side_clear(ff_side *side)
{
    g_clear_pointer(&side->profile, ff_profile_unref);
    g_clear_pointer(&side->benchmarks, ff_benchmarks_free);
    g_clear_pointer(&side->runs, g_ptr_array_unref);
}
