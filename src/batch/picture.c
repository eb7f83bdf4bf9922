#include "base/text.h"
#include "batch/task.h"
#include "compare/wording.h"
#include "kind/diff/study.h"
#include "kind/flame/present.h"
#include "kind/heap/study.h"
#include "kind/timeline/study.h"
#include "profile/short_name.h"
#include "profile/summary.h"
#include "report/top.h"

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

/* A table's first field is the one that it is sorted by. `row` may be NULL. */
static void name_function(ff_headline *line, const ff_table *table, const json_t *row)
{
    if (!row)
        return;
    g_autofree char *figure = ff_field_text(&g_array_index(table->fields, ff_field, 0), row);
    line->function = ff_title_name(json_string_value(json_object_get(row, "full_name")));
    line->function_figure = figure_of(figure);
}

static ff_headline headline_of_profile(const ff_column *weights, const ff_report *top)
{
    const ff_table *table = top->tables->pdata[0];
    ff_headline line = headline_of_total(weights);
    name_function(&line, table, json_array_get(table->rows, 0));
    return line;
}

static double self_change_of(const json_t *row)
{
    return json_number_value(json_object_get(json_object_get(row, "change"), "self"));
}

static const char *mark_of(const json_t *row)
{
    return json_string_value(json_object_get(row, "mark"));
}

/* The first row whose function changed by more than noise, or NULL. */
static const json_t *largest_change(const ff_table *table)
{
    for (size_t i = 0; i < json_array_size(table->rows); i++) {
        const json_t *row = json_array_get(table->rows, i);
        if (self_change_of(row) != 0 && g_strcmp0(mark_of(row), "noise") != 0)
            return row;
    }
    return NULL;
}

/* A function that was sampled once may be new or gone by chance. */
static bool is_sure(const json_t *row, const ff_metric *metric)
{
    return row && (!mark_of(row) || metric->sample_weight == 0);
}

static void name_leading_effect(ff_headline *line, const ff_repeats *repeats,
                                const ff_metric *metric)
{
    const ff_effect *effect = ff_leading_effect(repeats);
    if (!effect)
        return;
    g_autofree char *words = ff_effect_words(repeats, effect, metric);
    line->function = ff_title_name(effect->name);
    line->function_figure = figure_of(words);
}

static ff_headline headline_of_ruling(const ff_ruling *ruling, const ff_report *changes)
{
    const ff_comparison *comparison = &ruling->comparison;
    const ff_column *before = ff_before(comparison);
    const ff_column *after = ff_after(comparison);
    ff_headline line = headline_of_total(after);
    line.before = ff_show_weight(&before->metric, before->total);
    line.before_amount = amount_of(before);
    line.over_limit = ruling->verdict == FF_GATE_FAIL;

    const ff_table *table = changes->tables->pdata[0];
    const json_t *row = largest_change(table);
    ff_net_change finding = ff_net_change_of(comparison);
    line.changed = finding.changed || line.over_limit;
    line.is_of_repeats = comparison->repeats && !comparison->repeats->exact;
    if (line.is_of_repeats) {
        name_leading_effect(&line, comparison->repeats, &after->metric);
    } else if (line.changed || is_sure(row, &after->metric)) {
        line.changed = true;
        name_function(&line, table, row);
    }
    if (comparison->normalize) {
        /* The totals are made equal, so the largest change of share stands for the whole. */
        line.growth = self_change_of(row);
        line.change = ff_show_points(line.growth);
    } else {
        line.growth = finding.growth;
        line.change = before->total ? ff_show_growth(line.growth) : figure_of("all new");
    }
    return line;
}

static ff_headline headline_of_heap(const ff_report *heap)
{
    const json_t *peak = json_object_get(heap->document, "peak");
    double bytes = json_number_value(json_object_get(peak, "bytes"));
    return (ff_headline){
        .metric = {"peak heap"}, .after = ff_show_bytes(bytes), .after_amount = bytes};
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

/* Plans STEM.SUFFIX in each format asked for among `forms`, and as SVG if the index could
 * show none of those. Sets the job to make them. */
static ff_picture *plan_picture(const ff_task *task, ff_picture_role role, const char *suffix,
                                unsigned forms)
{
    ff_picture *picture = ff_picture_new(role);
    task->job->forms = FF_FORM_PICTURE;
    for (guint i = 0; i < task->writers->len; i++) {
        const ff_writer *writer = task->writers->pdata[i];
        if (!(writer->form & forms))
            continue;
        add_output(task, suffix, writer, picture);
        task->job->forms |= writer->form;
    }
    if (!picture->thumbnail)
        add_output(task, suffix, ff_writer_usual(FF_FORM_PICTURE), picture);
    return picture;
}

/* Takes over `*picture`, but only if it was written: no other may be listed. The result's table, if
 * it has one, becomes the picture's. */
static bool store_picture(const ff_task *task, ff_result *result, ff_picture **picture,
                          GError **error)
{
    if (!ff_folder_add(task->folder, task->job, result, *picture, error))
        return false;
    if (result->report && result->report->tables->len)
        (*picture)->table = g_steal_pointer(&result->report);
    g_ptr_array_add(task->item->pictures, g_steal_pointer(picture));
    return true;
}

/* A page's command line names the job's inputs, which must be only those that it shows. */
static bool present_profile(const ff_task *task, const ff_profile *shown, int column,
                            ff_result *result, GError **error)
{
    GStrv inputs = task->job->inputs;
    task->job->inputs = task->item->runs;
    bool made = ff_present(task->job, shown, column, result, error);
    task->job->inputs = inputs;
    return made;
}

bool ff_draw_profile(const ff_task *task, const ff_profile *shown, int column, GError **error)
{
    g_autofree char *suffix = ff_text_for_file_name(shown->columns[column].metric.name);
    g_autoptr(ff_picture) picture =
        plan_picture(task, FF_PICTURE_PROFILE, suffix, FF_FORM_PICTURE | FF_FORM_HTML);
    picture->summary = ff_profile_summary(shown, column);
    picture->table =
        ff_report_top(shown, column, (ff_top_options){.limit = task->job->settings->limit}, error);
    if (!picture->table)
        return false;
    picture->headline = headline_of_profile(&shown->columns[column], picture->table);
    g_auto(ff_result) result = {0};
    if (!present_profile(task, shown, column, &result, error))
        return false;
    return store_picture(task, &result, &picture, error);
}

bool ff_draw_ruling(const ff_task *task, const ff_ruling *ruling, GError **error)
{
    g_autofree char *metric = ff_text_for_file_name(ruling->metric);
    g_autofree char *suffix = g_strconcat(metric, ".diff", NULL);
    g_autoptr(ff_picture) picture =
        plan_picture(task, FF_PICTURE_DIFF, suffix, FF_FORM_PICTURE | FF_FORM_HTML);
    picture->summary = ff_change_summary(&ruling->comparison);
    g_auto(ff_result) result = {0};
    if (!ff_present_comparison(task->job, &ruling->comparison, task->job->settings->limit, &result,
                               error))
        return false;
    picture->headline = headline_of_ruling(ruling, result.report);
    return store_picture(task, &result, &picture, error);
}

bool ff_draw_timeline(const ff_task *task, ff_input *input, GError **error)
{
    g_autoptr(ff_picture) picture =
        plan_picture(task, FF_PICTURE_CHART, "timeline", FF_FORM_PICTURE);
    picture->summary = g_strdup("timeline of the threads and of garbage collection");
    picture->headline = (ff_headline){.metric = {"timeline"}};
    g_auto(ff_result) result = {0};
    result.scene = ff_timeline_default_picture(task->job, input, task->item->notices, error);
    if (!result.scene)
        return false;
    return store_picture(task, &result, &picture, error);
}

bool ff_draw_heap(const ff_task *task, ff_input *input, GError **error)
{
    g_autoptr(ff_picture) picture =
        plan_picture(task, FF_PICTURE_CHART, "heap", FF_FORM_PICTURE | FF_FORM_HTML);
    g_auto(ff_result) result = {0};
    if (!ff_heap_default_result(task->job, input, task->item->notices, &result, error))
        return false;
    picture->summary = g_strdup(g_array_index(result.report->facts, ff_fact, 0).text);
    picture->headline = headline_of_heap(result.report);
    return store_picture(task, &result, &picture, error);
}
