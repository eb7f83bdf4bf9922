#include "batch/picture.h"

#include "base/text.h"
#include "kind/diff/study.h"
#include "kind/kinds.h"
#include "profile/short_name.h"
#include "profile/summary.h"

/* In characters, of what a row says after its function. */
#define LONGEST_WORDS 90

static ff_figure figure_of(const char *text)
{
    ff_figure figure;
    const char *end;
    g_strlcpy(figure.text, text, sizeof figure.text);
    g_utf8_validate(figure.text, -1, &end);
    figure.text[end - figure.text] = '\0';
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

static void name_finding(ff_headline *line, const ff_finding *finding)
{
    const ff_emphasis *name = &finding->names[0];
    line->function = ff_title_name(finding->full);
    g_autofree char *words =
        ff_text_excerpt(ff_bytes_of(finding->text->str + name->length + 1), LONGEST_WORDS);
    line->function_figure = figure_of(words);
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

    const ff_finding *first = comparison->findings.count ? comparison->findings.items : NULL;
    ff_net_change net = ff_net_change_of(comparison);
    line.is_of_repeats = comparison->repeats && !comparison->repeats->exact;
    line.changed = net.changed || line.over_limit || (first && !line.is_of_repeats);
    if (first)
        name_finding(&line, first);
    if (comparison->normalize) {
        /* The totals are made equal, so the largest change of share stands for the whole. */
        line.growth = first ? ff_share(first->cost, before->total) : 0;
        line.change = ff_show_points(line.growth);
    } else {
        line.growth = net.growth;
        line.change = before->total ? ff_show_growth(line.growth) : figure_of("all new");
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
    picture->headline = headline_of_profile(&shown->columns[column], picture->table);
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
