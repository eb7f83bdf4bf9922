#include "kind/timeline/table.h"

#include "eventlog/range.h"

static ff_report *empty_totals(const ff_run *run, const ff_notices *notices, bool windowed)
{
    ff_metric time = ff_metric_make("time", "nanoseconds", FF_DIMENSION_TIME);
    time.unit_ns = 1;
    const ff_field fields[] = {
        {windowed ? "window" : NULL, "window", {"window"}, .kind = FF_CELL_COUNT},
        {NULL, "section", {"section"}, .kind = FF_CELL_NAME},
        {"kind", "kind", {"kind"}, .kind = FF_CELL_WORDS},
        {"title", "title", {"title"}, .kind = FF_CELL_NAME},
        {"total", "total", {"total"}, .kind = FF_CELL_WEIGHT, .metric = time},
        {"share", "share", {"share"}, .kind = FF_CELL_SHARE},
    };
    ff_report *report = ff_report_new(notices, 0);
    ff_report_set(report, "input", ff_json_text(run->path));
    ff_report_describe_metric(report->document, &time);
    ff_report_set(report, "windows", json_array());
    ff_table *table = ff_report_table(report, "rows", NULL, true);
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
    ff_report_note(report, "Shares are of elapsed time. User spans leave out garbage collection.");
    return report;
}

static json_t *describe_row(const ff_rows *rows, const ff_row *row, const char *section)
{
    static const char *const kinds[] = {
        [FF_TRACK_GC] = "gc", [FF_TRACK_SPAN] = "user", [FF_TRACK_THREAD] = "thread"};
    const ff_timeline *timeline = rows->timeline;
    g_autofree char *title = ff_row_title(rows, row);
    return json_pack("{s:I, s:o, s:s, s:o, s:I, s:f}", "window",
                     (json_int_t)timeline->stretch.number, "section", ff_json_text(section), "kind",
                     row->step->kind == FF_STEP_SUM ? "sum" : kinds[row->kind], "title",
                     ff_json_text(title), "total", (json_int_t)row->total, "share",
                     ff_share(row->total, ff_timeline_length(timeline)));
}

static void describe_stretch(ff_report *report, ff_stretch stretch)
{
    json_t *windows = json_object_get(report->document, "windows");
    json_array_append_new(
        windows, json_pack("{s:I, s:I, s:I}", "window", (json_int_t)stretch.number, "start",
                           (json_int_t)stretch.start, "end", (json_int_t)stretch.end));
    g_autofree char *words = ff_range_words(stretch.start, stretch.end);
    g_autofree char *fact = g_strdup_printf(
        "%s, %s", ff_show_duration((double)(stretch.end - stretch.start)).text, words);
    const ff_table *table = report->tables->pdata[0];
    bool windowed = g_array_index(table->fields, ff_field, 0).heading != NULL;
    g_autofree char *label =
        windowed ? g_strdup_printf("Window %u", stretch.number) : g_strdup("Elapsed");
    ff_report_fact(report, label, fact);
}

ff_report *ff_report_totals(const ff_rows *rows, const ff_notices *notices, bool windowed)
{
    ff_report *report = empty_totals(&rows->timeline->run, notices, windowed);
    json_t *table = json_object_get(report->document, "rows");
    describe_stretch(report, rows->timeline->stretch);
    const char *section = NULL;
    for (size_t i = 0; i < rows->count; i++) {
        const ff_row *row = &rows->items[i];
        if (ff_row_is_section(row))
            section = row->step->title;
        else
            json_array_append_new(table, describe_row(rows, row, section));
    }
    return report;
}

static void add_extreme(ff_report *report, const char *label, const char *name, int64_t time)
{
    g_autofree char *text = g_strdup_printf("%s, %s", name, ff_show_duration((double)time).text);
    ff_report_fact(report, label, text);
}

static void add_extremes(ff_report *report, const ff_timeline *timeline)
{
    const ff_track *thread = NULL;
    const ff_track *span = NULL;
    for (uint32_t i = 0; i < timeline->active_count; i++) {
        const ff_track *track = &timeline->tracks[timeline->active[i]];
        if (track->kind == FF_TRACK_THREAD && (!thread || track->total > thread->total))
            thread = track;
        if (track->kind == FF_TRACK_SPAN && (!span || track->longest > span->longest))
            span = track;
    }
    if (thread) {
        g_autofree char *name = ff_thread_name(timeline, thread);
        add_extreme(report, "Busiest thread", name, thread->total);
    }
    if (span) {
        g_autofree char *name = ff_track_title(timeline, span);
        add_extreme(report, "Longest span", name, span->longest);
    }
}

void ff_report_highlights(ff_report *report, const ff_timeline *timeline)
{
    g_autofree char *activity = ff_timeline_describe(timeline);
    ff_report_fact(report, "Program", activity);
    const ff_track *gc = &timeline->tracks[FF_GC_TRACK];
    if (gc->active) {
        g_autofree char *pauses = g_strdup_printf(
            "%s, of which %s major; the longest took %s", ff_show_count(gc->times).text,
            ff_show_count(timeline->tracks[FF_MAJOR_TRACK].times).text,
            ff_show_duration((double)gc->longest).text);
        ff_report_fact(report, "Collections", pauses);
    }
    add_extremes(report, timeline);
}

ff_report *ff_report_timeline_summary(const ff_timeline *timeline)
{
    g_autoptr(ff_notices) none = ff_notices_new();
    ff_report *report = ff_report_new(none, 0);
    ff_report_fact(report, "Elapsed", ff_show_duration((double)ff_timeline_length(timeline)).text);
    ff_report_highlights(report, timeline);
    return report;
}
