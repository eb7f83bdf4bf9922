#include "report/eventlog.h"

#include "eventlog/range.h"

static void add_listing(ff_report *report, const char *key, const char *title,
                        const ff_listing *listing)
{
    static const ff_metric time = {.dimension = FF_DIMENSION_TIME, .unit_ns = 1};
    const ff_field fields[] = {
        {"name", "name", {"name"}, .kind = FF_CELL_NAME},
        {"first", "first", {"first"}, .kind = FF_CELL_WEIGHT, .metric = time},
        {"count", "count", {"count"}, .kind = FF_CELL_COUNT},
    };
    ff_table *table = ff_report_table(report, key, title, true);
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
    for (uint32_t i = 0; i < listing->texts.count; i++)
        json_array_append_new(table->rows,
                              json_pack("{s:o, s:I, s:I}", "name",
                                        ff_json_text(listing->texts.items[i].text), "first",
                                        (json_int_t)listing->occurrences[i].first, "count",
                                        (json_int_t)listing->occurrences[i].count));
    if (listing->unlisted == 0)
        return;
    g_autofree char *note =
        g_strdup_printf("only the first %u names of %s are listed; others occur %s times",
                        FF_MAX_LISTED, key, ff_show_count(listing->unlisted).text);
    ff_report_note(report, "%s", note);
    json_array_append_new(json_object_get(report->document, "warnings"), json_string(note));
}

/* JSON keeps its keys, but people are spared an empty table and a tree of no stacks. */
static void drop_call_tree(ff_report *report)
{
    g_ptr_array_set_size(report->tables, 0);
    for (guint i = report->facts->len; i-- > 0;)
        if (g_strcmp0(g_array_index(report->facts, ff_fact, i).label, "Call tree") == 0)
            g_array_remove_index(report->facts, i);
}

void ff_report_add_outline(ff_report *report, const ff_outline *outline)
{
    if (outline->samples == 0)
        drop_call_tree(report);
    ff_report_set(report, "eventlog",
                  json_pack("{s:o, s:I, s:I, s:I, s:I}", "runtime", ff_json_text(outline->runtime),
                            "start", (json_int_t)outline->start, "end", (json_int_t)outline->end,
                            "threads", (json_int_t)outline->threads, "samples",
                            (json_int_t)outline->samples));
    g_autofree char *words = ff_range_words(outline->start, outline->end);
    ff_report_fact(report, "Runtime", outline->runtime);
    ff_report_fact(report, "Events", words);
    ff_report_fact(report, "Threads", outline->threads ? ff_show_count(outline->threads).text : "");
    ff_report_fact(report, "Samples",
                   outline->samples ? ff_show_count(outline->samples).text
                                    : "none, so no flame graph; see `flamefold timeline`");
    add_listing(report, "markers", "Markers, for --from and --to", &outline->markers);
    add_listing(report, "spans", "User spans, for --window", &outline->spans);
}
