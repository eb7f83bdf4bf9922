#include "report/diff.h"

#include "base/memory.h"
#include "report/rows.h"

#include <math.h>

typedef struct {
    const ff_comparison *comparison;
    const ff_functions *functions;
    const ff_cost *before, *after; /* by group */
} differ;

static ff_change self_change(const differ *d, uint32_t group)
{
    return ff_change_of(d->comparison, d->before[group].self, d->after[group].self);
}

static ff_change total_change(const differ *d, uint32_t group)
{
    return ff_change_of(d->comparison, d->before[group].total, d->after[group].total);
}

static int larger_first(ff_change a, ff_change b)
{
    return (fabs(a.amount) < fabs(b.amount)) - (fabs(a.amount) > fabs(b.amount));
}

static int compare_groups(const void *first, const void *second, void *data)
{
    const differ *d = data;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    int order = larger_first(self_change(d, a), self_change(d, b));
    order = order ? order : larger_first(total_change(d, a), total_change(d, b));
    return order ? order : ff_functions_compare(d->functions, a, b);
}

static json_t *mark_of(const differ *d, uint32_t group)
{
    const ff_profile *pair = d->comparison->pair;
    bool present[2] = {false, false}; /* after, before */
    for (int column = 0; column < pair->column_count; column++)
        present[column >= pair->pair_offset] |= d->functions->costs[column][group].total > 0;
    ff_presence presence = ff_presence_of(present[1], present[0]);
    if (presence != FF_ON_BOTH_SIDES)
        return json_string(presence == FF_NEW ? "new" : "gone");
    return self_change(d, group).noise ? json_string("noise") : json_null();
}

static json_t *change_value(const ff_comparison *c, int64_t before, int64_t after)
{
    return c->normalize ? json_real(ff_change_of(c, before, after).amount)
                        : ff_json_weight(&ff_after(c)->metric, after - before);
}

static json_t *row_of(const differ *d, uint32_t group)
{
    const ff_comparison *c = d->comparison;
    ff_cost before = d->before[group];
    ff_cost after = d->after[group];
    json_t *row = ff_row_new(d->functions, group);
    json_object_update_new(
        row,
        json_pack("{s:o, s:o, s:{s:o, s:o}, s:o, s:o, s:o}", "before",
                  ff_row_cost(&ff_before(c)->metric, before), "after",
                  ff_row_cost(&ff_after(c)->metric, after), "change", "self",
                  change_value(c, before.self, after.self), "total",
                  change_value(c, before.total, after.total), "mark", mark_of(d, group), "metrics",
                  ff_row_metrics(d->functions, group, d->functions->costs, 0), "baseline_metrics",
                  ff_row_metrics(d->functions, group, d->functions->costs, c->pair->pair_offset)));
    return row;
}

static void add_part_fields(ff_report *report, ff_table *table, const ff_comparison *c,
                            const char *part)
{
    static const char *const sides[] = {"change", "before", "after"};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const ff_column *weights = i == 1 ? ff_before(c) : ff_after(c);
        g_autofree char *heading = i == 0 ? g_strconcat(part, " change", NULL) : g_strdup(sides[i]);
        g_autofree char *key = g_strconcat(part, "_", sides[i], NULL);
        ff_cell_kind of_change = c->normalize ? FF_CELL_POINTS : FF_CELL_CHANGE;
        ff_cell_kind of_side = c->normalize ? FF_CELL_SHARE : FF_CELL_WEIGHT;
        ff_report_field(report, table,
                        (ff_field){.heading = heading,
                                   .key = key,
                                   .path = {sides[i], part},
                                   .kind = i == 0 ? of_change : of_side,
                                   .metric = weights->metric,
                                   .whole = weights->total,
                                   .optional = i > 0 && strcmp(part, "total") == 0});
    }
}

static ff_report *report_new(const ff_comparison *c)
{
    const ff_column *before = ff_before(c);
    const ff_column *after = ff_after(c);
    ff_report *report = ff_report_new(c->pair->notices, c->column);
    ff_report_describe_metric(report->document, &after->metric);
    json_t *baseline = json_object();
    ff_report_describe_metric(baseline, &before->metric);
    ff_report_set(report, "baseline_metric", baseline);
    ff_report_set(report, "normalized", json_boolean(c->normalize));
    ff_report_set(report, "before", ff_json_weight(&before->metric, before->total));
    ff_report_set(report, "after", ff_json_weight(&after->metric, after->total));
    ff_report_set(report, "noise",
                  json_boolean(ff_change_of(c, before->total, after->total).noise));
    g_autofree char *summary = ff_change_summary(c);
    ff_report_title(report, &c->pair->run, summary);
    if (before->metric.estimated || after->metric.estimated)
        ff_report_note(report, FF_ESTIMATE_CAVEAT);
    return report;
}

ff_report *ff_report_diff(const ff_comparison *c, int limit, GError **error)
{
    g_auto(ff_functions) functions = {0};
    if (!ff_functions_init(&functions, c->pair, FF_BY_FUNCTION, error))
        return NULL;
    differ d = {c, &functions, functions.costs[c->column + c->pair->pair_offset],
                functions.costs[c->column]};
    g_autofree uint32_t *order = FF_NEW(uint32_t, functions.groups.keys.count, error);
    if (!order)
        return NULL;
    size_t count = 0;
    for (uint32_t group = 0; group < functions.groups.keys.count; group++)
        if (d.before[group].total || d.after[group].total)
            order[count++] = group;
    ff_sort(order, count, sizeof *order, compare_groups, &d);

    ff_report *report = report_new(c);
    ff_table *table = ff_report_table(report, "rows", NULL, true);
    add_part_fields(report, table, c, "self");
    add_part_fields(report, table, c, "total");
    ff_add_name_fields(report, table, c->pair);
    ff_report_field(report, table, (ff_field){"mark", "mark", {"mark"}, .kind = FF_CELL_WORDS});
    for (size_t i = 0, shown = ff_limit_rows(report, count, limit); i < shown; i++)
        json_array_append_new(table->rows, row_of(&d, order[i]));
    return report;
}
