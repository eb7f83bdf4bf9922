#include "batch/task.h"

#include "import/files.h"
#include "job/iterations.h"
#include "job/load.h"
#include "job/snapshot_folder.h"
#include "kind/diff/study.h"
#include "kind/kinds.h"

typedef struct {
    ff_side side;      /* with no profile if it is absent or could not be read */
    GError *failure;   /* why it could not be read */
    unsigned contents; /* of the first run */
    ff_input *input;   /* the first run's file, for a chart to read again; or NULL */
} reading;

typedef struct {
    reading before, after;
} readings;

static void reading_clear(reading *r)
{
    ff_side_clear(&r->side);
    g_clear_error(&r->failure);
    g_clear_pointer(&r->input, ff_input_free);
}

static void readings_clear(readings *sides)
{
    reading_clear(&sides->before);
    reading_clear(&sides->after);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(readings, readings_clear)

static void read_side(reading *r, const ff_job *job, const char *name, GStrv runs)
{
    if (ff_holds_snapshots(job, runs[0])) {
        r->contents = FF_HOLDS_CENSUSES;
        r->side.profile = ff_load_chosen_snapshot(job, runs[0], &r->failure);
        return;
    }
    if (g_file_test(runs[0], G_FILE_TEST_IS_DIR)) {
        ff_set_error(&r->failure, FF_ERROR_INPUT,
                     "%s: cannot list the folder" FF_ADVICE "check its permissions", name);
        return;
    }
    r->input = ff_job_open(job, runs[0], &r->failure);
    if (!r->input ||
        !ff_contents_of(r->input, &job->settings->import, FF_HOLDS_ANY, &r->contents, &r->failure))
        return;
    /* A chart takes a second pass. */
    if ((r->contents & FF_HOLDS_CENSUSES) && !ff_input_rewind(r->input, &r->failure)) {
        g_prefix_error(&r->failure, "%s: ", name);
        return;
    }
    if (!job->settings->repeats) {
        r->side.profile = ff_load_input(job->settings, r->input, false, &r->failure);
    } else if (!ff_side_load_runs(&r->side, job, name, runs, &r->failure)) {
        ff_side_clear(&r->side);
    }
}

/* Repeats come as iterations already. */
static void scale_benchmarks(reading *r, const ff_job *job, const char *path)
{
    ff_side *side = &r->side;
    if (!side->profile || side->runs)
        return;
    if (!ff_scale_to_one_iteration(side->profile, path, job->settings, &side->benchmarks,
                                   &r->failure))
        ff_side_clear(side);
}

static readings read_sides(const ff_job *job, const ff_item *item)
{
    readings sides = {0};
    read_side(&sides.after, job, item->path, item->runs);
    if (!item->baseline_path)
        return sides;
    read_side(&sides.before, job, item->baseline_path, item->baseline_runs);
    scale_benchmarks(&sides.after, job, item->runs[0]);
    scale_benchmarks(&sides.before, job, item->baseline_runs[0]);
    return sides;
}

static bool is_log_without_stacks(const reading *r)
{
    return (r->contents & FF_HOLDS_SPANS) &&
           g_error_matches(r->failure, FF_ERROR, FF_ERROR_NO_SAMPLES);
}

static bool draw_metric(const ff_task *task, const ff_profile *profile, const char *name,
                        GError **error)
{
    ff_view view = ff_settings_view(task->job->settings);
    g_autoptr(GError) absent = NULL;
    int column = ff_choose_metric(profile, name, &view, &absent);
    if (column < 0) {
        ff_item_note(task->item, absent);
        return true;
    }
    /* Two names may stand for one metric. */
    if (json_object_get(task->item->totals, profile->columns[column].metric.name))
        return true;
    return ff_draw_profile(task, profile, column, error);
}

/* In the unit of the input's own total, which that of a comparison may be finer than. */
static json_t *baseline_total(const ff_ruling *ruling, const ff_profile *profile)
{
    const ff_column *before = ff_before(&ruling->comparison);
    int column = ff_profile_find_metric(profile, ruling->metric);
    int64_t own_ns = column < 0 ? 0 : profile->columns[column].metric.unit_ns;
    int64_t finer = 1;
    if (own_ns && before->metric.unit_ns)
        finer = MAX(1, own_ns / before->metric.unit_ns);
    if (before->total % finer == 0)
        return ff_json_weight(&before->metric, before->total / finer);
    double scale = (double)finer * (double)ff_power_of_ten(before->metric.decimals);
    return json_real((double)before->total / scale);
}

static bool draw_change(const ff_task *task, const ff_profile *profile, const ff_ruling *ruling,
                        GError **error)
{
    ff_item *item = task->item;
    if (!item->baseline_totals)
        item->baseline_totals = json_object();
    if (json_object_get(item->baseline_totals, ruling->metric))
        return true;
    json_object_set_new(item->baseline_totals, ruling->metric, baseline_total(ruling, profile));
    if (ruling->line)
        g_ptr_array_add(item->verdicts, g_strdup(ruling->line));
    return ff_draw_ruling(task, ruling, error);
}

static bool is_ruling_on(const ff_ruling *ruling, const char *name)
{
    const ff_comparison *comparison = &ruling->comparison;
    if (!name || strcmp(ruling->metric, name) == 0)
        return true;
    return comparison->pair && ff_profile_find_metric(comparison->pair, name) == comparison->column;
}

/* There is one for every name that was asked for. */
static const ff_ruling *ruling_on(const ff_gate *gate, const char *name)
{
    guint i = 0;
    while (i + 1 < gate->rulings->len && !is_ruling_on(gate->rulings->pdata[i], name))
        i++;
    return gate->rulings->pdata[i];
}

static bool follow_ruling(const ff_task *task, const ff_profile *profile, const ff_ruling *ruling,
                          ff_outcome *outcome, GError **error)
{
    bool is_gated = task->job->settings->max_growth >= 0;
    if (ruling->verdict == FF_GATE_ABSENT)
        return true;
    if (ruling->verdict == FF_GATE_ERROR) {
        if (is_gated || ruling->error->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, ruling->error);
        ff_item_note(task->item, ruling->error);
        return true;
    }
    if (!draw_change(task, profile, ruling, error))
        return false;
    if (is_gated)
        *outcome = ruling->verdict == FF_GATE_FAIL ? FF_OUTCOME_FAILED : FF_OUTCOME_PASSED;
    return true;
}

/* Its advice is dropped, since a suggestion could name what a view removed. */
static void note_nothing_shown(ff_item *item, const GError *problem)
{
    ff_notices_add(item->notices, FF_NOTICE_WARNING, "%s", problem->message);
}

static bool show_metric(const ff_task *task, const ff_profile *profile, const ff_gate *gate,
                        const char *name, ff_outcome *outcome, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (!draw_metric(task, profile, name, &problem)) {
        if (problem->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, problem);
        note_nothing_shown(task->item, problem);
    }
    if (!gate)
        return true;
    return follow_ruling(task, profile, ruling_on(gate, name), outcome, error);
}

/* `gate` is NULL if there is nothing to compare with. What the profile merely lacks is a note, and
 * what goes wrong with one metric is recorded for that; the others go on. */
static void show_metrics(const ff_task *task, const ff_profile *profile, const ff_gate *gate)
{
    GArray *outcomes = task->item->outcomes;
    g_autoptr(GPtrArray) names = ff_metrics_asked(task->job->settings);
    for (guint i = 0; i < names->len; i++) {
        guint place = task->item->has_stand_in ? outcomes->len - 1 : i;
        ff_outcome *outcome = &g_array_index(outcomes, ff_outcome, place);
        g_autoptr(GError) error = NULL;
        if (show_metric(task, profile, gate, names->pdata[i], outcome, &error))
            continue;
        *outcome = FF_OUTCOME_ERROR;
        ff_item_fail(task->item, error);
    }
}

static bool compare(const ff_task *task, const readings *sides, ff_gate *gate, GError **error)
{
    bool compared = false;
    if (sides->before.failure)
        ff_fail_with(error, sides->before.failure);
    else
        compared =
            ff_compare_sides(task->job, &sides->before.side, &sides->after.side, gate, error);
    if (!compared) {
        g_prefix_error(error, "cannot compare with the baseline: ");
        return false;
    }
    ff_notices_copy(task->item->notices, gate->notices);
    task->item->rests_on_one_run = gate->rests_on_one_run;
    task->item->gate = json_incref(gate->json);
    return true;
}

/* A bad baseline is an error, but only after the input's own pictures are drawn. */
static bool show_profile(const ff_task *task, const readings *sides, GError **error)
{
    const ff_settings *settings = task->job->settings;
    ff_item *item = task->item;
    ff_profile *profile = sides->after.side.profile;
    if (!settings->metric)
        ff_settle_default_metric(profile, &settings->view);
    ff_notices_copy(item->notices, profile->notices);

    g_auto(ff_gate) gate = {0};
    g_autoptr(GError) unpaired = NULL;
    bool compared = item->baseline_path && compare(task, sides, &gate, &unpaired);
    show_metrics(task, profile, compared ? &gate : NULL);
    if (unpaired)
        return ff_fail_with(error, unpaired);
    if (item->ambiguity)
        return ff_fail_with(error, item->ambiguity);
    return true;
}

/* Under a gate, a log that has stopped having samples must not slip through. */
static bool check_nothing_lost(const ff_task *task, const reading *before, GError **error)
{
    const ff_item *item = task->item;
    if (item->limit < 0)
        return true;
    if (item->ambiguity)
        return ff_fail_with(error, item->ambiguity);
    if (!item->baseline_path || is_log_without_stacks(before))
        return true;
    const ff_profile *profile = before->side.profile;
    if (!profile)
        return ff_fail_with(error, before->failure);
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s: it has no %s to compare with the baseline's" FF_ADVICE
                   "record it in the same way, or renew the baseline",
                   item->path, profile->columns[profile->default_column].metric.name);
}

/* Other JSON can start like a profile, and turn out to be none. */
static bool is_other_file(const reading *r, const char *path)
{
    return g_error_matches(r->failure, FF_ERROR, FF_ERROR_NOT_PROFILE) &&
           !ff_is_named_as_profile(path);
}

static bool show_stacks(const ff_task *task, const readings *sides, GError **error)
{
    ff_item *item = task->item;
    if (sides->after.side.profile)
        return show_profile(task, sides, error);
    if (is_log_without_stacks(&sides->after))
        return check_nothing_lost(task, &sides->before, error);
    bool was_none = !item->baseline_path || is_other_file(&sides->before, item->baseline_runs[0]);
    if (!item->found || item->ambiguity || !was_none ||
        !is_other_file(&sides->after, item->runs[0]))
        return ff_fail_with(error, sides->after.failure);
    ff_item_note(item, sides->after.failure);
    return true;
}

static void set_outcomes(ff_item *item, ff_outcome outcome)
{
    for (guint i = 0; i < item->outcomes->len; i++)
        g_array_index(item->outcomes, ff_outcome, i) = outcome;
}

static void fail_whole(ff_item *item, const GError *error)
{
    set_outcomes(item, FF_OUTCOME_ERROR);
    ff_item_fail(item, error);
}

static void show_chart(const ff_task *task, const ff_kind *kind, ff_input *input)
{
    g_autoptr(GError) error = NULL;
    if ((!input || ff_input_rewind(input, &error)) && ff_draw_chart(task, kind, input, &error))
        return;
    if (error->code == FF_ERROR_NOTHING)
        note_nothing_shown(task->item, error);
    else
        fail_whole(task->item, error);
}

static void show_sides(const ff_task *task, const readings *sides)
{
    g_autoptr(GError) error = NULL;
    if (!show_stacks(task, sides, &error))
        fail_whole(task->item, error);
    const reading *after = &sides->after;
    if (!after->side.profile && !is_log_without_stacks(after))
        return;
    for (const ff_kind *const *kind = ff_kinds; *kind; kind++)
        if ((*kind)->brief && ff_kind_suits(*kind, after->contents))
            show_chart(task, *kind, after->input);
}

static void conclude(ff_item *item, const ff_settings *settings)
{
    if (item->status == FF_ITEM_ERROR)
        return;
    if (item->pictures->len == 0) {
        const ff_notice *last = item->notices->pdata[item->notices->len - 1];
        item->status = FF_ITEM_SKIPPED;
        item->error = g_strdup(last->text);
    } else if (settings->baseline && !item->baseline_path && !item->ambiguity) {
        set_outcomes(item, FF_OUTCOME_NEW);
    }
}

static bool has_metric_asked(const ff_settings *settings, const ff_profile *profile)
{
    g_autoptr(GPtrArray) names = ff_metrics_asked(settings);
    for (guint i = 0; profile && i < names->len; i++)
        if (ff_choose_metric(profile, names->pdata[i], &settings->view, NULL) >= 0)
            return true;
    return false;
}

/* A profile with none of the metrics asked for would go ungated, so its usual one stands in. */
static bool needs_stand_in(const ff_settings *settings, const readings *sides)
{
    return settings->max_growth >= 0 && settings->metric && sides->after.side.profile &&
           !has_metric_asked(settings, sides->after.side.profile) &&
           !has_metric_asked(settings, sides->before.side.profile);
}

static void run_with_stand_in(ff_task task)
{
    ff_settings settings = *task.job->settings; /* borrows */
    settings.metric = NULL;
    ff_job job = *task.job;
    job.settings = &settings;
    task.job = &job;
    task.item->has_stand_in = true;
    ff_notices_add(task.item->notices, FF_NOTICE_WARNING,
                   "%s has none of the metrics asked for, so it is gated on its usual one",
                   task.item->path);
    g_auto(readings) sides = read_sides(&job, task.item);
    show_sides(&task, &sides);
}

void ff_task_run(const ff_task *task)
{
    g_auto(readings) sides = read_sides(task->job, task->item);
    if (needs_stand_in(task->job->settings, &sides))
        run_with_stand_in(*task);
    else
        show_sides(task, &sides);
    conclude(task->item, task->job->settings);
}
