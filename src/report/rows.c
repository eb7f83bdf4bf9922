#include "report/rows.h"

#include "base/memory.h"
#include "blame/blame.h"
#include "blame/hot_spots.h"
#include "report/findings.h"

bool ff_functions_init(ff_functions *functions, const ff_profile *profile, ff_group_by by,
                       GError **error)
{
    *functions = (ff_functions){.profile = profile};
    if (!ff_groups_init(&functions->groups, profile, by, 0, error))
        return false;
    functions->next_frame = FF_NEW(uint32_t, profile->frames.count, error);
    if (!functions->next_frame)
        return false;
    for (uint32_t frame = 0; frame < profile->frames.count; frame++) {
        uint32_t first = functions->groups.keys.items[functions->groups.of_frame[frame]].value;
        functions->next_frame[frame] = frame == first ? FF_NONE : functions->next_frame[first];
        functions->next_frame[first] = frame == first ? FF_NONE : frame;
    }
    for (int column = 0; column < profile->column_count; column++) {
        functions->costs[column] = ff_group_costs(&functions->groups, profile, column, error);
        if (!functions->costs[column])
            return false;
    }
    return true;
}

bool ff_functions_blame(ff_functions *functions, int column, GError **error)
{
    const ff_profile *profile = functions->profile;
    g_autofree ff_culprit *culprits = ff_blame(profile, column, NULL, error);
    if (culprits)
        functions->blame = ff_group_blame(&functions->groups, profile, culprits, column, error);
    return functions->blame != NULL;
}

void ff_functions_clear(ff_functions *functions)
{
    g_free(functions->blame);
    ff_groups_clear(&functions->groups);
    g_free(functions->next_frame);
    for (int column = 0; column < FF_MAX_COLUMNS; column++)
        g_free(functions->costs[column]);
}

int ff_functions_compare(const ff_functions *functions, uint32_t a, uint32_t b)
{
    const ff_frame *first = ff_group_frame(&functions->groups, functions->profile, a);
    const ff_frame *second = ff_group_frame(&functions->groups, functions->profile, b);
    int order = strcmp(first->full, second->full);
    order = order ? order : strcmp(first->module, second->module);
    return order ? order : strcmp(first->source, second->source);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *relative_source(const ff_frame *frame)
{
    return frame->source;
}

static json_t *sources_of(const ff_functions *functions, uint32_t group,
                          const char *(*source_of)(const ff_frame *))
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (uint32_t frame = functions->groups.keys.items[group].value; frame != FF_NONE;
         frame = functions->next_frame[frame])
        g_ptr_array_add(sources, (char *)source_of(&functions->profile->frames.items[frame]));
    g_ptr_array_sort(sources, compare_texts);
    json_t *list = json_array();
    const char *previous = "";
    for (guint i = 0; i < sources->len; previous = sources->pdata[i++])
        if (strcmp(sources->pdata[i], previous) != 0)
            json_array_append_new(list, json_string_nocheck(sources->pdata[i]));
    return list;
}

json_t *ff_row_new(const ff_functions *functions, uint32_t group)
{
    const ff_frame *frame = ff_group_frame(&functions->groups, functions->profile, group);
    return json_pack("{s:s, s:s, s:s, s:o, s:o}", "module", frame->module, "name", frame->name,
                     "full_name", frame->full, "sources",
                     sources_of(functions, group, ff_frame_recorded_source), "relative_sources",
                     sources_of(functions, group, relative_source));
}

json_t *ff_row_cost(const ff_metric *metric, ff_cost cost)
{
    return json_pack("{s:o, s:o}", "self", ff_json_weight(metric, cost.self), "total",
                     ff_json_weight(metric, cost.total));
}

json_t *ff_row_metrics(const ff_functions *functions, uint32_t group, ff_cost *const *costs,
                       int first)
{
    json_t *metrics = json_object();
    for (int i = first; i < first + ff_profile_metric_count(functions->profile); i++) {
        const ff_metric *metric = &functions->profile->columns[i].metric;
        json_object_set_new(metrics, metric->name, ff_row_cost(metric, costs[i][group]));
    }
    return metrics;
}

void ff_row_add_costs(json_t *row, const ff_functions *functions, uint32_t group,
                      ff_cost *const *costs, int column)
{
    const ff_metric *metric = &functions->profile->columns[column].metric;
    json_object_update_new(row, ff_row_cost(metric, costs[column][group]));
    json_object_set_new(row, "metrics", ff_row_metrics(functions, group, costs, 0));
}

static bool is_own(const ff_functions *functions, uint32_t group)
{
    const ff_frames *frames = &functions->profile->frames;
    for (uint32_t frame = functions->groups.keys.items[group].value; frame != FF_NONE;
         frame = functions->next_frame[frame])
        if (ff_frame_is_own(frames, &frames->items[frame]))
            return true;
    return false;
}

json_t *ff_row_with_costs(const ff_functions *functions, uint32_t group, ff_cost *const *costs,
                          int column)
{
    json_t *row = ff_row_new(functions, group);
    ff_row_add_costs(row, functions, group, costs, column);
    if (!functions->blame)
        return row;
    const ff_metric *metric = &functions->profile->columns[column].metric;
    json_object_set_new(row, "own", json_boolean(is_own(functions, group)));
    json_object_set_new(row, "blame", ff_json_weight(metric, functions->blame[group]));
    return row;
}

void ff_report_title(ff_report *report, const ff_run *run, const char *summary)
{
    g_autofree char *title = ff_run_title(run);
    g_autofree char *line = g_strjoin(title ? ": " : "", title ? title : "", summary, NULL);
    ff_report_fact(report, NULL, line);
}

ff_report *ff_profile_report(const ff_profile *profile, int column)
{
    const ff_column *weights = &profile->columns[column];
    ff_report *report = ff_report_new(profile->notices, column);
    ff_report_describe_metric(report->document, &weights->metric);
    ff_report_set(report, "total", ff_json_weight(&weights->metric, weights->total));
    g_autofree char *summary = ff_profile_summary(profile, column);
    ff_report_title(report, &profile->run, summary);
    if (weights->metric.estimated)
        ff_report_note(report, "%s", FF_ESTIMATE_CAVEAT);
    return report;
}

ff_report *ff_findings_report(const ff_profile *profile, int column, ff_findings *findings,
                              GError **error)
{
    if (!ff_find_hot_spots(profile, column, findings, error))
        return NULL;
    ff_report *report = ff_profile_report(profile, column);
    ff_report_findings(report, findings, &profile->columns[column].metric);
    return report;
}

size_t ff_limit_rows(ff_report *report, size_t count, int limit)
{
    if (limit == 0 || count <= (size_t)limit)
        return count;
    ff_report_note(report, "The first %d of %s rows; --limit 0 shows all.", limit,
                   ff_show_count((int64_t)count).text);
    return (size_t)limit;
}

void ff_add_cost_fields(ff_report *report, ff_table *table, const ff_column *weights,
                        const char *heading, const char *key)
{
    ff_report_field(report, table,
                    (ff_field){heading, key, {key}, FF_CELL_WEIGHT, .metric = weights->metric});
    ff_report_field(
        report, table,
        (ff_field){
            "%", NULL, {key}, FF_CELL_SHARE, .metric = weights->metric, .whole = weights->total});
}

void ff_add_name_fields(ff_report *report, ff_table *table, const ff_profile *profile)
{
    const char *heading = profile->frames_are_modules ? "module" : "function";
    ff_report_field(
        report, table,
        (ff_field){heading, NULL, {"full_name"}, .kind = FF_CELL_NAME, .is_symbol = true});
    ff_report_field(report, table, (ff_field){NULL, "module", {"module"}, .kind = FF_CELL_NAME});
    ff_report_field(report, table, (ff_field){NULL, "name", {"name"}, .kind = FF_CELL_NAME});
}

void ff_add_other_fields(ff_report *report, ff_table *table, const ff_profile *profile, int column,
                         const char *part)
{
    static const char *const parts[] = {"self", "total"};
    for (int i = 0; i < profile->column_count; i++) {
        const ff_metric *metric = &profile->columns[i].metric;
        /* The entries of all that a function calls mean little; its own are its calls. */
        bool is_entries = ff_metric_counts_calls(metric);
        for (size_t p = 0; p < G_N_ELEMENTS(parts); p++) {
            bool for_people = i != column && strcmp(parts[p], is_entries ? "self" : part) == 0;
            g_autofree char *key = g_strconcat(metric->name, "_", parts[p], NULL);
            g_autofree char *heading = is_entries ? g_strdup(metric->name)
                                                  : g_strconcat(parts[p], " ", metric->name, NULL);
            ff_report_field(report, table,
                            (ff_field){.heading = for_people ? heading : NULL,
                                       .key = key,
                                       .path = {"metrics", metric->name, parts[p]},
                                       .kind = FF_CELL_WEIGHT,
                                       .metric = *metric,
                                       .optional = true});
        }
    }
    ff_report_field(report, table,
                    (ff_field){"source",
                               NULL,
                               {"relative_sources"},
                               FF_CELL_NAME,
                               .optional = true,
                               .is_source = true});
    ff_report_field(report, table, (ff_field){NULL, "sources", {"sources"}, .kind = FF_CELL_NAME});
}
