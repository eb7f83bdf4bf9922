#include "kind/heap/table.h"

#include "base/memory.h"
#include "report/findings.h"
#include "report/rows.h"

#define SPARKS 20U
#define CALLERS_SHOWN 3

typedef struct {
    uint32_t band;
    int64_t peak, at_peak, at_first;
} summary;

static int compare_summaries(const void *first, const void *second, void *unused)
{
    (void)unused;
    const summary *a = first;
    const summary *b = second;
    if (a->peak != b->peak)
        return ff_descending(a->peak, b->peak);
    return ff_descending(a->at_peak, b->at_peak);
}

/* One for each band, the largest first. */
static summary *summarise(const ff_heap *heap, GError **error)
{
    const ff_series *series = &heap->censuses;
    summary *bands = FF_NEW(summary, heap->band_count, error);
    if (!bands)
        return NULL;
    for (uint32_t band = 0; band < heap->band_count; band++)
        bands[band] = (summary){.band = band, .peak = ff_series_band_peak(series, band)};
    for (size_t row = 0; row < series->peak.count; row++)
        bands[series->peak.rows[row].band].at_peak = series->peak.rows[row].amount;
    for (size_t row = 0; row < series->first.count; row++)
        bands[series->first.rows[row].band].at_first = series->first.rows[row].amount;
    ff_sort(bands, heap->band_count, sizeof *bands, compare_summaries, NULL);
    return bands;
}

/* The most that the band had in each part of the run. */
static json_t *sparkline(const ff_series *series, const summary *band)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const size_t highest = G_N_ELEMENTS(bars) - 1;
    ff_band_range ranges[FF_MAX_SLICES];
    ff_series_ranges(series, band->band, ranges);
    size_t count = MIN(series->slice_count, SPARKS);
    int64_t sparks[SPARKS] = {0};
    for (size_t i = 0; i < series->slice_count; i++) {
        int64_t *spark = &sparks[i * count / series->slice_count];
        *spark = MAX(*spark, ranges[i].high);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        double height = ff_share(sparks[i], band->peak) * (double)highest;
        g_string_append(line, bars[(size_t)(height + 0.5)]);
    }
    return json_string(line->str);
}

static json_t *text_or_null(const char *text)
{
    return ff_json_text(text[0] ? text : NULL);
}

static json_t *row_of(const ff_heap *heap, const summary *band)
{
    const ff_frame *frame = ff_band_frame(heap, band->band);
    g_autofree char *name = ff_band_name(heap, band->band, FF_ALL_CALLERS);
    return json_pack("{s:o, s:o, s:o, s:I, s:I, s:I}", "name", ff_json_text(name), "module",
                     text_or_null(frame->module), "source",
                     text_or_null(ff_frame_recorded_source(frame)), "peak", (json_int_t)band->peak,
                     "at_peak", (json_int_t)band->at_peak, "growth",
                     (json_int_t)(band->at_peak - band->at_first));
}

/* A copy of the row, with what only people see. */
static json_t *row_for_people(const ff_heap *heap, const summary *band, json_t *row)
{
    g_autofree char *name = ff_band_name(heap, band->band, 0);
    g_autofree char *callers = ff_band_callers(heap, band->band, CALLERS_SHOWN);
    json_t *copy = json_copy(row);
    json_object_set_new(copy, "band", ff_json_text(name));
    json_object_set_new(copy, "relative_source",
                        text_or_null(ff_band_frame(heap, band->band)->source));
    json_object_set_new(copy, "callers", text_or_null(callers));
    json_object_set_new(copy, "sparkline", sparkline(&heap->censuses, band));
    return copy;
}

static void add_fields(ff_report *report, ff_table *table, int64_t peak)
{
    const ff_metric bytes = ff_live_metric();
    const ff_field fields[] = {
        {NULL, "name", {"name"}, .kind = FF_CELL_NAME},
        {NULL, "module", {"module"}, .kind = FF_CELL_NAME},
        {"peak", "peak", {"peak"}, FF_CELL_WEIGHT, .metric = bytes},
        {"at peak", "at_peak", {"at_peak"}, FF_CELL_WEIGHT, .metric = bytes},
        {"%", NULL, {"at_peak"}, FF_CELL_SHARE, .metric = bytes, .whole = peak},
        {"growth", "growth", {"growth"}, FF_CELL_CHANGE, .metric = bytes},
        {"over time", NULL, {"sparkline"}, .kind = FF_CELL_WORDS},
        {"band", NULL, {"band"}, .kind = FF_CELL_NAME},
        {"source", NULL, {"relative_source"}, FF_CELL_NAME, .optional = true},
        {NULL, "source", {"source"}, .kind = FF_CELL_NAME},
        {"callers", NULL, {"callers"}, FF_CELL_NAME, .optional = true},
    };
    ff_report_fields(report, table, fields, G_N_ELEMENTS(fields));
}

static bool add_rows(ff_report *report, const ff_heap *heap, const char *key, const char *title,
                     int limit, json_t *rows, GError **error)
{
    if (heap->band_count == 0)
        return true;
    g_autofree summary *bands = summarise(heap, error);
    if (!bands)
        return false;
    size_t count = 0;
    while (count < heap->band_count && bands[count].peak > 0)
        count++;
    ff_table *table = ff_report_table(report, key, title, false);
    add_fields(report, table, heap->censuses.peak.total);
    for (size_t i = 0, shown = ff_limit_rows(report, count, limit); i < shown; i++) {
        json_t *row = row_of(heap, &bands[i]);
        json_array_append_new(table->rows, row_for_people(heap, &bands[i], row));
        json_array_append_new(rows, row);
    }
    return true;
}

/* Massif's live data is its censuses' total, and has nothing to do with a collector. */
static bool has_residency(const ff_heap *heap)
{
    return heap->live.count > 0 && !ff_heap_is_massifs(heap);
}

static void set_figures(json_t *object, const ff_heap *heap)
{
    const ff_census *peak = ff_heap_peak(heap);
    json_object_set_new(object, "clock", json_string(ff_heap_clock_name(heap)));
    json_object_set_new(object, "censuses", json_integer(heap->censuses.count));
    json_object_set_new(
        object, "peak",
        json_pack("{s:I, s:I}", "time", (json_int_t)peak->time, "bytes", (json_int_t)peak->total));
    json_object_set_new(object, "residency",
                        has_residency(heap) ? json_integer(heap->live.peak.total) : json_null());
}

static void add_sizes(ff_report *report, const ff_heap *heap, const char *label)
{
    if (!has_residency(heap))
        return;
    g_autofree char *text =
        g_strdup_printf("at most %s live after a major GC, in a heap of at most %s",
                        ff_show_bytes((double)heap->live.peak.total).text,
                        ff_show_bytes((double)heap->size.peak.total).text);
    ff_report_fact(report, label, text);
}

typedef struct {
    const char *key, *title;
    const char *residency; /* a label */
} side;

static bool add_heap(ff_report *report, json_t *object, const ff_heap *heap, const ff_leaks *leaks,
                     const side *names, int limit, GError **error)
{
    set_figures(object, heap);
    g_autofree char *name = ff_name_of_leak(heap, leaks);
    json_object_set_new(object, "growing", ff_json_text(name));
    add_sizes(report, heap, names->residency);
    g_autoptr(json_t) rows = json_array();
    json_object_set(object, "rows", rows);
    return add_rows(report, heap, names->key, names->title, limit, rows, error);
}

ff_report *ff_report_heap(const ff_heaps *all, const ff_findings *findings,
                          const ff_notices *notices, int limit, GError **error)
{
    static const side only = {"rows", NULL, "Residency"};
    static const side before = {"before", "Before", "Residency before"};
    static const side after = {"after", "After", "Residency after"};
    const ff_heap *heaps = all->heaps;
    size_t count = all->count;
    const ff_heap *last = &heaps[count - 1];
    g_autoptr(ff_report) report = ff_report_new(notices, 0);
    g_autofree char *title = ff_heap_summary(heaps, count);
    ff_report_title(report, &last->profile->run, title);
    const ff_metric bytes = ff_live_metric();
    ff_report_findings(report, findings, &bytes);
    g_autoptr(json_t) earlier = json_object();
    if (count > 1 && !add_heap(report, earlier, heaps, all->leaks, &before, limit, error))
        return NULL;
    if (!add_heap(report, report->document, last, &all->leaks[count - 1],
                  count > 1 ? &after : &only, limit, error))
        return NULL;
    if (count > 1)
        ff_report_set(report, "before", g_steal_pointer(&earlier));
    ff_report_note(report, "%sThe clock is %s.",
                   last->band_count ? "Growth is from the start to the heap's peak. " : "",
                   ff_heap_clock_words(last));
    return g_steal_pointer(&report);
}

void ff_report_add_heap(ff_report *report, const ff_heap *heap)
{
    json_t *object = json_object();
    set_figures(object, heap);
    ff_report_set(report, "heap", object);
    add_sizes(report, heap, "Residency");
    if (heap->censuses.count == 0)
        return;
    g_autofree char *about = ff_heap_summary(heap, 1);
    g_autofree char *text = g_strdup_printf("%s, of the %s; see `flamefold heap`",
                                            ff_show_count(heap->censuses.count).text, about);
    ff_report_fact(report, "Censuses", text);
}
