#include "batch/picture.h"

#include "base/text.h"
#include "kind/diff/study.h"
#include "kind/kinds.h"
#include "profile/summary.h"

#include <math.h>

/* A smaller change would be shown as 0.0%. */
#define LEAST_CHANGE 0.0005

static ff_figure figure_of(const char *text)
{
    ff_figure figure;
    g_strlcpy(figure.text, text, sizeof figure.text);
    return figure;
}

static double amount_of(const ff_column *weights)
{
    return (double)weights->total * ff_cost_of_weight(&weights->metric);
}

static ff_headline headline_of_total(const ff_column *weights)
{
    return (ff_headline){.metric = figure_of(ff_metric_noun(&weights->metric)),
                         .after = ff_show_weight(&weights->metric, weights->total),
                         .after_amount = amount_of(weights)};
}

static ff_headline headline_of_ruling(const ff_ruling *ruling)
{
    const ff_comparison *comparison = &ruling->comparison;
    const ff_column *before = ff_before(comparison);
    const ff_column *after = ff_after(comparison);
    ff_headline line = headline_of_total(after);
    line.before = ff_show_weight(&before->metric, before->total);
    line.before_amount = amount_of(before);
    line.over_limit = ruling->verdict == FF_GATE_FAIL;

    const ff_findings *findings = &comparison->findings;
    double largest = findings->count ? ff_share(findings->items[0].cost, before->total) : 0;
    ff_net_change net = ff_net_change_of(comparison);
    line.is_of_repeats = comparison->repeats && !comparison->repeats->exact;
    line.changed = line.over_limit || (net.changed && fabs(net.growth) >= LEAST_CHANGE) ||
                   (!line.is_of_repeats && fabs(largest) >= LEAST_CHANGE);
    if (comparison->normalize) {
        /* The totals are made equal, so the largest change of share stands for the whole. */
        line.growth = largest;
        line.change = ff_show_points(line.growth);
    } else {
        line.growth = fabs(net.growth) < LEAST_CHANGE ? 0 : net.growth;
        line.change = before->total ? ff_show_growth(net.growth) : figure_of("all new");
    }
    return line;
}

static void add_output(const ff_task *task, const char *suffix, const ff_writer *writer,
                       ff_picture *picture)
{
    char *name = g_strconcat(task->item->stem, ".", suffix, writer->extensions[0], NULL);
    g_ptr_array_add(picture->outputs, name);
    bool is_image = strcmp(writer->name, "svg") == 0 || strcmp(writer->name, "png") == 0;
    if (is_image && !picture->thumbnail)
        picture->thumbnail = name;
}

/* The job of one picture. A page's command line names its inputs, so `inputs` must be only those
 * that it shows. The index needs a table and an image of every picture. */
static ff_job job_of_picture(const ff_task *task, GStrv inputs)
{
    ff_job job = *task->job;
    job.inputs = inputs;
    job.forms = FF_FORM_PICTURE | FF_FORM_TABLE;
    for (guint i = 0; i < task->writers->len; i++)
        job.forms |= ((const ff_writer *)task->writers->pdata[i])->form;
    return job;
}

static void take_findings(ff_picture *picture, const ff_result *result)
{
    picture->subject = g_strdup(result->study->subject);
    ff_findings_copy(&picture->findings, &result->study->findings);
    if (result->report)
        picture->findings_json = json_incref(json_object_get(result->report->document, "findings"));
}

/* Writes STEM.SUFFIX in each format asked for, and as SVG if the index could show none of those.
 * The picture is listed only if that succeeds, and then gets the result's table. */
static ff_picture *store_picture(const ff_task *task, ff_result *result, ff_picture_role role,
                                 const char *suffix, GError **error)
{
    if (!ff_present(result, error))
        return NULL;
    g_autoptr(ff_picture) picture = ff_picture_new(role);
    for (guint i = 0; i < task->writers->len; i++)
        add_output(task, suffix, task->writers->pdata[i], picture);
    if (!picture->thumbnail)
        add_output(task, suffix, ff_writer_usual(FF_FORM_PICTURE), picture);
    if (!ff_folder_add(task->folder, result->study->job, result, picture, error))
        return NULL;
    take_findings(picture, result);
    if (result->report && result->report->tables->len)
        picture->table = g_steal_pointer(&result->report);
    g_ptr_array_add(task->item->pictures, picture);
    return g_steal_pointer(&picture);
}

static void record_total(ff_item *item, const ff_column *weights)
{
    const ff_metric *metric = &weights->metric;
    json_t *description = json_object();
    ff_report_describe_metric(description, metric);
    json_object_set_new(item->metrics, metric->name, description);
    json_object_set_new(item->totals, metric->name, ff_json_weight(metric, weights->total));
}

bool ff_draw_profile(const ff_task *task, const ff_profile *profile, int column, GError **error)
{
    ff_job job = job_of_picture(task, task->item->runs);
    ff_view view = ff_settings_view(job.settings);
    g_auto(ff_result) result = {.study = ff_study_profile(&job, profile, column, view, error)};
    if (!result.study)
        return false;
    const ff_profile *shown = result.study->shown;
    ff_notices_copy(task->item->notices, result.study->notices);
    record_total(task->item, &shown->columns[column]);
    g_autofree char *suffix = ff_text_for_file_name(result.study->subject);
    ff_picture *picture = store_picture(task, &result, FF_PICTURE_PROFILE, suffix, error);
    if (!picture)
        return false;
    picture->summary = ff_profile_summary(shown, column);
    picture->headline = headline_of_total(&shown->columns[column]);
    return true;
}

bool ff_draw_ruling(const ff_task *task, const ff_ruling *ruling, GError **error)
{
    ff_job job = job_of_picture(task, task->job->inputs);
    g_auto(ff_result) result = {.study = ff_study_comparison(&job, &ruling->comparison)};
    g_autofree char *metric = ff_text_for_file_name(ruling->metric);
    g_autofree char *suffix = g_strconcat(metric, ".diff", NULL);
    ff_picture *picture = store_picture(task, &result, FF_PICTURE_DIFF, suffix, error);
    if (!picture)
        return false;
    picture->summary = ff_change_summary(&ruling->comparison);
    picture->headline = headline_of_ruling(ruling);
    return true;
}

static bool draw_part(const ff_task *task, ff_result *result, size_t place, GError **error)
{
    const ff_study *study = result->study;
    g_autofree char *suffix = study->part_count > 1
                                  ? g_strdup_printf("%s.%zu", study->subject, place)
                                  : g_strdup(study->subject);
    ff_picture *picture = store_picture(task, result, FF_PICTURE_CHART, suffix, error);
    if (!picture)
        return false;
    /* A table that --limit does not shorten would swamp the index. */
    if (!(study->kind->groups & FF_OPTIONS_ROWS))
        g_clear_pointer(&picture->table, ff_report_free);
    ff_brief brief = study->kind->brief(study);
    picture->summary = brief.sentence;
    picture->headline = (ff_headline){
        .metric = figure_of(brief.measure), .after = brief.figure, .after_amount = brief.amount};
    return true;
}

bool ff_draw_chart(const ff_task *task, const ff_kind *kind, ff_input *input, GError **error)
{
    ff_job job = job_of_picture(task, (char *[]){task->item->runs[0], NULL});
    g_auto(ff_result) result = {.study = kind->study(&job, input, error)};
    if (!result.study)
        return false;
    for (size_t place = 0; place < result.study->part_count; place++)
        if (!draw_part(task, &result, place, error))
            return false;
    ff_notices_copy(task->item->notices, result.study->notices);
    return true;
}
