#include "kind/diff/table.h"

#include "base/memory.h"
#include "compare/wording.h"
#include "report/findings.h"
#include "report/rows.h"

#include <math.h>

typedef struct {
    const ff_comparison *comparison;
    const ff_functions *functions;
    /* By group. */
    const ff_cost *before, *after;
    const int64_t *blame_before, *blame_after;
} differ;

static uint32_t frame_of(const differ *d, uint32_t group)
{
    return d->functions->groups.keys.items[group].value;
}

static ff_change self_change(const differ *d, uint32_t group)
{
    return ff_change_of(d->comparison, d->before[group].self, d->after[group].self);
}

static ff_change blame_change(const differ *d, uint32_t group)
{
    return ff_function_change(d->comparison, frame_of(d, group), d->blame_before[group],
                              d->blame_after[group]);
}

/* Of repeats, a library's function is never tested: the own function that calls it is. */
static bool is_noise(const differ *d, uint32_t group)
{
    if (d->blame_before[group] || d->blame_after[group])
        return blame_change(d, group).noise;
    return ff_function_change(d->comparison, frame_of(d, group), d->before[group].self,
                              d->after[group].self)
        .noise;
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
        order = larger_first(blame_change(d, a), blame_change(d, b));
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
    ff_presence presence = ff_presence_of(before, is_on_side(d, group, 0));
    return ff_mark_of(presence, (ff_change){.noise = is_noise(d, group)});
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

static json_t *side_value(const ff_metric *metric, ff_cost cost, int64_t blame)
{
    json_t *value = ff_row_cost(metric, cost);
    json_object_set_new(value, "blame", ff_json_weight(metric, blame));
    return value;
}

static json_t *row_of(const differ *d, uint32_t group)
{
    const ff_comparison *c = d->comparison;
    const ff_functions *functions = d->functions;
    ff_cost before = d->before[group];
    ff_cost after = d->after[group];
    json_t *row = ff_row_new(functions, group);
    int64_t blame_before = d->blame_before[group];
    int64_t blame_after = d->blame_after[group];
    const ff_frame *frame = ff_group_frame(&functions->groups, c->pair, group);
    json_object_set_new(row, "own", json_boolean(ff_frame_is_own(&c->pair->frames, frame)));
    json_object_set_new(row, "before", side_value(&ff_before(c)->metric, before, blame_before));
    json_object_set_new(row, "after", side_value(&ff_after(c)->metric, after, blame_after));
    json_object_set_new(row, "change",
                        json_pack("{s:o, s:o, s:o}", "self",
                                  change_value(c, before.self, after.self), "total",
                                  change_value(c, before.total, after.total), "blame",
                                  change_value(c, blame_before, blame_after)));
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
    bool by_blame = d->blame_before[group] > d->before[group].self ||
                    d->blame_after[group] > d->after[group].self;
    json_t *words = g_strcmp0(mark, "noise") != 0
                        ? ff_json_text(mark)
                        : json_sprintf("%s: %s", by_blame ? "blame" : "self",
                                       c->repeats && !effect ? "untested" : "noise");
    json_object_set_new(cells, "mark_words", words);
    if (!c->repeats)
        return cells;
    int64_t change = (int64_t)blame_change(d, group).amount;
    json_object_set_new(cells, "rescaled", ff_json_weight(&ff_after(c)->metric, change));
    if (effect && !c->repeats->exact) {
        json_object_set_new(cells, "margin", cost_value(c, effect->margin));
        json_object_set_new(cells, "p_words", json_string(ff_show_p(effect->p).text));
    }
    return cells;
}

/* A row's `part`, "self", "total" or "blame", on one `side`: "before", "after" or "change". */
static ff_field cost_field(const ff_comparison *c, const char *heading, const char *part,
                           const char *side)
{
    const ff_column *weights = strcmp(side, "before") == 0 ? ff_before(c) : ff_after(c);
    ff_field field = {.heading = heading,
                      .path = {side, part},
                      .metric = weights->metric,
                      .whole = weights->total};
    if (strcmp(side, "change") == 0) {
        field.kind = c->normalize ? FF_CELL_POINTS : FF_CELL_CHANGE;
    } else {
        field.kind = c->normalize ? FF_CELL_SHARE : FF_CELL_WEIGHT;
        field.optional = strcmp(part, "total") == 0;
    }
    return field;
}

static void add_cost_field(ff_report *report, ff_table *table, const ff_comparison *c,
                           const char *heading, const char *part, const char *side)
{
    g_autofree char *key = g_strconcat(part, "_", side, NULL);
    ff_field field = cost_field(c, heading, part, side);
    field.key = key;
    ff_report_field(report, table, field);
}

static void add_test_fields(ff_report *report, ff_table *table, const ff_metric *metric)
{
    const ff_field fields[] = {
        {"blame change", "rescaled_change", {"rescaled"}, FF_CELL_CHANGE, .metric = *metric},
        {"±", "margin", {"margin"}, FF_CELL_WEIGHT, .metric = *metric},
        {"p", NULL, {"p_words"}, .kind = FF_CELL_WORDS},
        {NULL, "p", {"p"}, .kind = FF_CELL_COUNT},
    };
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
}

/* People see blame, and self cost beside it where that differs. Of repeats they see the tested
 * change in place of the differences of the means. Programs have the columns of blame last. */
static void add_fields(ff_report *report, ff_table *table, const ff_comparison *c,
                       bool has_libraries)
{
    bool plain = !c->repeats;
    if (c->repeats)
        add_test_fields(report, table, &ff_after(c)->metric);
    else
        ff_report_field(
            report, table,
            cost_field(c, has_libraries ? "blame change" : "self change", "blame", "change"));
    ff_report_field(report, table, cost_field(c, "before", "blame", "before"));
    ff_report_field(report, table, cost_field(c, "after", "blame", "after"));
    add_cost_field(report, table, c, plain && has_libraries ? "self change" : NULL, "self",
                   "change");
    add_cost_field(report, table, c, NULL, "self", "before");
    add_cost_field(report, table, c, NULL, "self", "after");
    add_cost_field(report, table, c, plain ? "total change" : NULL, "total", "change");
    add_cost_field(report, table, c, plain ? "before" : NULL, "total", "before");
    add_cost_field(report, table, c, plain ? "after" : NULL, "total", "after");
    ff_add_name_fields(report, table, c->pair);
    ff_report_field(report, table, (ff_field){"mark", NULL, {"mark_words"}, .kind = FF_CELL_WORDS});
    ff_report_field(report, table, (ff_field){NULL, "mark", {"mark"}, .kind = FF_CELL_WORDS});
    add_cost_field(report, table, c, NULL, "blame", "change");
    add_cost_field(report, table, c, NULL, "blame", "before");
    add_cost_field(report, table, c, NULL, "blame", "after");
}

static void describe_repeats(ff_report *report, const ff_comparison *c)
{
    g_autofree char *reach = ff_repeats_reach(c);
    g_autofree char *basis = ff_repeats_basis(c->repeats);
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
    ff_report_findings(report, &c->findings, c->normalize ? &before->metric : &after->metric);
    if (c->repeats)
        describe_repeats(report, c);
    if (before->metric.estimated || after->metric.estimated)
        ff_report_note(report, "%s", FF_ESTIMATE_CAVEAT);
    return report;
}

static ff_report *tabulate(differ d, int limit, GError **error)
{
    const ff_comparison *c = d.comparison;
    uint32_t groups = d.functions->groups.keys.count;
    g_autofree uint32_t *order = FF_NEW(uint32_t, groups, error);
    if (!order)
        return NULL;
    size_t count = 0;
    bool has_libraries = false;
    for (uint32_t group = 0; group < groups; group++) {
        if (d.before[group].total || d.after[group].total)
            order[count++] = group;
        has_libraries |= d.blame_before[group] != d.before[group].self ||
                         d.blame_after[group] != d.after[group].self;
    }
    ff_sort(order, count, sizeof *order, compare_groups, &d);

    ff_report *report = report_new(c);
    ff_table *table = ff_report_table(report, "rows", NULL, false);
    g_autoptr(json_t) rows = json_array();
    ff_report_set(report, "rows", json_incref(rows));
    add_fields(report, table, c, has_libraries);
    size_t shown = ff_limit_rows(report, count, limit);
    for (size_t i = 0; i < shown; i++) {
        json_t *row = row_of(&d, order[i]);
        json_array_append_new(table->rows, table_row_of(&d, order[i], row));
        json_array_append_new(rows, row);
    }
    return report;
}

/* A frame such as V8's `(garbage collector)` is the part of that name, so its row has its blame. */
static bool blame_rows(ff_functions *functions, const ff_profile *pair, int column, GError **error)
{
    if (!ff_functions_blame(functions, column, error))
        return false;
    uint32_t groups = functions->groups.keys.count;
    for (uint32_t group = 0; group < groups; group++) {
        ff_part part = ff_part_named(ff_group_frame(&functions->groups, pair, group)->full);
        if (part == FF_PART_NONE)
            continue;
        functions->blame[group] += functions->blame[groups + part];
        functions->blame[groups + part] = 0;
    }
    return true;
}

ff_report *ff_report_diff(const ff_comparison *c, int limit, GError **error)
{
    int earlier = c->column + c->pair->pair_offset;
    g_auto(ff_functions) functions = {0};
    if (!ff_functions_init(&functions, c->pair, FF_BY_FUNCTION, error) ||
        !blame_rows(&functions, c->pair, earlier, error))
        return NULL;
    g_autofree int64_t *blame_before = g_steal_pointer(&functions.blame);
    if (!blame_rows(&functions, c->pair, c->column, error))
        return NULL;
    differ d = {c,
                &functions,
                functions.costs[earlier],
                functions.costs[c->column],
                blame_before,
                functions.blame};
    return tabulate(d, limit, error);
}
