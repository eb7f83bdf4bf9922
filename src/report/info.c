#include "report/info.h"

#include "profile/summary.h"

#define LABELS_FOR_PEOPLE 60U

static void describe_run(ff_report *report, const ff_run *run)
{
    g_autofree char *command = ff_run_command_line(run);
    const struct {
        const char *key, *label, *text;
    } texts[] = {
        {"input", "Input", run->path},        {"format", "Format", run->format},
        {"program", "Program", run->program}, {"command_line", "Command line", command},
        {"date", "Date", run->date},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        ff_report_set(report, texts[i].key, ff_json_text(texts[i].text));
        ff_report_fact(report, texts[i].label, texts[i].text);
    }
    ff_report_set(report, "arguments", ff_json_texts(run->arguments));
    ff_report_set(report, "runtime_arguments", ff_json_texts(run->runtime_arguments));
    ff_report_set(report, "capabilities",
                  run->capabilities ? json_integer(run->capabilities) : json_null());
    if (run->capabilities)
        ff_report_fact(report, "Capabilities", ff_show_count(run->capabilities).text);
}

static void describe_labels(ff_report *report, const ff_run *run)
{
    if (!run->labels)
        return;
    ff_report_set(report, "labels", ff_json_texts(run->labels));
    guint count = g_strv_length(run->labels);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, LABELS_FOR_PEOPLE); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", run->labels[i]);
    if (count > LABELS_FOR_PEOPLE)
        g_string_append(list, ", and more that --format json lists");
    ff_report_fact(report, "Labels", list->str);
}

static void describe_header(ff_report *report, const ff_run *run)
{
    if (run->total_alloc == 0)
        return;
    ff_report_set(report, "header",
                  json_pack("{s:f, s:I, s:I, s:I}", "seconds", run->printed_seconds, "ticks",
                            (json_int_t)run->total_ticks, "tick_ns",
                            (json_int_t)run->tick_interval_ns, "bytes",
                            (json_int_t)run->total_alloc));
    g_autofree char *text = g_strdup_printf(
        "%s s%s, %s ticks of %s, %s bytes", ff_show_fixed(run->printed_seconds, 2).text,
        run->capabilities > 4 ? " (wrong above four processors)" : "",
        ff_show_count(run->total_ticks).text, ff_show_duration((double)run->tick_interval_ns).text,
        ff_show_count(run->total_alloc).text);
    ff_report_fact(report, "GHC's header", text);
}

static void describe_tree(ff_report *report, const ff_profile *profile)
{
    uint32_t depth = 0;
    for (uint32_t node = 0; node < profile->node_count; node++)
        depth = MAX(depth, profile->nodes[node].depth);
    ff_report_set(report, "stacks", json_integer(profile->node_count - 1));
    ff_report_set(report, "frames", json_integer(profile->frames.count));
    ff_report_set(report, "depth", json_integer(depth));
    g_autofree char *text =
        g_strdup_printf("%s stacks of %s distinct frames, at most %s deep",
                        ff_show_count(profile->node_count - 1).text,
                        ff_show_count(profile->frames.count).text, ff_show_count(depth).text);
    ff_report_fact(report, "Call tree", text);
}

static void describe_metrics(ff_report *report, const ff_profile *profile, int column)
{
    static const ff_field fields[] = {
        {"metric", "metric", {"metric"}, .kind = FF_CELL_NAME},
        {"total", NULL, {"amount"}, .kind = FF_CELL_WORDS},
        {"raw", "total", {"total"}, .kind = FF_CELL_COUNT},
        {"unit", "unit", {"unit"}, .kind = FF_CELL_WORDS},
        {NULL, "unit_ns", {"unit_ns"}, .kind = FF_CELL_COUNT},
        {"estimated", "estimated", {"estimated"}, .kind = FF_CELL_WORDS},
        {"default", "default", {"default"}, .kind = FF_CELL_WORDS},
    };
    ff_table *table = ff_report_table(report, "metrics", NULL, true);
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
    for (int i = 0; i < profile->column_count; i++) {
        const ff_column *weights = &profile->columns[i];
        json_t *row = json_object();
        ff_report_describe_metric(row, &weights->metric);
        json_object_set_new(row, "total", ff_json_weight(&weights->metric, weights->total));
        json_object_set_new(row, "amount",
                            json_string(ff_show_weight(&weights->metric, weights->total).text));
        json_object_set_new(row, "default", json_boolean(i == column));
        json_array_append_new(table->rows, row);
    }
}

ff_report *ff_report_info(const ff_profile *profile, int column)
{
    ff_report *report = ff_report_new(profile->notices, column);
    describe_run(report, &profile->run);
    describe_labels(report, &profile->run);
    describe_header(report, &profile->run);
    describe_tree(report, profile);
    describe_metrics(report, profile, column);
    if (profile->columns[column].metric.estimated)
        ff_report_note(report, "%s", FF_ESTIMATE_CAVEAT);
    return report;
}
