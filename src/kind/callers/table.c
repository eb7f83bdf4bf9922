#include "kind/callers/table.h"

#include "base/memory.h"
#include "report/rows.h"

#define NO_CALLER "(no caller)"

/* The callers, or the callees. Costs are by column and group. One more group, the last, stands for
 * no caller. */
typedef struct {
    const ff_functions *functions;
    int column;
    ff_cost *costs[FF_MAX_COLUMNS];
    bool *present;
} side;

static bool side_init(side *s, const ff_functions *functions, int column, GError **error)
{
    uint32_t count = functions->groups.keys.count + 1;
    *s = (side){functions, column, .present = FF_NEW(bool, count, error)};
    if (!s->present)
        return false;
    for (int i = 0; i < functions->profile->column_count; i++) {
        s->costs[i] = FF_NEW(ff_cost, count, error);
        if (!s->costs[i])
            return false;
    }
    return true;
}

static void side_clear(side *s)
{
    for (int i = 0; i < FF_MAX_COLUMNS; i++)
        g_free(s->costs[i]);
    g_free(s->present);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(side, side_clear)

/* Adds a node's self weights to one group's `self` or `total`. */
static void credit(side *s, uint32_t group, uint32_t node, bool as_self)
{
    const ff_profile *profile = s->functions->profile;
    for (int column = 0; group != FF_NONE && column < profile->column_count; column++) {
        ff_cost *cost = &s->costs[column][group];
        *(as_self ? &cost->self : &cost->total) += profile->columns[column].self[node];
        s->present[group] |= profile->columns[column].self[node] > 0;
    }
}

/* The groups that a node's weight counts for, or FF_NONE. */
typedef struct {
    uint32_t caller, callee;
    bool inside;
} route;

static bool attribute(side *callers, side *callees, const bool *chosen, GError **error)
{
    const ff_functions *functions = callers->functions;
    const ff_profile *profile = functions->profile;
    g_autofree route *routes = FF_NEW(route, profile->node_count, error);
    if (!routes)
        return false;
    routes[FF_ROOT] = (route){FF_NONE, FF_NONE, false};
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t parent = profile->nodes[node].parent;
        route r = routes[parent];
        if (chosen[profile->nodes[node].frame]) {
            uint32_t caller = parent == FF_ROOT
                                  ? functions->groups.keys.count
                                  : ff_group_of_node(&functions->groups, profile, parent);
            r = (route){r.inside ? r.caller : caller, FF_NONE, true};
            credit(callers, caller, node, true);
        } else if (r.inside && r.callee == FF_NONE) {
            r.callee = ff_group_of_node(&functions->groups, profile, node);
            credit(callees, r.callee, node, true);
        }
        credit(callers, r.caller, node, false);
        credit(callees, r.callee, node, false);
        routes[node] = r;
    }
    return true;
}

static int compare_groups(const void *first, const void *second, void *data)
{
    const side *s = data;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    int order = ff_descending(s->costs[s->column][a].total, s->costs[s->column][b].total);
    uint32_t no_caller = s->functions->groups.keys.count;
    if (order == 0 && (a == no_caller || b == no_caller))
        return ff_descending(b, a);
    return order ? order : ff_functions_compare(s->functions, a, b);
}

static ff_table *add_table(ff_report *report, const char *key, const char *title,
                           const ff_profile *profile, int column)
{
    ff_table *table = ff_report_table(report, key, title, true);
    ff_add_cost_fields(report, table, &profile->columns[column], "total", "total");
    ff_add_cost_fields(report, table, &profile->columns[column], "self", "self");
    ff_add_name_fields(report, table, profile);
    ff_add_other_fields(report, table, profile, column, "total");
    return table;
}

static json_t *row_of(const side *s, uint32_t group)
{
    if (group < s->functions->groups.keys.count)
        return ff_row_with_costs(s->functions, group, s->costs, s->column);
    json_t *row =
        json_pack("{s:s, s:s, s:s, s:[], s:[], s:b, s:i}", "module", "", "name", NO_CALLER,
                  "full_name", NO_CALLER, "sources", "relative_sources", "own", false, "blame", 0);
    ff_row_add_costs(row, s->functions, group, s->costs, s->column);
    return row;
}

static bool add_side(ff_report *report, const char *key, const char *title, side *s, int limit,
                     GError **error)
{
    g_autofree uint32_t *order = FF_NEW(uint32_t, s->functions->groups.keys.count + 1, error);
    if (!order)
        return false;
    size_t count = 0;
    for (uint32_t group = 0; group <= s->functions->groups.keys.count; group++)
        if (s->present[group])
            order[count++] = group;
    ff_sort(order, count, sizeof *order, compare_groups, s);
    ff_table *table = add_table(report, key, title, s->functions->profile, s->column);
    for (size_t i = 0, shown = ff_limit_rows(report, count, limit); i < shown; i++)
        json_array_append_new(table->rows, row_of(s, order[i]));
    return true;
}

ff_report *ff_report_callers(const ff_profile *profile, int column, const bool *chosen, int limit,
                             GError **error)
{
    g_auto(ff_functions) functions = {0};
    g_auto(side) callers = {0};
    g_auto(side) callees = {0};
    if (!ff_functions_init(&functions, profile, FF_BY_FUNCTION, error) ||
        !ff_functions_blame(&functions, column, error) ||
        !side_init(&callers, &functions, column, error) ||
        !side_init(&callees, &functions, column, error) ||
        !attribute(&callers, &callees, chosen, error))
        return NULL;
    uint32_t frame = 0;
    while (!chosen[frame])
        frame++;
    json_t *row =
        ff_row_with_costs(&functions, functions.groups.of_frame[frame], functions.costs, column);

    g_autoptr(ff_report) report = ff_profile_report(profile, column);
    json_array_append(add_table(report, "function", NULL, profile, column)->rows, row);
    ff_report_set(report, "function", row);
    if (!add_side(report, "callers", "Callers, with their part of its cost", &callers, limit,
                  error) ||
        !add_side(report, "callees", "Callees, with their cost when it calls them", &callees, limit,
                  error))
        return NULL;
    return g_steal_pointer(&report);
}
