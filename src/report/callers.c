#include "report/callers.h"

#include "base/memory.h"
#include "profile/pattern.h"
#include "report/rows.h"

#define MAX_CANDIDATES 10

static char *qualified_name(const ff_frame *frame)
{
    return g_strconcat(frame->module, frame->module[0] ? "." : "", frame->name, NULL);
}

/* A full name wins over a bare one. Where two modules' functions have one full name, as in native
 * code, MODULE.NAME tells them apart. */
static int closeness(const ff_frame *frame, const char *name)
{
    ff_bytes rest = ff_bytes_of(name);
    if (frame->module[0] && ff_bytes_take(&rest, frame->module) && ff_bytes_take(&rest, ".") &&
        ff_bytes_is(rest, frame->name))
        return 3;
    return strcmp(frame->full, name) == 0 ? 2 : strcmp(frame->name, name) == 0;
}

static bool refuse_several(const char *name, const ff_names *candidates, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(candidates->count, MAX_CANDIDATES); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", candidates->items[i].text);
    if (candidates->count > MAX_CANDIDATES)
        g_string_append_printf(list, " and %u more", candidates->count - MAX_CANDIDATES);
    return FF_FAIL(error, FF_ERROR_NOTHING,
                   "%u functions are called '%s'" FF_ADVICE "name one of %s", candidates->count,
                   name, list->str);
}

static bool choose_function(const ff_profile *profile, const char *name, bool *chosen,
                            GError **error)
{
    const ff_frames *frames = &profile->frames;
    int best = 1;
    for (uint32_t i = 0; i < frames->count; i++)
        best = MAX(best, closeness(&frames->items[i], name));
    g_auto(ff_names) candidates = {0};
    const ff_frame *found = NULL;
    for (uint32_t i = 0; i < frames->count; i++) {
        if (closeness(&frames->items[i], name) != best)
            continue;
        found = &frames->items[i];
        g_autofree char *qualified = qualified_name(found);
        if (ff_names_add(&candidates, ff_bytes_of(qualified), error) == FF_NONE)
            return false;
    }
    if (!found) {
        g_autofree char *advice = ff_pattern_advice(profile, name);
        return FF_FAIL(error, FF_ERROR_NOTHING, "no function is called '%s'" FF_ADVICE "%s", name,
                       advice);
    }
    for (uint32_t i = 0; i < frames->count; i++)
        chosen[i] = ff_same_function(&frames->items[i], found);
    return candidates.count == 1 || refuse_several(name, &candidates, error);
}

bool *ff_find_function(const ff_profile *profile, const char *name, GError **error)
{
    g_autofree bool *chosen = FF_NEW(bool, profile->frames.count, error);
    return chosen && choose_function(profile, name, chosen, error) ? g_steal_pointer(&chosen)
                                                                   : NULL;
}

/* The callers, or the callees. Costs are by column and group. */
typedef struct {
    const ff_functions *functions;
    int column;
    ff_cost *costs[FF_MAX_COLUMNS];
    bool *present;
} side;

static bool side_init(side *s, const ff_functions *functions, int column, GError **error)
{
    uint32_t count = functions->groups.keys.count;
    *s = (side){functions, column, .present = FF_NEW(bool, count, error)};
    for (int i = 0; s->present && i < functions->profile->column_count; i++)
        if (!(s->costs[i] = FF_NEW(ff_cost, count, error)))
            return false;
    return s->present != NULL;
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
            uint32_t caller =
                parent == FF_ROOT ? FF_NONE : ff_group_of_node(&functions->groups, profile, parent);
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

static bool add_side(ff_report *report, const char *key, const char *title, side *s, int limit,
                     GError **error)
{
    g_autofree uint32_t *order = FF_NEW(uint32_t, s->functions->groups.keys.count, error);
    if (!order)
        return false;
    size_t count = 0;
    for (uint32_t group = 0; group < s->functions->groups.keys.count; group++)
        if (s->present[group])
            order[count++] = group;
    ff_sort(order, count, sizeof *order, compare_groups, s);
    ff_table *table = add_table(report, key, title, s->functions->profile, s->column);
    for (size_t i = 0, shown = ff_limit_rows(report, count, limit); i < shown; i++)
        json_array_append_new(table->rows,
                              ff_row_with_costs(s->functions, order[i], s->costs, s->column));
    return true;
}

ff_report *ff_report_callers(const ff_profile *profile, int column, const bool *chosen, int limit,
                             GError **error)
{
    g_auto(ff_functions) functions = {0};
    g_auto(side) callers = {0};
    g_auto(side) callees = {0};
    if (!ff_functions_init(&functions, profile, FF_BY_FUNCTION, error) ||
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
    bool done = add_side(report, "callers", "Callers, with their part of its cost", &callers, limit,
                         error) &&
                add_side(report, "callees", "Callees, with their cost when it calls them", &callees,
                         limit, error);
    return done ? g_steal_pointer(&report) : NULL;
}
