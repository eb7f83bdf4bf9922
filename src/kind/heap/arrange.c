#include "kind/heap/arrange.h"

/* What one plot borrows. */
typedef struct {
    char *title, *peak_label;
    int64_t times[FF_MAX_KEPT_CENSUSES];
    double values[FF_MAX_KEPT_CENSUSES * (FF_MAX_DRAWN_BANDS + 1)]; /* if they are made here */
    ff_area_point points[2][FF_MAX_KEPT_CENSUSES];
    ff_figure figures[2];
    ff_area_line lines[2];
    ff_area_mark marks[1 + FF_MAX_MARKERS];
} plot_parts;

typedef struct {
    const ff_heap *heaps;
    size_t count;
    ff_heap_bands bands;
    plot_parts *parts;
    ff_page page;
} picture;

static void picture_clear(picture *p)
{
    for (size_t i = 0; i < p->count; i++) {
        g_free(p->parts[i].title);
        g_free(p->parts[i].peak_label);
    }
    g_free(p->parts);
    ff_heap_bands_clear(&p->bands);
    ff_page_clear(&p->page);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture, picture_clear)

static void draw_heading(picture *p, const ff_findings *findings, const ff_notices *notices)
{
    const ff_heap *last = &p->heaps[p->count - 1];
    g_auto(ff_heading) heading = {0};
    ff_heading_of_run(&heading, p->page.style, &last->profile->run, notices, 0);
    heading.summary = ff_heap_summary(p->heaps, p->count);
    heading.findings = findings;
    ff_page_heading(&p->page, &heading);
}

static void add_line(const picture *p, plot_parts *parts, ff_area_plot *plot,
                     const ff_series *series, const char *name, ff_pen pen)
{
    if (series->count == 0)
        return;
    size_t place = plot->line_count++;
    for (size_t i = 0; i < series->kept_count; i++)
        parts->points[place][i] = (ff_area_point){series->kept[i].time, series->kept[i].total};
    parts->figures[place] = ff_show_bytes((double)series->peak.total);
    parts->lines[place] = (ff_area_line){name, p->count == 1 ? parts->figures[place].text : NULL,
                                         pen, parts->points[place], series->kept_count};
}

static void add_marks(const ff_heap *heap, plot_parts *parts, ff_area_plot *plot)
{
    const ff_census *peak = ff_heap_peak(heap);
    parts->peak_label = g_strconcat("peak ", ff_show_bytes((double)peak->total).text, NULL);
    if (peak->total > 0)
        parts->marks[plot->mark_count++] =
            (ff_area_mark){peak->time, parts->peak_label, peak->total, true};
    for (guint i = 0; heap->markers && i < heap->markers->len; i++) {
        const ff_marker *marker = &g_array_index(heap->markers, ff_marker, i);
        parts->marks[plot->mark_count++] = (ff_area_mark){.x = marker->time, .text = marker->text};
    }
}

static void divide_totals(const ff_heap *heap, size_t band_count, plot_parts *parts,
                          ff_area_plot *plot)
{
    for (size_t i = 0; i < heap->live.kept_count; i++) {
        const ff_census *snapshot = &heap->live.kept[i];
        ff_between place = ff_heap_between(heap, snapshot);
        const double *before = &plot->values[place.before * band_count];
        const double *after = &plot->values[place.after * band_count];
        double *values = &parts->values[i * band_count];
        double sum = 0;
        for (size_t band = 0; band < band_count; band++) {
            values[band] = before[band] + (after[band] - before[band]) * place.way;
            sum += values[band];
        }
        for (size_t band = 0; band < band_count; band++)
            values[band] *= (double)snapshot->total / MAX(sum, 1);
        parts->times[i] = snapshot->time;
    }
    plot->count = heap->live.kept_count;
    plot->values = parts->values;
}

static ff_area_plot plot_of(const picture *p, size_t side)
{
    const ff_heap *heap = &p->heaps[side];
    const ff_theme *theme = p->page.theme;
    plot_parts *parts = &p->parts[side];
    g_autofree char *name = ff_style_side(p->page.style, (int)side, heap->profile->run.input);
    if (p->count > 1)
        parts->title = g_strdup_printf("%s: %s", side == FF_BEFORE ? "Before" : "After", name);
    ff_area_plot plot = {.title = parts->title,
                         .count = heap->censuses.kept_count,
                         .x = parts->times,
                         .values = p->bands.values[side],
                         .lines = parts->lines,
                         .marks = parts->marks};
    for (size_t i = 0; i < plot.count; i++)
        parts->times[i] = heap->censuses.kept[i].time;
    add_marks(heap, parts, &plot);
    if (heap->is_part)
        return plot;
    bool is_massif = ff_heap_is_massifs(heap);
    if (is_massif && plot.count > 0)
        divide_totals(heap, p->bands.count, parts, &plot);
    else
        add_line(p, parts, &plot, &heap->live, "live data", (ff_pen){theme->ink, 1.5, false});
    add_line(p, parts, &plot, &heap->size, is_massif ? "with malloc's overhead" : "heap size",
             (ff_pen){theme->quiet_ink, 1.5, true});
    return plot;
}

/* What a reader must know about the bands and lines, or should do next. */
static const char *remark_on(const ff_heap *heap)
{
    if (heap->band_count == 0)
        return "To see what the data is, run with +RTS -hT -l, which needs no profiling build.";
    if (heap->sample_bytes > 0)
        return "Sizes are sampled. A band names what made the data, not what keeps it.";
    if (ff_heap_is_massifs(heap))
        return "Between the snapshots that have a tree, the bands are estimates.";
    switch (heap->breakdown) {
    case FF_BANDS_COST_CENTRES:
    case FF_BANDS_INFO_TABLES:
    case FF_BANDS_CALL_STACKS:
        return "A band is named for the code that made the data, which may not be what keeps it.";
    case FF_BANDS_RETAINERS:
        return "A band is named for what keeps the data alive.";
    default:
        return "To see which function made the data, record with +RTS -hc or -hi.";
    }
}

static char *footnote_of(const picture *p)
{
    const ff_heap *first = &p->heaps[0];
    const ff_heap *last = &p->heaps[p->count - 1];
    GString *text = g_string_new("The axis is ");
    if (first->clock != last->clock)
        g_string_append_printf(text, "%s above, and below it is ", ff_heap_clock_words(first));
    g_string_append_printf(text, "%s. %s", ff_heap_clock_words(last), remark_on(last));
    bool is_profiling_build = last->breakdown != FF_BANDS_CLOSURE_TYPES &&
                              last->breakdown != FF_BANDS_INFO_TABLES && !ff_heap_is_massifs(last);
    if (last->band_count && last->live.count && !last->is_part && is_profiling_build)
        g_string_append(text, " Only the lines count the profiler's own two words in each object.");
    return g_string_free(text, FALSE);
}

ff_scene *ff_layout_heap(const ff_heaps *all, const ff_findings *findings,
                         const ff_notices *notices, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const ff_heap *heaps = all->heaps;
    size_t count = all->count;
    g_auto(picture) p = {heaps, count, .parts = g_new0(plot_parts, count)};
    if (!ff_heap_bands_init(&p.bands, all, style, error))
        return NULL;
    ff_page_begin(&p.page, style, measurer);
    draw_heading(&p, findings, notices);

    ff_area_plot plots[FF_MAX_HEAPS];
    for (size_t side = 0; side < count; side++)
        plots[side] = plot_of(&p, side);
    ff_area_chart chart = {.metric = ff_live_metric(),
                           .bands = p.bands.bands,
                           .band_count = p.bands.count,
                           .legend_title = count == 1 || p.bands.count ? "At most:" : NULL,
                           .start = MIN(heaps[0].start, heaps[count - 1].start),
                           .end = MAX(heaps[0].end, heaps[count - 1].end),
                           .x_is_count = !ff_heap_is_timed(heaps),
                           .plots = plots,
                           .plot_count = count};
    ff_area_draw(&p.page, &chart);
    g_autofree char *footnote = footnote_of(&p);
    return ff_page_finish(&p.page, footnote, error);
}
