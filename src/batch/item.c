#include "batch/item.h"

#include "base/text.h"
#include "batch/find.h"
#include "compare/combine.h"
#include "job/load.h"
#include "job/present.h"
#include "job/timeline.h"
#include "profile/summary.h"
#include "report/diff.h"
#include "report/top.h"

#define DEFAULT_ROWS 5

typedef struct {
    ff_job *job;
    const ff_settings *settings;
    const ff_batch_client *client;
    ff_item *item;
    ff_view view;
    int rows;
} worker;

static bool is_gated(const worker *w)
{
    return w->settings->max_growth >= 0;
}

static void note_skip(const worker *w, const GError *problem)
{
    g_autofree char *text = ff_error_text(problem);
    ff_notices_add(w->item->notices, FF_NOTICE_WARNING, "%s", text);
}

/* The views' advice is dropped, since a suggestion could name what one of them removed. */
static ff_profile *apply_views(const worker *w, const ff_profile *profile, int column,
                               GError **error)
{
    g_autoptr(GError) problem = NULL;
    ff_profile *shown = ff_apply_views(profile, column, &w->view, &problem);
    if (shown)
        return shown;
    if (problem->code == FF_ERROR_NOTHING)
        ff_set_error(error, FF_ERROR_NOTHING, "%s", problem->message);
    else
        ff_fail_with(error, problem);
    return NULL;
}

static void add_output(const worker *w, const char *suffix, const ff_writer *writer,
                       ff_sheet *sheet)
{
    char *name = g_strconcat(w->item->name, ".", suffix, writer->extensions[0], NULL);
    g_ptr_array_add(sheet->outputs, name);
    if (!sheet->thumbnail && (strcmp(writer->name, "svg") == 0 || strcmp(writer->name, "png") == 0))
        sheet->thumbnail = g_strdup(name);
}

/* NAME.SUFFIX in each of the formats among `forms`, and as SVG if the index could show none.
 * Returns the forms that those need. */
static unsigned plan_sheet(const worker *w, const char *suffix, unsigned forms, ff_sheet *sheet)
{
    unsigned needed = FF_FORM_PICTURE;
    for (guint i = 0; i < w->client->writers->len; i++) {
        const ff_writer *writer = w->client->writers->pdata[i];
        if (!(writer->form & forms))
            continue;
        add_output(w, suffix, writer, sheet);
        needed |= writer->form;
    }
    if (!sheet->thumbnail)
        add_output(w, suffix, ff_writer_usual(FF_FORM_PICTURE), sheet);
    return needed;
}

/* The page's command line names only the inputs that it shows. */
static bool present(const worker *w, const ff_profile *shown, int column, ff_result *result,
                    GError **error)
{
    char *own[] = {w->item->path, NULL};
    char *both[] = {w->item->baseline_path, w->item->path, NULL};
    GStrv inputs = w->job->inputs;
    w->job->inputs = shown->pair_offset ? both : own;
    bool made = ff_present(w->job, shown, column, result, error);
    w->job->inputs = inputs;
    return made;
}

/* A sheet that was not written must not be listed. */
static bool settle_sheet(const worker *w, bool written)
{
    if (!written)
        g_ptr_array_remove_index(w->item->sheets, w->item->sheets->len - 1);
    return written;
}

static bool draw_sheet(const worker *w, const ff_profile *shown, int column, const char *metric,
                       GError **error)
{
    ff_sheet *sheet = ff_item_add_sheet(w->item);
    ff_comparison comparison = {shown, column, w->settings->normalize};
    sheet->is_diff = shown->pair_offset != 0;
    sheet->summary =
        sheet->is_diff ? ff_change_summary(&comparison) : ff_profile_summary(shown, column);
    sheet->failed_gate = sheet->is_diff && is_gated(w) &&
                         ff_gate_verdict(&comparison, w->settings->max_growth) == FF_GATE_FAIL;
    sheet->table = sheet->is_diff
                       ? ff_report_diff(&comparison, w->rows, error)
                       : ff_report_top(shown, column, (ff_top_options){.limit = w->rows}, error);

    g_autofree char *part = ff_text_for_file_name(metric);
    g_autofree char *suffix = g_strconcat(part, sheet->is_diff ? ".diff" : "", NULL);
    w->job->forms = plan_sheet(w, suffix, FF_FORM_PICTURE | FF_FORM_HTML, sheet);
    g_auto(ff_result) result = {0};
    return settle_sheet(w, sheet->table && present(w, shown, column, &result, error) &&
                               w->client->store(w->job, &result, sheet, error));
}

static bool draw_timeline(const worker *w, ff_input *input, GError **error)
{
    g_auto(ff_result) result = {0};
    result.scene = ff_timeline_default_picture(w->job, input, w->item->notices, error);
    if (!result.scene)
        return false;
    ff_sheet *sheet = ff_item_add_sheet(w->item);
    sheet->summary = g_strdup("timeline; the log has no cost-centre samples");
    plan_sheet(w, "timeline", FF_FORM_PICTURE, sheet);
    return settle_sheet(w, w->client->store(w->job, &result, sheet, error));
}

/* In the unit of the input's own total, which that of a comparison may be finer than. */
static json_t *baseline_total(const ff_comparison *c, const ff_metric *own)
{
    const ff_column *before = ff_before(c);
    int64_t finer =
        own->unit_ns && before->metric.unit_ns ? own->unit_ns / before->metric.unit_ns : 1;
    if (before->total % finer == 0)
        return ff_json_weight(&before->metric, before->total / finer);
    return json_real((double)before->total / (double)finer /
                     (double)ff_power_of_ten(before->metric.decimals));
}

static bool compare_metric(const worker *w, const ff_profile *pair, const ff_metric *metric,
                           GError **error)
{
    ff_item *item = w->item;
    int column = ff_profile_find_metric(pair, metric->name);
    if (column < 0)
        return FF_FAIL(error, is_gated(w) ? FF_ERROR_INPUT : FF_ERROR_NOTHING,
                       "%s: the baseline has no metric '%s' to compare with", item->baseline_path,
                       metric->name);
    g_autoptr(ff_profile) shown = apply_views(w, pair, column, error);
    if (!shown)
        return false;
    ff_comparison comparison = {shown, column, false};
    item->baseline_totals = item->baseline_totals ? item->baseline_totals : json_object();
    json_object_set_new(item->baseline_totals, metric->name, baseline_total(&comparison, metric));
    if (is_gated(w)) {
        ff_gate_record(&item->gate, &comparison, w->settings->max_growth);
        g_ptr_array_add(item->verdicts, ff_gate_line(&comparison, w->settings->max_growth));
    }
    return draw_sheet(w, shown, column, metric->name, error);
}

static bool show_metric(const worker *w, const ff_profile *profile, const ff_profile *pair,
                        const char *name, GError **error)
{
    int column = ff_choose_metric(profile, name, &w->view, error);
    g_autoptr(ff_profile) shown = column < 0 ? NULL : apply_views(w, profile, column, error);
    if (!shown)
        return false;
    const ff_column *weights = &shown->columns[column];
    if (json_object_get(w->item->totals, weights->metric.name))
        return true;
    ff_notices_copy(w->item->notices, shown->notices);
    json_t *description = json_object();
    ff_report_describe_metric(description, &weights->metric);
    json_object_set_new(w->item->metrics, weights->metric.name, description);
    json_object_set_new(w->item->totals, weights->metric.name,
                        ff_json_weight(&weights->metric, weights->total));
    return draw_sheet(w, shown, column, weights->metric.name, error) &&
           (!pair || compare_metric(w, pair, &weights->metric, error));
}

/* What one file merely lacks is a note; the other metrics go on. */
static bool show_metrics(const worker *w, const ff_profile *profile, const ff_profile *pair,
                         GError **error)
{
    g_autoptr(GPtrArray) names = ff_metrics_asked(w->settings);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GError) problem = NULL;
        if (show_metric(w, profile, pair, names->pdata[i], &problem))
            continue;
        if (problem->code != FF_ERROR_NOTHING) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
        note_skip(w, problem);
    }
    return true;
}

static ff_profile *load_pair(const worker *w, const ff_profile *profile, GError **error)
{
    g_autoptr(ff_profile) before = ff_load_path(w->job, w->item->baseline_path, false, error);
    ff_profile *pair =
        before ? ff_profile_pair(before, profile, w->settings->normalize, error) : NULL;
    if (pair)
        ff_notices_copy(w->item->notices, pair->notices);
    else
        g_prefix_error(error, "cannot compare with the baseline: ");
    return pair;
}

/* A bad baseline fails the item, but only after its own pictures are drawn. */
static bool process_profile(const worker *w, ff_profile *profile, GError **error)
{
    if (!w->settings->metric)
        ff_settle_default_metric(profile, &w->view);
    ff_notices_copy(w->item->notices, profile->notices);
    g_autoptr(GError) unpaired = NULL;
    g_autoptr(ff_profile) pair = w->item->baseline_path ? load_pair(w, profile, &unpaired) : NULL;
    return show_metrics(w, profile, pair, error) && (!unpaired || ff_fail_with(error, unpaired));
}

/* Under a gate, an input that has stopped being comparable must not slip through. */
static bool check_compared(const worker *w, GError **error)
{
    if (!is_gated(w) || !w->item->baseline_path || w->item->gate)
        return true;
    g_autoptr(ff_profile) before = ff_load_path(w->job, w->item->baseline_path, false, NULL);
    g_autoptr(GPtrArray) names = ff_metrics_asked(w->settings);
    for (guint i = 0; before && i < names->len; i++) {
        int column = ff_choose_metric(before, names->pdata[i], &w->view, NULL);
        g_autoptr(ff_profile) shown =
            column < 0 ? NULL : ff_apply_views(before, column, &w->view, NULL);
        if (shown)
            return FF_FAIL(error, FF_ERROR_INPUT,
                           "%s: it has no %s to compare with the baseline's" FF_ADVICE
                           "record it in the same way, or renew the baseline",
                           w->item->path, before->columns[column].metric.name);
    }
    return true;
}

static bool process(const worker *w, GError **error)
{
    ff_item *item = w->item;
    if (g_file_test(item->path, G_FILE_TEST_IS_DIR))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: cannot list the folder" FF_ADVICE "check its permissions", item->path);
    g_autoptr(ff_input) input = ff_input_open(item->path, NULL, error);
    if (!input)
        return false;
    /* An empty file is what a killed program leaves, and that is a failure worth hearing of. */
    bool empty = ff_input_peek(input, 1).length == 0;
    g_autoptr(GError) problem = NULL;
    g_autoptr(ff_profile) profile = ff_load_input(w->settings, input, false, &problem);
    if (profile)
        return process_profile(w, profile, error);
    if (problem->code == FF_ERROR_NO_SAMPLES)
        return draw_timeline(w, input, error);
    if (problem->code == FF_ERROR_NOT_PROFILE && item->found && ff_may_be_other_json(item->path) &&
        !empty) {
        note_skip(w, problem);
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

void ff_batch_process(ff_job *job, const ff_batch_client *client, ff_item *item)
{
    const ff_settings *settings = job->settings;
    worker w = {job,
                settings,
                client,
                item,
                ff_settings_view(settings),
                settings->limit < 0 ? DEFAULT_ROWS : settings->limit};

    g_autoptr(GError) error = NULL;
    if (!process(&w, &error) || !check_compared(&w, &error)) {
        item->status = FF_ITEM_ERROR;
        item->error = ff_error_text(error);
    } else if (item->sheets->len == 0) {
        item->status = FF_ITEM_SKIPPED;
        item->error =
            g_strdup(((const ff_notice *)item->notices->pdata[item->notices->len - 1])->text);
    }
}
