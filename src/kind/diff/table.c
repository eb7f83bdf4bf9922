#include "kind/diff/table.h"

#include "base/memory.h"
#include "compare/wording.h"
#include "report/rows.h"

#include <math.h>

typedef struct {
    const ff_comparison *comparison;
    const ff_functions *functions;
    const ff_cost *before, *after; /* by group */
} differ;

static uint32_t frame_of(const differ *d, uint32_t group)
{
    return d->functions->groups.keys.items[group].value;
}

static ff_change self_change(const differ *d, uint32_t group)
{
    return ff_function_change(d->comparison, frame_of(d, group), d->before[group].self,
                              d->after[group].self);
}

static ff_change total_change(const differ *d, uint32_t group)
{
    return ff_change_of(d->comparison, d->before[group].total, d->after[group].total);
}

static const ff_effect *effect_of(const differ *d, uint32_t group)
{
    const ff_repeats *repeats = d->comparison->repeats;
    return repeats ? ff_effect_of(repeats, frame_of(d, group)) : NULL;
}

/* The significant come first, and the untested last. */
static int rank_of(const differ *d, uint32_t group)
{
    const ff_effect *effect = effect_of(d, group);
    if (!effect)
        return 2;
    return effect->significant ? 0 : 1;
}

static int larger_first(ff_change a, ff_change b)
{
    if (fabs(a.amount) == fabs(b.amount))
        return 0;
    return fabs(a.amount) > fabs(b.amount) ? -1 : 1;
}

static int compare_groups(const void *first, const void *second, void *data)
{
    const differ *d = data;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    int order = rank_of(d, a) - rank_of(d, b);
    if (order == 0)
        order = larger_first(self_change(d, a), self_change(d, b));
    if (order == 0)
        order = larger_first(total_change(d, a), total_change(d, b));
    if (order == 0)
        order = ff_functions_compare(d->functions, a, b);
    return order;
}

static bool is_on_side(const differ *d, uint32_t group, int first_column)
{
    for (int i = 0; i < d->comparison->pair->pair_offset; i++)
        if (d->functions->costs[first_column + i][group].total > 0)
            return true;
    return false;
}

static const char *mark_of(const differ *d, uint32_t group)
{
    bool before = is_on_side(d, group, d->comparison->pair->pair_offset);
    return ff_mark_of(ff_presence_of(before, is_on_side(d, group, 0)), self_change(d, group));
}

static json_t *change_value(const ff_comparison *c, int64_t before, int64_t after)
{
    if (c->normalize)
        return json_real(ff_change_of(c, before, after).amount);
    return ff_json_weight(&ff_after(c)->metric, after - before);
}

static json_t *cost_value(const ff_comparison *c, double cost)
{
    return ff_json_weight(&ff_after(c)->metric, ff_weight_of_cost(&ff_after(c)->metric, cost));
}

static void add_test(const differ *d, uint32_t group, json_t *row)
{
    const ff_comparison *c = d->comparison;
    const ff_effect *effect = effect_of(d, group);
    json_t *interval = json_null();
    if (effect)
        interval = json_pack("[o, o]", cost_value(c, effect->change - effect->margin),
                             cost_value(c, effect->change + effect->margin));
    json_object_set_new(row, "interval", interval);
    json_object_set_new(row, "p", effect ? json_real(effect->p) : json_null());
}

static json_t *row_of(const differ *d, uint32_t group)
{
    const ff_comparison *c = d->comparison;
    const ff_functions *functions = d->functions;
    ff_cost before = d->before[group];
    ff_cost after = d->after[group];
    json_t *row = ff_row_new(functions, group);
    json_object_set_new(row, "before", ff_row_cost(&ff_before(c)->metric, before));
    json_object_set_new(row, "after", ff_row_cost(&ff_after(c)->metric, after));
    json_object_set_new(row, "change",
                        json_pack("{s:o, s:o}", "self", change_value(c, before.self, after.self),
                                  "total", change_value(c, before.total, after.total)));
    json_object_set_new(row, "mark", ff_json_text(mark_of(d, group)));
    if (c->repeats)
        add_test(d, group, row);
    json_object_set_new(row, "metrics", ff_row_metrics(functions, group, functions->costs, 0));
    json_object_set_new(row, "baseline_metrics",
                        ff_row_metrics(functions, group, functions->costs, c->pair->pair_offset));
    return row;
}

/* The document's row, and the cells that only the table has. */
static json_t *table_row_of(const differ *d, uint32_t group, json_t *row)
{
    const ff_comparison *c = d->comparison;
    const ff_effect *effect = effect_of(d, group);
    const char *mark = mark_of(d, group);
    json_t *cells = json_copy(row);
    if (g_strcmp0(mark, "noise") == 0)
        mark = c->repeats && !effect ? "self: untested" : "self: noise";
    json_object_set_new(cells, "mark_words", ff_json_text(mark));
    if (!c->repeats)
        return cells;
    int64_t change = (int64_t)self_change(d, group).amount;
    json_object_set_new(cells, "rescaled", ff_json_weight(&ff_after(c)->metric, change));
    if (effect && !c->repeats->exact) {
        json_object_set_new(cells, "margin", cost_value(c, effect->margin));
        json_object_set_new(cells, "p_words", json_string(ff_show_p(effect->p).text));
    }
    return cells;
}

/* A row's `part`, "self" or "total", on one `side`: "before", "after" or "change". */
static void add_cost_field(ff_report *report, ff_table *table, const ff_comparison *c,
                           const char *heading, const char *part, const char *side)
{
    const ff_column *weights = strcmp(side, "before") == 0 ? ff_before(c) : ff_after(c);
    g_autofree char *key = g_strconcat(part, "_", side, NULL);
    ff_field field = {.heading = heading,
                      .key = key,
                      .path = {side, part},
                      .metric = weights->metric,
                      .whole = weights->total};
    if (strcmp(side, "change") == 0) {
        field.kind = c->normalize ? FF_CELL_POINTS : FF_CELL_CHANGE;
    } else {
        field.kind = c->normalize ? FF_CELL_SHARE : FF_CELL_WEIGHT;
        field.optional = strcmp(part, "total") == 0;
    }
    ff_report_field(report, table, field);
}

/* Of repeats, people see the tested change in place of the differences of the means. */
static void add_fields(ff_report *report, ff_table *table, const ff_comparison *c)
{
    ff_metric metric = ff_after(c)->metric;
    bool plain = !c->repeats;
    if (c->repeats) {
        ff_report_field(
            report, table,
            (ff_field){
                "self change", "rescaled_change", {"rescaled"}, FF_CELL_CHANGE, .metric = metric});
        ff_report_field(report, table,
                        (ff_field){"±", "margin", {"margin"}, FF_CELL_WEIGHT, .metric = metric});
        ff_report_field(report, table, (ff_field){"p", NULL, {"p_words"}, .kind = FF_CELL_WORDS});
        ff_report_field(report, table, (ff_field){NULL, "p", {"p"}, .kind = FF_CELL_COUNT});
    }
    add_cost_field(report, table, c, plain ? "self change" : NULL, "self", "change");
    add_cost_field(report, table, c, "before", "self", "before");
    add_cost_field(report, table, c, "after", "self", "after");
    add_cost_field(report, table, c, plain ? "total change" : NULL, "total", "change");
    add_cost_field(report, table, c, plain ? "before" : NULL, "total", "before");
    add_cost_field(report, table, c, plain ? "after" : NULL, "total", "after");
    ff_add_name_fields(report, table, c->pair);
    ff_report_field(report, table, (ff_field){"mark", NULL, {"mark_words"}, .kind = FF_CELL_WORDS});
    ff_report_field(report, table, (ff_field){NULL, "mark", {"mark"}, .kind = FF_CELL_WORDS});
}

static void describe_repeats(ff_report *report, const ff_comparison *c)
{
    const ff_repeats *repeats = c->repeats;
    g_autofree char *verdict = ff_repeats_sentence(repeats, &ff_after(c)->metric);
    g_autofree char *reach = ff_repeats_reach(repeats);
    g_autofree char *basis = ff_repeats_basis(repeats);
    ff_report_fact(report, NULL, verdict);
    ff_report_fact(report, NULL, reach);
    ff_report_note(report, "%s", basis);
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
    ff_report_set(report, "noise", json_boolean(ff_total_change(c).noise));
    g_autofree char *summary = ff_change_summary(c);
    ff_report_title(report, &c->pair->run, summary);
    if (c->repeats)
        describe_repeats(report, c);
    if (before->metric.estimated || after->metric.estimated)
        ff_report_note(report, "%s", FF_ESTIMATE_CAVEAT);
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
    ff_table *table = ff_report_table(report, "rows", NULL, false);
    g_autoptr(json_t) rows = json_array();
    ff_report_set(report, "rows", json_incref(rows));
    add_fields(report, table, c);
    size_t shown = ff_limit_rows(report, count, limit);
    for (size_t i = 0; i < shown; i++) {
        json_t *row = row_of(&d, order[i]);
        json_array_append_new(table->rows, table_row_of(&d, order[i], row));
        json_array_append_new(rows, row);
    }
    return report;
}
