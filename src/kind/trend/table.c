#include "kind/trend/table.h"

#include "compare/wording.h"
#include "report/findings.h"
#include "report/rows.h"

static json_t *cost_value(const ff_metric *metric, double cost)
{
    return ff_json_weight(metric, ff_weight_of_cost(metric, cost));
}

static json_t *row_of(const ff_trend *trend, const ff_shift *shift)
{
    ff_metric metric = ff_trend_metric(trend);
    const ff_frame *frame = ff_shift_frame(trend, shift);
    const ff_trend_point *at = ff_trend_at(trend, shift->at);
    const ff_trend_point *until =
        shift->creeps ? ff_trend_at(trend, shift->until) : &(ff_trend_point){0};
    int64_t before = ff_weight_of_cost(&metric, shift->before);
    int64_t after = ff_weight_of_cost(&metric, shift->after);
    return json_pack("{s:s, s:s, s:s?, s:s, s:s?, s:s, s:s, s:s, s:o, s:o, s:o}", "kind",
                     shift->creeps ? "creep" : "step", "at", at->path, "until", until->path,
                     "at_label", at->name, "until_label", until->name, "module", frame->module,
                     "name", frame->name, "full_name", frame->full, "before",
                     ff_json_weight(&metric, before), "after", ff_json_weight(&metric, after),
                     "change", ff_json_weight(&metric, after - before));
}

static void add_changes(ff_report *report, const ff_trend *trend, int limit)
{
    ff_metric metric = ff_trend_metric(trend);
    const ff_field fields[] = {
        {"blame change", "change", {"change"}, FF_CELL_CHANGE, .metric = metric},
        {"before", "before", {"before"}, FF_CELL_WEIGHT, .metric = metric},
        {"after", "after", {"after"}, FF_CELL_WEIGHT, .metric = metric},
        {"function", NULL, {"full_name"}, FF_CELL_NAME, .is_symbol = true},
        {NULL, "module", {"module"}, .kind = FF_CELL_NAME},
        {NULL, "name", {"name"}, .kind = FF_CELL_NAME},
        {"kind", "kind", {"kind"}, .kind = FF_CELL_WORDS},
        {"at", NULL, {"at_label"}, .kind = FF_CELL_NAME},
        {"until", NULL, {"until_label"}, FF_CELL_NAME, .optional = true},
        {NULL, "at", {"at"}, .kind = FF_CELL_NAME},
        {NULL, "until", {"until"}, .kind = FF_CELL_NAME},
    };
    ff_table *table = ff_report_table(report, "changes", "Changes", true);
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
    size_t shown = ff_limit_rows(report, trend->shifts->len, limit);
    for (size_t i = 0; i < shown; i++)
        json_array_append_new(table->rows, row_of(trend, ff_trend_shift(trend, i)));
}

/* The document has every point, and the table the latest. */
static void add_points(ff_report *report, const ff_trend *trend, int limit)
{
    ff_metric metric = ff_trend_metric(trend);
    guint count = trend->points->len;
    guint skipped = limit > 0 && count > (guint)limit ? count - (guint)limit : 0;
    ff_table *table = ff_report_table(report, "points", "Inputs", false);
    ff_report_field(report, table,
                    (ff_field){"total", "total", {"total"}, FF_CELL_WEIGHT, .metric = metric});
    ff_report_field(report, table, (ff_field){"input", NULL, {"label"}, .kind = FF_CELL_NAME});
    ff_report_field(report, table, (ff_field){NULL, "name", {"name"}, .kind = FF_CELL_NAME});
    json_t *points = json_array();
    for (guint i = 0; i < count; i++) {
        const ff_trend_point *point = ff_trend_at(trend, i);
        json_t *row = json_pack("{s:s, s:s, s:o}", "name", point->path, "label", point->name,
                                "total", cost_value(&metric, ff_trend_total(trend, i)));
        if (i >= skipped)
            json_array_append(table->rows, row);
        json_array_append_new(points, row);
    }
    ff_report_set(report, "points", points);
    if (skipped == 0)
        return;
    ff_report_note(report, "The last %d of %s inputs; --limit 0 shows all.", limit,
                   ff_show_count(count).text);
}

ff_report *ff_report_trend(const ff_trend *trend, const ff_findings *findings, const char *program,
                           const ff_notices *notices, int column, int limit)
{
    ff_metric metric = ff_trend_metric(trend);
    ff_report *report = ff_report_new(notices, column);
    ff_report_describe_metric(report->document, &metric);
    g_autofree char *summary = ff_trend_summary(trend);
    g_autofree char *total = ff_trend_total_words(trend);
    g_autofree char *title = program ? g_strconcat(program, ": ", summary, NULL) : NULL;
    ff_report_fact(report, NULL, title ? title : summary);
    ff_report_findings(report, findings, &metric);
    ff_report_fact(report, NULL, total);
    add_changes(report, trend, limit);
    add_points(report, trend, limit);
    if (metric.estimated)
        ff_report_note(report, "%s", FF_ESTIMATE_CAVEAT);
    return report;
}
