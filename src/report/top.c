#include "report/top.h"

#include "base/memory.h"
#include "blame/parts.h"
#include "report/rows.h"

typedef struct {
    const ff_functions *functions;
    const ff_cost *costs;
    int sort;
} ranking;

static int compare_groups(const void *first, const void *second, void *data)
{
    const ranking *r = data;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    int by_self = ff_descending(r->costs[a].self, r->costs[b].self);
    int by_total = ff_descending(r->costs[a].total, r->costs[b].total);
    int order = by_total && (r->sort == FF_SORT_TOTAL || !by_self) ? by_total : by_self;
    if (r->sort == FF_SORT_BLAME && r->functions->blame[a] != r->functions->blame[b])
        return ff_descending(r->functions->blame[a], r->functions->blame[b]);
    return order ? order : ff_functions_compare(r->functions, a, b);
}

static bool has_cost(const ff_functions *functions, uint32_t group)
{
    for (int column = 0; column < functions->profile->column_count; column++)
        if (functions->costs[column][group].total)
            return true;
    return false;
}

static void add_fields(ff_report *report, ff_table *table, const ff_profile *profile, int column,
                       ff_top_options options)
{
    if (options.sort == FF_SORT_BLAME)
        ff_add_cost_fields(report, table, &profile->columns[column], "blame", "blame");
    ff_add_cost_fields(report, table, &profile->columns[column], "self", "self");
    ff_add_cost_fields(report, table, &profile->columns[column], "total", "total");
    ff_add_name_fields(report, table, profile);
    ff_add_other_fields(report, table, profile, column, "self");
    /* The sources come last, and stay on a narrow terminal if they were asked for. */
    g_array_index(table->fields, ff_field, table->fields->len - 1).optional =
        options.by != FF_BY_SOURCE;
}

/* With these, the blame adds up to the total. */
static void add_parts(ff_report *report, const ff_functions *functions, int column, bool noted)
{
    const ff_column *weights = &functions->profile->columns[column];
    json_t *parts = json_array();
    g_autoptr(GString) note = g_string_new(NULL);
    for (ff_part part = FF_PART_WAITING; part < FF_PARTS; part++) {
        int64_t blame = functions->blame[functions->groups.keys.count + part];
        if (blame == 0)
            continue;
        json_array_append_new(parts, json_pack("{s:s, s:o}", "name", ff_part_name(part), "blame",
                                               ff_json_weight(&weights->metric, blame)));
        g_string_append_printf(note, "%s%s %s", note->len ? ", " : "", ff_part_name(part),
                               ff_show_share(ff_share(blame, weights->total)).text);
    }
    ff_report_set(report, "parts", parts);
    if (noted && note->len)
        ff_report_note(report, "The rest of the blame: %s.", note->str);
}

ff_report *ff_report_top(const ff_profile *profile, int column, ff_top_options options,
                         GError **error)
{
    g_auto(ff_functions) functions = {0};
    if (!ff_functions_init(&functions, profile, options.by, error) ||
        !ff_functions_blame(&functions, column, error))
        return NULL;
    g_autofree uint32_t *order = FF_NEW(uint32_t, functions.groups.keys.count, error);
    if (!order)
        return NULL;
    size_t count = 0;
    for (uint32_t group = 0; group < functions.groups.keys.count; group++)
        if (options.limit ? functions.costs[column][group].total > 0 : has_cost(&functions, group))
            order[count++] = group;
    ranking r = {&functions, functions.costs[column], options.sort};
    ff_sort(order, count, sizeof *order, compare_groups, &r);

    g_auto(ff_findings) findings = {0};
    ff_report *report = ff_findings_report(profile, column, &findings, error);
    if (!report)
        return NULL;
    add_parts(report, &functions, column, options.sort == FF_SORT_BLAME);
    ff_table *table = ff_report_table(report, "rows", NULL, true);
    add_fields(report, table, profile, column, options);
    for (size_t i = 0, shown = ff_limit_rows(report, count, options.limit); i < shown; i++)
        json_array_append_new(table->rows,
                              ff_row_with_costs(&functions, order[i], functions.costs, column));
    return report;
}
