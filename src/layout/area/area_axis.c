#include "layout/area/area_axis.h"

#include "layout/label.h"
#include "layout/markers.h"

#include <math.h>

#define DOT_WIDTH 7
#define TICK_HEIGHT 4

/* In font sizes. */
#define WIDEST_NAME 14
#define COUNT_TICK_GAP 9

double ff_area_x(const ff_area_frame *frame, int64_t x)
{
    const ff_area_chart *chart = frame->chart;
    double part = (double)(x - chart->start) / (double)MAX(chart->end - chart->start, 1);
    if (chart->names)
        part = ((double)x + 0.5) / (double)MAX(frame->plot->count, 1);
    return frame->left + CLAMP(part, 0, 1) * frame->width;
}

static int pixel_of(const ff_area_frame *frame, int64_t x)
{
    return MIN((int)ff_area_x(frame, x), frame->left + frame->width - 1);
}

/* The axis of time that puts each x where this chart does. */
static ff_axis axis_of(const ff_area_frame *frame)
{
    const ff_area_chart *chart = frame->chart;
    if (chart->names)
        return (ff_axis){frame->left, frame->width, .end = 2 * (int64_t)frame->plot->count,
                         .untimed = true};
    return (ff_axis){frame->left, frame->width, .start = chart->start, .end = chart->end,
                     .untimed = chart->x_is_count};
}

static int compare_markers(const void *a, const void *b)
{
    int64_t first = ((const ff_marker *)a)->time;
    int64_t second = ((const ff_marker *)b)->time;
    return (first > second) - (first < second);
}

static void draw_dots(const ff_area_frame *frame)
{
    const ff_theme *theme = frame->page->theme;
    for (size_t i = 0; i < frame->plot->mark_count; i++) {
        const ff_area_mark *mark = &frame->plot->marks[i];
        ff_point centre = {pixel_of(frame, mark->x) + 0.5,
                           ff_value_axis_y(&frame->values, (double)mark->value)};
        ff_pen pen = {mark->bold ? theme->warning_ink : theme->ink, DOT_WIDTH, false};
        if (mark->value > 0)
            ff_scene_dot(frame->page->scene, FF_LAYER_FRONT, centre, pen);
    }
}

void ff_area_draw_marks(ff_area_frame *frame)
{
    ff_page *page = frame->page;
    g_autoptr(GArray) plain = g_array_new(FALSE, FALSE, sizeof(ff_marker));
    ff_axis_markers markers = {0};
    ff_marker first_bold;
    for (size_t i = 0; i < frame->plot->mark_count; i++) {
        const ff_area_mark *mark = &frame->plot->marks[i];
        ff_marker marker = {frame->chart->names ? 2 * mark->x + 1 : mark->x, (char *)mark->text};
        if (mark->bold && !markers.warning) {
            first_bold = marker;
            markers.warning = &first_bold;
        } else {
            g_array_append_val(plain, marker);
        }
    }
    g_array_sort(plain, compare_markers);
    markers.items = (const void *)plain->data;
    markers.count = plain->len;

    ff_axis axis = axis_of(frame);
    ff_axis_draw_marker_labels(page, &axis, markers);
    int top = page->y;
    page->y += ff_axis_height(page) / 3;
    frame->values.top = page->y;
    ff_axis_draw_marker_lines(page, &axis, markers, top, page->y + frame->values.height);
    draw_dots(frame);
}

/* `free_from` is where the last label ended. */
static void label_tick(const ff_area_frame *frame, int64_t x, const char *text, double *free_from)
{
    const ff_page *page = frame->page;
    double width = ff_page_measure(page, text, page->font);
    double left = round(MAX(MIN(ff_area_x(frame, x) - width / 2, page->right - width), page->left));
    if (left < *free_from)
        return;
    int top = page->y + TICK_HEIGHT / 2;
    int baseline = ff_label_baseline(top, ff_axis_height(page), page->font);
    ff_scene_label(page->scene,
                   (ff_label){text, left, baseline, page->font, page->theme->quiet_ink});
    ff_scene_fill(page->scene, FF_LAYER_GRID,
                  (ff_rect){pixel_of(frame, x), page->y, 1, TICK_HEIGHT}, page->theme->quiet_ink);
    *free_from = left + width + page->font.size / 2;
}

/* As many as fit, at even steps that end on the last. */
static void label_names(const ff_area_frame *frame)
{
    const ff_page *page = frame->page;
    size_t count = frame->plot->count;
    double room = MIN(WIDEST_NAME * page->font.size, frame->width / 3.0);
    double widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = fmax(widest, ff_page_measure(page, frame->chart->names[i], page->font));
    double needed = MIN(widest, room) + page->font.size;
    double column = (double)frame->width / (double)count;
    /* The last label may be pushed in from the page's edge. */
    double pushed = MAX(MIN(widest, room) - column, 0) / 2;
    size_t stride = (size_t)ceil((needed + pushed) / column);
    double free_from = 0;
    for (size_t i = (count - 1) % stride; i < count; i += stride) {
        g_autofree char *text =
            ff_label_fit(page->measurer, frame->chart->names[i], page->font, room);
        if (text)
            label_tick(frame, (int64_t)i, text, &free_from);
    }
}

static void label_counts(const ff_area_frame *frame)
{
    const ff_area_chart *chart = frame->chart;
    double per_px = (double)(chart->end - chart->start) / frame->width;
    double step = ff_axis_round_step(MAX(COUNT_TICK_GAP * frame->page->font.size * per_px, 1));
    double free_from = 0;
    for (int number = 0; number < frame->width; number++) {
        double x = (ceil((double)chart->start / step) + number) * step;
        if (x > (double)chart->end)
            break;
        label_tick(frame, (int64_t)x, ff_show_count((int64_t)x).text, &free_from);
    }
}

void ff_area_draw_axis(const ff_area_frame *frame)
{
    const ff_area_chart *chart = frame->chart;
    ff_page *page = frame->page;
    if (!chart->names && !chart->x_is_count) {
        ff_axis axis = axis_of(frame);
        ff_axis_draw_grid(page, &axis, frame->values.top, page->y + TICK_HEIGHT);
        page->y += TICK_HEIGHT / 2;
        ff_axis_draw_labels(page, &axis);
        return;
    }
    if (!chart->names)
        label_counts(frame);
    else if (frame->plot->count > 0)
        label_names(frame);
    page->y += TICK_HEIGHT / 2 + ff_axis_height(page);
}
