#include "kind/latency/table.h"

#include "timeline/finding.h"

#include <math.h>

/* The slowest span of this many rows has its command printed. JSON and CSV have all. */
#define ZOOMS_SHOWN 3

static const ff_metric nanoseconds = {.dimension = FF_DIMENSION_TIME, .unit_ns = 1};

char *ff_zoom_command(const char *command, ff_timing timing)
{
    /* The margin is at least ten times what rounding moves an end by. */
    double margin = MAX((double)timing.duration / 10, 10) / 1e9;
    int decimals = (int)ceil(-log10(margin)) + 1;
    decimals = CLAMP(decimals, 0, 9);
    double from = (double)timing.start / 1e9 - margin;
    double to = (double)(timing.start + timing.duration) / 1e9 + margin;
    return g_strdup_printf("%s --from %ss --to %ss -o zoom.png", command,
                           ff_show_fixed(MAX(from, 0), decimals).text,
                           ff_show_fixed(to, decimals).text);
}

static json_t *number(int64_t value)
{
    return json_integer((json_int_t)value);
}

static json_t *number_if(bool known, int64_t value)
{
    return known ? number(value) : json_null();
}

static void add_field(ff_report *report, ff_table *table, const char *key, ff_cell_kind kind)
{
    ff_field field = {key, key, {key}, .kind = kind};
    if (kind == FF_CELL_WEIGHT)
        field.metric = nanoseconds;
    ff_report_field(report, table, field);
}

static void add_spans(ff_report *report, const ff_latency *latency)
{
    static const char *const times[] = {"total", "p50", "p90", "p99", "max"};
    if (latency->row_count == 0) {
        ff_report_set(report, "rows", json_array());
        return;
    }
    ff_table *table = ff_report_table(report, "rows", "Spans, in wall time", true);
    add_field(report, table, "name", FF_CELL_NAME);
    add_field(report, table, "count", FF_CELL_COUNT);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        add_field(report, table, times[i], FF_CELL_WEIGHT);
    for (const ff_span_row *row = latency->rows; row < latency->rows + latency->row_count; row++)
        json_array_append_new(
            table->rows,
            json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "name", ff_json_text(row->name),
                      "count", number((int64_t)row->durations.count), "total",
                      number(row->durations.total), "p50", number(row->percentiles.p50), "p90",
                      number(row->percentiles.p90), "p99", number(row->percentiles.p99), "max",
                      number(row->durations.longest.duration)));
}

static json_t *describe_bystanders(const ff_slow_span *span)
{
    json_t *list = json_array();
    for (int i = 0; i < FF_MAX_BYSTANDERS && span->bystanders[i].name; i++) {
        const ff_bystander *thread = &span->bystanders[i];
        json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "thread", number(thread->id),
                                              "name", ff_json_text(thread->name), "running",
                                              number(thread->running)));
    }
    return list;
}

static json_t *describe_slow_span(const ff_slow_span *span, const char *command)
{
    bool known = span->thread != FF_NONE;
    json_t *causes = json_object();
    int64_t blocked = 0;
    for (ff_activity cause = FF_ON_MVAR; known && cause < FF_ACTIVITIES; cause++) {
        json_object_set_new(causes, ff_activity_name(cause), number(span->parts[cause]));
        blocked += span->parts[cause];
    }
    g_autofree char *zoom = ff_zoom_command(command, span->timing);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "name",
                     ff_json_text(span->name), "start", number(span->timing.start), "duration",
                     number(span->timing.duration), "running",
                     number_if(known, span->parts[FF_RUNNING]), "gc",
                     number_if(known, span->parts[FF_PAUSED]), "blocked", number_if(known, blocked),
                     "runnable", number_if(known, span->parts[FF_RUNNABLE]), "blocked_on", causes,
                     "meanwhile", describe_bystanders(span), "zoom", ff_json_text(zoom));
}

/* People see a column for each cause that occurs, in place of their sum. */
static void add_slowest_fields(ff_report *report, ff_table *table, const GPtrArray *spans)
{
    const ff_field fields[] = {
        {"name", "name", {"name"}, .kind = FF_CELL_NAME},
        {"start", "start", {"start"}, FF_CELL_WEIGHT, .metric = nanoseconds},
        {"duration", "duration", {"duration"}, FF_CELL_WEIGHT, .metric = nanoseconds},
        {"running", "running", {"running"}, FF_CELL_WEIGHT, .metric = nanoseconds},
        {"GC", "gc", {"gc"}, FF_CELL_WEIGHT, .metric = nanoseconds},
        {"runnable", "runnable", {"runnable"}, FF_CELL_WEIGHT, .metric = nanoseconds},
        {NULL, "blocked", {"blocked"}, FF_CELL_WEIGHT, .metric = nanoseconds},
    };
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
    for (ff_activity cause = FF_ON_MVAR; cause < FF_ACTIVITIES; cause++) {
        const char *name = ff_activity_name(cause);
        ff_report_field(report, table,
                        (ff_field){ff_any_span_has(spans, cause) ? name : NULL,
                                   name,
                                   {"blocked_on", name},
                                   FF_CELL_WEIGHT,
                                   .metric = nanoseconds});
    }
    ff_report_field(
        report, table,
        (ff_field){"busiest meanwhile", NULL, {"busiest"}, FF_CELL_NAME, .optional = true});
    ff_report_field(report, table,
                    (ff_field){NULL, "meanwhile", {"meanwhile"}, .kind = FF_CELL_NAME});
    ff_report_field(report, table, (ff_field){NULL, "zoom", {"zoom"}, .kind = FF_CELL_NAME});
}

/* A table's cell holds the other threads as text. */
static json_t *row_of_slow_span(const ff_slow_span *span, json_t *described)
{
    json_t *row = json_copy(described);
    g_autofree char *all = ff_slow_span_bystanders(span);
    json_object_set_new(row, "meanwhile", ff_json_text(all));
    const ff_bystander *busiest = span->bystanders;
    if (!busiest->name)
        return row;
    g_autofree char *text =
        g_strdup_printf("%s %s", busiest->name, ff_show_duration((double)busiest->running).text);
    json_object_set_new(row, "busiest", ff_json_text(text));
    return row;
}

static void add_slowest(ff_report *report, const ff_latency *latency, const char *command)
{
    g_autoptr(json_t) list = json_array();
    ff_report_set(report, "slowest", json_incref(list));
    g_autoptr(GPtrArray) spans = ff_latency_slowest(latency);
    if (spans->len == 0)
        return;
    ff_table *table =
        ff_report_table(report, "slowest", "The slowest, and where their time went", false);
    add_slowest_fields(report, table, spans);
    for (guint i = 0; i < spans->len; i++) {
        json_t *described = describe_slow_span(spans->pdata[i], command);
        json_array_append_new(table->rows, row_of_slow_span(spans->pdata[i], described));
        json_array_append_new(list, described);
    }
}

static json_t *describe_pauses(const ff_durations *pauses)
{
    return json_pack("{s:o, s:o, s:o}", "count", number((int64_t)pauses->count), "total",
                     number(pauses->total), "longest", number(pauses->longest.duration));
}

static void add_pause_row(ff_table *table, json_t *described, const char *name)
{
    json_t *row = json_copy(described);
    json_object_set_new(row, "name", json_string(name));
    json_array_append_new(table->rows, row);
}

static json_t *add_generations(ff_table *table, const ff_latency *latency)
{
    json_t *generations = json_array();
    for (uint32_t generation = 0; generation <= FF_ANY_GENERATION; generation++) {
        if (latency->pauses[generation].count == 0)
            continue;
        bool known = generation < FF_MAX_GENERATIONS;
        json_t *described = json_pack("{s:o}", "generation", number_if(known, generation));
        json_object_update_new(described, describe_pauses(&latency->pauses[generation]));
        g_autofree char *name =
            g_strdup_printf("generation %u (%s)", generation,
                            ff_latency_is_major(latency, generation) ? "major" : "minor");
        add_pause_row(table, described, known ? name : "any generation");
        json_array_append_new(generations, described);
    }
    return generations;
}

static void add_pauses(ff_report *report, const ff_latency *latency)
{
    ff_table *table = ff_report_table(report, "gc", "GC pauses", false);
    add_field(report, table, "name", FF_CELL_WORDS);
    add_field(report, table, "count", FF_CELL_COUNT);
    add_field(report, table, "total", FF_CELL_WEIGHT);
    add_field(report, table, "longest", FF_CELL_WEIGHT);
    json_t *generations = add_generations(table, latency);
    json_t *syncs = describe_pauses(&latency->pauses[FF_SYNC_PAUSES]);
    if (latency->pauses[FF_SYNC_PAUSES].count > 0)
        add_pause_row(table, syncs, "non-moving sync");
    ff_report_set(report, "gc",
                  json_pack("{s:o, s:o, s:o}", "total", number(ff_latency_gc(latency).total),
                            "generations", generations, "syncs", syncs));
    ff_report_set(report, "allocated", number_if(latency->allocated > 0, latency->allocated));
    ff_report_set(report, "residency", number_if(latency->residency > 0, latency->residency));
}

static void add_facts(ff_report *report, const ff_latency *latency)
{
    g_autofree char *figures = ff_finding_figures(latency);
    g_autofree char *cause = ff_finding_cause(latency);
    g_autofree char *finding = g_strdup_printf("%s. %s", figures, cause);
    ff_report_fact(report, "Finding", finding);
    ff_report_fact(report, "Elapsed", ff_show_duration((double)latency->elapsed).text);
    ff_gc_totals gc = ff_latency_gc(latency);
    g_autofree char *collecting =
        g_strdup_printf("%s, %s of the time", ff_show_duration((double)gc.total).text,
                        ff_show_share(ff_share(gc.total, latency->elapsed)).text);
    if (gc.count > 0)
        ff_report_fact(report, "GC", collecting);
    if (latency->allocated > 0)
        ff_report_fact(report, "Allocated", ff_show_bytes((double)latency->allocated).text);
    if (latency->residency > 0)
        ff_report_fact(report, "Residency", ff_show_bytes((double)latency->residency).text);
}

static void add_zoom(ff_report *report, const char *subject, ff_timing timing, const char *command,
                     const char *brief)
{
    g_autofree char *zoom = ff_zoom_command(command, timing);
    g_autofree char *brief_zoom = ff_zoom_command(brief, timing);
    ff_report_command(report, subject, zoom, brief_zoom);
}

static void add_zooms(ff_report *report, const ff_latency *latency, const char *command,
                      const char *brief)
{
    for (size_t i = 0; i < MIN(latency->row_count, ZOOMS_SHOWN); i++) {
        g_autofree char *subject = g_strconcat("The slowest ", latency->rows[i].name, NULL);
        add_zoom(report, subject, latency->rows[i].durations.longest, command, brief);
    }
    if (latency->row_count == 0)
        add_zoom(report, "The longest pause", ff_finding_subject(latency), command, brief);
}

ff_report *ff_report_latency(const ff_latency *latency, const char *command, const char *brief,
                             const ff_notices *notices)
{
    ff_report *report = ff_report_new(notices, 0);
    add_facts(report, latency);
    add_spans(report, latency);
    add_slowest(report, latency, command);
    add_pauses(report, latency);
    add_zooms(report, latency, command, brief);
    return report;
}
