#include "batch/headline.h"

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
    const ff_metric *metric = &weights->metric;
    double amount = (double)weights->total / (double)ff_power_of_ten(metric->decimals);
    return metric->unit_ns ? amount * (double)metric->unit_ns : amount;
}

static ff_headline headline_of_total(const ff_column *weights)
{
    return (ff_headline){.metric = figure_of(ff_metric_noun(&weights->metric)),
                         .after = ff_show_weight(&weights->metric, weights->total),
                         .after_amount = amount_of(weights)};
}

static const json_t *first_row(const ff_report *report)
{
    const ff_table *table = report->tables->pdata[0];
    return json_array_get(table->rows, 0);
}

/* A table's first field is the one that it is sorted by. */
static void name_first_function(ff_headline *line, const ff_report *report)
{
    const ff_table *table = report->tables->pdata[0];
    const json_t *row = first_row(report);
    if (!row)
        return;
    g_autofree char *figure = ff_field_text(&g_array_index(table->fields, ff_field, 0), row);
    line->function = ff_title_name(json_string_value(json_object_get(row, "full_name")));
    line->function_figure = figure_of(figure);
}

ff_headline ff_headline_of_profile(const ff_column *weights, const ff_report *top)
{
    ff_headline line = headline_of_total(weights);
    name_first_function(&line, top);
    return line;
}

ff_headline ff_headline_of_ruling(const ff_ruling *ruling, const ff_report *changes)
{
    const ff_column *before = ff_before(&ruling->comparison);
    const ff_column *after = ff_after(&ruling->comparison);
    ff_headline line = headline_of_total(after);
    line.before = ff_show_weight(&before->metric, before->total);
    line.before_amount = amount_of(before);
    line.over_limit = ruling->verdict == FF_GATE_FAIL;
    ff_change change = ff_change_of(&ruling->comparison, before->total, after->total);
    line.growth = ff_share(after->total - before->total, before->total);
    line.changed = change.amount != 0 && !change.noise;
    line.change = ff_show_growth(line.growth);
    if (line.changed)
        name_first_function(&line, changes);
    return line;
}

ff_headline ff_headline_of_chart(const char *subject)
{
    return (ff_headline){.metric = figure_of(subject)};
}
