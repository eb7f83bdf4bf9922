#include "kind/latency/arrange.h"

#include "base/units.h"
#include "kind/latency/bars.h"
#include "kind/latency/dots.h"
#include "layout/activity_colours.h"
#include "layout/label.h"
#include "timeline/finding.h"

#include <math.h>

/* In font sizes. */
#define MAIN_CHART_HEIGHT 15
#define OTHER_CHART_HEIGHT 9
#define ROOM_FOR_OTHER_ROWS 20

/* Of the room that is left on the page. */
#define SHARE_OF_A_CHART 0.4

/* How many names besides the first have a bar. */
#define OTHER_BARS 3

/* The finding is about the slowest span, so pauses alone get only a remark. */
static void find_cause(const ff_latency *latency, ff_findings *findings)
{
    g_autofree char *cause = ff_finding_cause(latency);
    if (latency->row_count == 0) {
        findings->remark = g_steal_pointer(&cause);
        return;
    }
    const ff_span_row *row = latency->rows;
    ff_finding *finding =
        ff_findings_add_named(findings, row->name, row->durations.longest.duration);
    ff_finding_say(finding, "%.*s", (int)(strlen(cause) - strlen(".")), cause);
}

static void draw_heading(ff_page *page, const ff_latency_picture *picture,
                         const ff_findings *findings)
{
    const ff_latency *latency = picture->latency;
    g_auto(ff_heading) heading = {0};
    ff_heading_of_run(&heading, page->style, &latency->run, picture->notices, 0);
    heading.summary = ff_finding_figures(latency);
    heading.findings = findings;
    ff_page_heading(page, &heading);
}

static void draw_section(ff_page *page, const char *title)
{
    ff_font font = {page->font.size, true};
    int height = (int)lround(font.size * 2);
    page->y += height / 6;
    ff_rect rule = {page->left, page->y, page->right - page->left, 1};
    bool is_first = page->scene->labels->len == 0;
    if (!is_first)
        ff_scene_fill(page->scene, FF_LAYER_GRID, rule, page->theme->rule);
    int baseline = ff_label_baseline(page->y, height, font);
    ff_label label = {title, page->left, baseline, font, .colour = page->theme->ink};
    ff_page_label(page, label, page->right - page->left);
    page->y += height;
}

static void draw_series_legend(ff_page *page, const ff_dot_chart *chart)
{
    g_autoptr(GArray) legend = ff_legend_new();
    for (const ff_dot_series *series = chart->series; series < chart->series + chart->count;
         series++) {
        size_t count = series->durations->count;
        ff_figure longest = ff_show_duration((double)series->durations->longest.duration);
        g_autofree char *figure =
            g_strdup_printf("× %s, up to %s", ff_show_count((int64_t)count).text, longest.text);
        ff_legend_add(legend, series->name, count == 1 ? longest.text : figure, &series->colour, 1);
    }
    ff_page_legend(page, legend);
}

static int chart_height(const ff_page *page, bool is_main)
{
    double usual = page->font.size * (is_main ? MAIN_CHART_HEIGHT : OTHER_CHART_HEIGHT);
    return ff_page_plot_height(page, (int)lround(usual), SHARE_OF_A_CHART);
}

static void draw_first_row(ff_page *page, const ff_axis *axis, const ff_span_row *row)
{
    g_autofree char *title = g_strdup_printf("How long each %s took, by when it began", row->name);
    draw_section(page, title);
    ff_dot_series series = {row->name, &row->durations, ff_ink_colour(page, FF_INK_SPAN)};
    ff_dot_chart chart = {&series, 1, .height = chart_height(page, row->durations.count > 1)};
    if (row->durations.count > 1)
        chart.percentiles = &row->percentiles;
    ff_dots_draw(page, axis, &chart);
}

static void draw_slowest(ff_page *page, const ff_latency *latency)
{
    g_autoptr(GPtrArray) spans = g_ptr_array_new();
    for (size_t i = 0; i < MIN(latency->row_count, 1 + OTHER_BARS); i++) {
        const ff_span_row *row = &latency->rows[i];
        for (uint32_t place = 0; place < (i == 0 ? row->slowest_count : 1); place++)
            if (row->slowest[place].thread != FF_NONE)
                g_ptr_array_add(spans, &row->slowest[place]);
    }
    if (spans->len == 0)
        return;
    draw_section(page, "Where the slowest spent their time");
    ff_slow_bars_draw(page, spans);
}

static void draw_other_rows(ff_page *page, const ff_axis *axis, const ff_latency *latency)
{
    size_t others = latency->row_count - 1;
    size_t count = MIN(others, FF_NAME_COLOURS);
    ff_dot_series series[FF_NAME_COLOURS];
    for (size_t i = 0; i < count; i++) {
        const ff_span_row *row = &latency->rows[1 + i];
        series[i] = (ff_dot_series){row->name, &row->durations, ff_name_colour(page, i)};
    }
    g_autofree char *some = g_strdup_printf("Other spans: %zu of %zu names", count, others);
    draw_section(page, count < others ? some : "Other spans");
    ff_dot_chart chart = {series, count, .height = chart_height(page, false)};
    draw_series_legend(page, &chart);
    ff_dots_draw(page, axis, &chart);
}

static ff_dot_series series_of_generation(const ff_page *page, const ff_latency *latency,
                                          uint32_t generation)
{
    const ff_durations *durations = &latency->pauses[generation];
    if (ff_latency_is_major(latency, generation))
        return (ff_dot_series){"major GC", durations, ff_ink_colour(page, FF_INK_MAJOR_GC)};
    ff_colour minor = ff_ink_colour(page, FF_INK_MINOR_GC);
    if (generation == FF_ANY_GENERATION)
        return (ff_dot_series){"GC", durations, minor};
    if (generation == 0)
        return (ff_dot_series){"minor GC", durations, minor};
    return (ff_dot_series){"middle generation", durations,
                           ff_colour_mix(minor, ff_ink_colour(page, FF_INK_MAJOR_GC), 0.5)};
}

static void draw_pauses(ff_page *page, const ff_axis *axis, const ff_latency *latency)
{
    ff_dot_series series[FF_PAUSE_KINDS];
    ff_dot_chart chart = {series, .height = chart_height(page, latency->row_count == 0)};
    for (uint32_t generation = 0; generation <= FF_ANY_GENERATION; generation++)
        if (latency->pauses[generation].count > 0)
            series[chart.count++] = series_of_generation(page, latency, generation);
    if (latency->pauses[FF_SYNC_PAUSES].count > 0)
        series[chart.count++] = (ff_dot_series){"sync pause", &latency->pauses[FF_SYNC_PAUSES],
                                                ff_ink_colour(page, FF_INK_SYNC)};
    if (chart.count == 0)
        return;
    ff_percentiles percentiles = ff_durations_percentiles(latency->pauses, FF_PAUSE_KINDS);
    chart.percentiles = &percentiles;
    ff_gc_totals gc = ff_latency_gc(latency);
    g_autofree char *title =
        g_strdup_printf("GC pauses: %s, or %s of the time", ff_show_duration((double)gc.total).text,
                        ff_show_share(ff_share(gc.total, latency->elapsed)).text);
    draw_section(page, title);
    draw_series_legend(page, &chart);
    ff_dots_draw(page, axis, &chart);
}

ff_scene *ff_layout_latency(const ff_latency_picture *picture, const ff_style *style,
                            ff_measurer *measurer, GError **error)
{
    const ff_latency *latency = picture->latency;
    g_auto(ff_findings) findings = {0};
    find_cause(latency, &findings);
    g_auto(ff_page) page = {0};
    ff_page_begin(&page, style, measurer);
    draw_heading(&page, picture, &findings);
    ff_axis axis = ff_dots_axis(&page, latency->start, latency->end);
    if (latency->row_count > 0)
        draw_first_row(&page, &axis, latency->rows);
    draw_slowest(&page, latency);
    if (latency->row_count > 1 && ff_page_room(&page) >= ROOM_FOR_OTHER_ROWS * style->font_size)
        draw_other_rows(&page, &axis, latency);
    draw_pauses(&page, &axis, latency);
    g_autofree char *footnote = g_strdup_printf(
        "Durations are wall time; a dot's tail reaches to its end. To look closer: %s",
        picture->zoom);
    return ff_page_finish(&page, footnote, error);
}
