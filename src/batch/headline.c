#include "batch/headline.h"

#include "compare/wording.h"
#include "profile/short_name.h"
#include "profile/summary.h"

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

ff_headline ff_headline_of_profile(const ff_column *weights, const ff_report *top)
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

ff_headline ff_headline_of_ruling(const ff_ruling *ruling, const ff_report *changes)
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
    ff_finding finding = ff_finding_of(comparison);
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

ff_headline ff_headline_of_heap(const ff_report *heap)
{
    const json_t *peak = json_object_get(heap->document, "peak");
    double bytes = json_number_value(json_object_get(peak, "bytes"));
    return (ff_headline){
        .metric = {"peak heap"}, .after = ff_show_bytes(bytes), .after_amount = bytes};
}
