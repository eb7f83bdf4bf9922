#include "layout/timeline/strips.h"

#include "base/units.h"
#include "layout/label.h"

#include <math.h>

#define MARKER_LINES 3
#define STRIP_GAP 6
/* With more, their lines would hide the rows, so they shrink to ticks. */
#define MOST_FULL_MARKERS 40

static int strip_height(const ff_page *page)
{
    return (int)lround(page->font.size * 3.2);
}

int64_t ff_strips_heap_peak(const ff_timeline *timeline)
{
    int64_t peak = 0;
    for (uint32_t i = 0; i < timeline->bucket_count; i++)
        peak = MAX(peak, MAX(timeline->buckets[i].heap_size, timeline->buckets[i].heap_live));
    return peak;
}

static int count_markers(const ff_timeline *timeline)
{
    int count = 0;
    for (uint32_t i = 0; i < timeline->bucket_count; i++)
        count += timeline->buckets[i].marker != NULL;
    return count;
}

static bool shows_loss(const ff_timeline *timeline)
{
    int64_t margin = ff_timeline_length(timeline) / 1000;
    return timeline->lost_from >= timeline->stretch.start &&
           timeline->lost_from < timeline->stretch.end - margin;
}

int ff_strips_height(const ff_page *page, const ff_timeline *timeline)
{
    int strips = timeline->threads_ran + (ff_strips_heap_peak(timeline) > 0);
    return strips * (strip_height(page) + STRIP_GAP) +
           MIN(count_markers(timeline) + shows_loss(timeline), MARKER_LINES) * ff_axis_height(page);
}

ff_colour ff_strips_heap_colour(const ff_page *page, bool live)
{
    ff_colour violet = page->style->theme == FF_THEME_DARK ? 0xB9A2F0 : 0x6F4FB0;
    return ff_colour_mix(page->theme->background, violet, live ? 0.9 : 0.35);
}

static int marker_x(const ff_plot *plot, int64_t time)
{
    return MIN(ff_axis_x(&plot->axis, time), plot->axis.left + plot->axis.width - 1);
}

typedef struct {
    double free_from[MARKER_LINES];
    int lines_used;
} label_lines;

/* A label stands right of its line, or left of it at the picture's edge. */
static void label_marker(const ff_plot *plot, label_lines *lines, int64_t time, const char *text,
                         ff_colour colour)
{
    const ff_page *page = plot->page;
    int x = marker_x(plot, time);
    int height = ff_axis_height(page);
    g_autofree char *fitted =
        ff_label_fit(page->measurer, text, page->font, plot->axis.width / 3.0);
    double width = fitted ? ff_page_measure(page, fitted, page->font) : 0;
    double left = x + 5 + width <= page->right ? x + 5 : round(x - 4 - width);
    int line = 0;
    while (line < MARKER_LINES && lines->free_from[line] > MIN(left, x))
        line++;
    if (!fitted || line == MARKER_LINES)
        return;
    int top = page->y + line * height;
    ff_scene_label(page->scene, (ff_label){fitted, left, ff_label_baseline(top, height, page->font),
                                           page->font, colour});
    ff_scene_fill(page->scene, FF_LAYER_FRONT, (ff_rect){x, top + 3, 1, height - 3}, colour);
    g_autofree char *tooltip =
        g_strdup_printf("%s\nat %s", text, ff_show_duration((double)time).text);
    ff_scene_tooltip(page->scene, (ff_rect){(int)left, top, (int)ceil(width), height}, tooltip);
    lines->free_from[line] = MAX(left + width, x) + page->font.size / 2;
    lines->lines_used = MAX(lines->lines_used, line + 1);
}

void ff_strips_marker_labels(const ff_plot *plot)
{
    const ff_timeline *timeline = plot->timeline;
    ff_page *page = plot->page;
    label_lines lines = {0};
    if (shows_loss(timeline))
        label_marker(plot, &lines, timeline->lost_from, "events are missing from here",
                     page->theme->warning_ink);
    for (uint32_t i = 0; i < timeline->bucket_count; i++) {
        const ff_bucket *bucket = &timeline->buckets[i];
        if (!bucket->marker)
            continue;
        g_autofree char *text = bucket->marker_count == 1
                                    ? g_strdup(bucket->marker)
                                    : g_strdup_printf("%s and %s more", bucket->marker,
                                                      ff_show_count(bucket->marker_count - 1).text);
        label_marker(plot, &lines, bucket->marker_time, text, page->theme->ink);
    }
    page->y += lines.lines_used * ff_axis_height(page);
}

void ff_strips_marker_lines(const ff_plot *plot, int top, int bottom)
{
    const ff_timeline *timeline = plot->timeline;
    const ff_page *page = plot->page;
    int height = count_markers(timeline) > MOST_FULL_MARKERS ? STRIP_GAP - 2 : bottom - top;
    int lost_x = shows_loss(timeline) ? marker_x(plot, timeline->lost_from) : -1;
    if (lost_x >= 0)
        ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){lost_x, top, 1, bottom - top},
                      page->theme->warning_ink);
    int last_x = -1;
    for (uint32_t i = 0; i < timeline->bucket_count; i++) {
        int x = marker_x(plot, timeline->buckets[i].marker_time);
        if (!timeline->buckets[i].marker || x == last_x || x == lost_x)
            continue;
        ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){x, top, 1, height}, page->theme->ink);
        last_x = x;
    }
}

/* Fills a column of the strip between two parts of its height. */
static void draw_bar(const ff_plot *plot, uint32_t column, double low, double high,
                     ff_colour colour)
{
    const ff_page *page = plot->page;
    int height = strip_height(page);
    int bottom = page->y + height - (int)lround(MIN(low, 1) * height);
    int top = page->y + height - (int)lround(MIN(high, 1) * height);
    int x = ff_plot_x(plot, column);
    ff_scene_fill(page->scene, FF_LAYER_BOXES,
                  (ff_rect){x, top, ff_plot_x(plot, column + 1) - x, bottom - top}, colour);
}

static void finish_strip(const ff_plot *plot, const char *title, const char *figure,
                         const char *tooltip)
{
    ff_page *page = plot->page;
    int height = strip_height(page);
    ff_plot_caption(plot, height, title, figure);
    ff_scene_tooltip(page->scene, (ff_rect){page->left, page->y, page->right - page->left, height},
                     tooltip);
    page->y += height + STRIP_GAP;
}

/* The track's share of a column. `next` is its first cell not yet counted. */
static double take_share(const ff_plot *plot, const ff_track *track, uint32_t column,
                         uint32_t *next)
{
    uint32_t end = ff_plot_bucket(plot, column + 1);
    double sum = 0;
    for (; *next < track->cell_count && track->cells[*next].bucket < end; ++*next)
        sum += (double)track->cells[*next].share;
    return sum / (end - ff_plot_bucket(plot, column));
}

void ff_strips_activity(const ff_plot *plot)
{
    const ff_page *page = plot->page;
    const ff_track *tracks = plot->timeline->tracks;
    if (!plot->timeline->threads_ran)
        return;
    ff_scene_fill(page->scene, FF_LAYER_GRID,
                  (ff_rect){plot->axis.left, page->y, plot->axis.width, strip_height(page)},
                  page->theme->neutral);
    for (uint32_t column = 0, next_work = 0, next_gc = 0; column < plot->column_count; column++) {
        double work = take_share(plot, &tracks[FF_WORK_TRACK], column, &next_work);
        double gc = take_share(plot, &tracks[FF_GC_TRACK], column, &next_gc);
        draw_bar(plot, column, 0, work, ff_plot_colour(page, FF_TRACK_WORK, FF_SHADES));
        draw_bar(plot, column, work, work + gc, ff_plot_colour(page, FF_TRACK_GC, FF_SHADES));
    }
    finish_strip(plot, "Program", ff_show_duration((double)ff_timeline_length(plot->timeline)).text,
                 "Program\nfrom the bottom: some thread runs, garbage is collected, all wait");
}

void ff_strips_heap(const ff_plot *plot)
{
    const ff_bucket *buckets = plot->timeline->buckets;
    int64_t peak = ff_strips_heap_peak(plot->timeline);
    if (peak == 0)
        return;
    for (uint32_t column = 0; column < plot->column_count; column++) {
        double size = 0;
        double live = 0;
        for (uint32_t i = ff_plot_bucket(plot, column); i < ff_plot_bucket(plot, column + 1); i++) {
            size = MAX(size, ff_share(buckets[i].heap_size, peak));
            live = MAX(live, ff_share(buckets[i].heap_live, peak));
        }
        draw_bar(plot, column, 0, live, ff_strips_heap_colour(plot->page, true));
        draw_bar(plot, column, live, size, ff_strips_heap_colour(plot->page, false));
    }
    finish_strip(plot, "Heap, up to", ff_show_bytes((double)peak).text,
                 "Heap\nits size, and the live data at the last major collection");
}
