#include "batch/item.h"

#include "batch/metrics.h"
#include "batch/sides.h"
#include "job/load.h"
#include "kind/diff/study.h"

static bool compare(const ff_desk *desk, const ff_sides *sides, ff_gate *gate, GError **error)
{
    bool compared = false;
    if (sides->before.failure)
        ff_fail_with(error, sides->before.failure);
    else
        compared =
            ff_compare_sides(desk->job, &sides->before.side, &sides->after.side, gate, error);
    if (!compared) {
        g_prefix_error(error, "cannot compare with the baseline: ");
        return false;
    }
    ff_notices_copy(desk->item->notices, gate->notices);
    desk->item->rests_on_one_run = gate->rests_on_one_run;
    desk->item->gate = json_incref(gate->json);
    return true;
}

/* A bad baseline is an error, but only after the input's own pictures are drawn. */
static bool show_profile(const ff_desk *desk, const ff_sides *sides, GError **error)
{
    const ff_settings *settings = desk->job->settings;
    ff_item *item = desk->item;
    ff_profile *profile = sides->after.side.profile;
    if (!settings->metric)
        ff_settle_default_metric(profile, &settings->view);
    ff_notices_copy(item->notices, profile->notices);

    g_auto(ff_gate) gate = {0};
    g_autoptr(GError) unpaired = NULL;
    bool compared = item->baseline_path && compare(desk, sides, &gate, &unpaired);
    ff_show_metrics(desk, profile, compared ? &gate : NULL);
    if (unpaired)
        return ff_fail_with(error, unpaired);
    if (item->ambiguity)
        return ff_fail_with(error, item->ambiguity);
    return true;
}

/* Under a gate, a log that has stopped having samples must not slip through. */
static bool check_nothing_lost(const ff_desk *desk, const ff_sides *sides, GError **error)
{
    if (desk->job->settings->max_growth < 0)
        return true;
    if (desk->item->ambiguity)
        return ff_fail_with(error, desk->item->ambiguity);
    const ff_metric *lost = ff_metric_asked_of(desk->job, &sides->before);
    if (!lost)
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s: it has no %s to compare with the baseline's" FF_ADVICE
                   "record it in the same way, or renew the baseline",
                   desk->item->path, lost->name);
}

static bool show_stacks(const ff_desk *desk, const ff_sides *sides, GError **error)
{
    if (sides->after.side.profile)
        return show_profile(desk, sides, error);
    if (ff_is_unsampled_log(&sides->after))
        return check_nothing_lost(desk, sides, error);
    return ff_fail_with(error, sides->after.failure);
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

/* What went wrong with an optional input is only a note. */
static void forgive(ff_item *item)
{
    if (!item->error)
        return;
    ff_notices_add(item->notices, FF_NOTICE_WARNING, "%s", item->error);
    g_clear_pointer(&item->error, g_free);
    item->status = FF_ITEM_OK;
    set_outcomes(item, FF_OUTCOME_UNGATED);
}

/* Release 1.0 drew no heap beside a log's other pictures, so the lack of one fails nothing. */
static void show_heap(const ff_desk *desk, const ff_reading *reading)
{
    bool was_read = reading->is_heap && reading->side.profile;
    if (!was_read && !ff_is_log(reading))
        return;
    g_autoptr(GError) error = NULL;
    if (ff_sheet_of_heap(desk, reading->input, &error) || error->code == FF_ERROR_NO_SAMPLES)
        return;
    if (error->code == FF_ERROR_NOTHING) /* whose advice could name what a view removed */
        ff_notices_add(desk->item->notices, FF_NOTICE_WARNING, "%s", error->message);
    else if (reading->is_heap || error->code == FF_ERROR_OUTPUT)
        fail_whole(desk->item, error);
    else
        ff_item_note(desk->item, error);
}

static void show_sides(const ff_desk *desk, const ff_sides *sides)
{
    g_autoptr(GError) error = NULL;
    if (!show_stacks(desk, sides, &error))
        fail_whole(desk->item, error);
    show_heap(desk, &sides->after);
    if (sides->is_optional)
        forgive(desk->item);

    g_clear_error(&error);
    if (ff_is_unsampled_log(&sides->after) &&
        !ff_sheet_of_timeline(desk, sides->after.input, &error))
        fail_whole(desk->item, error);
}

static void conclude(ff_item *item, const ff_settings *settings)
{
    if (item->status == FF_ITEM_ERROR)
        return;
    if (item->sheets->len == 0) {
        const ff_notice *last = item->notices->pdata[item->notices->len - 1];
        item->status = FF_ITEM_SKIPPED;
        item->error = g_strdup(last->text);
    } else if (settings->baseline && !item->baseline_path && !item->ambiguity) {
        set_outcomes(item, FF_OUTCOME_NEW);
    }
}

void ff_batch_process(ff_job *job, const ff_batch_client *client, ff_item *item)
{
    const ff_settings *asked = job->settings;
    ff_settings settings = *asked; /* borrows */
    job->settings = &settings;
    if (item->found)
        settings.import.run_programs = false;

    g_auto(ff_sides) sides = ff_read_sides(job, item);
    if (sides.is_optional) {
        settings.max_growth = -1;
        settings.metric = NULL;
    }
    show_sides(&(ff_desk){job, client, item}, &sides);
    conclude(item, asked);
    job->settings = asked;
}
