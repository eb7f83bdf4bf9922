#include "kind/latency/dots.h"

#include "layout/label.h"
#include "layout/value_axis.h"

#include <math.h>

/* In font sizes. */
#define LEFT_MARGIN 4.2
#define RIGHT_MARGIN 7.5
#define DECADE_HEIGHT 5.0 /* at most */

/* Dots shrink as they grow many, so that they stay apart. */
#define FEW_DOTS 60
#define MANY_DOTS 3000
/* Of the dots in one cell of a grid, only the first is drawn. */
#define CELL_PX 3
#define MOST_GRID_COLUMNS 500
#define MOST_GRID_ROWS 100
#define LEAST_TAIL_PX 16

ff_axis ff_dots_axis(const ff_page *page, int64_t start, int64_t end)
{
    int room = page->right - page->left;
    int left = page->left + MIN((int)lround(LEFT_MARGIN * page->font.size), room / 3);
    int right = page->right - MIN((int)lround(RIGHT_MARGIN * page->font.size), room / 3);
    return (ff_axis){.left = left, .width = right - left, .start = start, .end = end};
}

static ff_value_axis scale_of(const ff_page *page, const ff_dot_chart *chart)
{
    int64_t least = INT64_MAX;
    int64_t most = 0;
    for (size_t i = 0; i < chart->count; i++) {
        const ff_durations *durations = chart->series[i].durations;
        most = MAX(most, durations->longest.duration);
        least = MIN(least, durations->shortest);
    }
    ff_value_axis scale = {.metric = {.dimension = FF_DIMENSION_TIME, .unit_ns = 1},
                           .low = (double)least,
                           .high = (double)most,
                           .logarithmic = true,
                           .top = page->y,
                           .height = chart->height};
    ff_value_axis_round(page, &scale);
    double decades = log10(scale.high / scale.low);
    scale.height = MIN(scale.height, (int)lround(decades * DECADE_HEIGHT * page->font.size));
    return scale;
}

static double dot_width(size_t count)
{
    if (count <= FEW_DOTS)
        return 7;
    return count <= MANY_DOTS ? 5 : 3;
}

/* A long one gets a tail that reaches to its end. */
static void draw_dot(const ff_page *page, const ff_axis *axis, ff_timing timing, double y,
                     ff_pen pen)
{
    int left = ff_axis_x(axis, timing.start);
    int length = ff_axis_x(axis, timing.start + timing.duration) - left;
    ff_scene_dot(page->scene, FF_LAYER_MARKS, (ff_point){left, y}, pen);
    if (length >= LEAST_TAIL_PX)
        ff_scene_fill(page->scene, FF_LAYER_BOXES, (ff_rect){left, (int)lround(y) - 1, length, 2},
                      ff_colour_mix(page->theme->background, pen.colour, 0.55));
}

static void draw_series(const ff_page *page, const ff_axis *axis, const ff_value_axis *scale,
                        const ff_dot_series *series)
{
    int columns = CLAMP(axis->width / CELL_PX, 1, MOST_GRID_COLUMNS);
    int rows = CLAMP(scale->height / CELL_PX, 1, MOST_GRID_ROWS);
    double columns_per_ns = columns / (double)MAX(axis->end - axis->start, 1);
    /* Single precision is enough to find a cell, and there may be millions of spans. */
    float foot = log2f((float)scale->low);
    float rows_per_doubling = (float)rows / (log2f((float)scale->high) - foot);
    bool taken[MOST_GRID_COLUMNS + 1][MOST_GRID_ROWS + 1] = {0};
    const ff_durations *durations = series->durations;
    ff_pen pen = {.colour = series->colour, .width = dot_width(durations->count)};
    for (size_t i = 0; i < durations->count; i++) {
        ff_timing timing = durations->items[i];
        int column = (int)((double)(timing.start - axis->start) * columns_per_ns);
        int row = (int)((log2f((float)MAX(timing.duration, 1)) - foot) * rows_per_doubling);
        bool *cell = &taken[CLAMP(column, 0, columns)][CLAMP(row, 0, rows)];
        if (!*cell)
            draw_dot(page, axis, timing, ff_value_axis_y(scale, (double)timing.duration), pen);
        *cell = true;
    }
}

static void describe_longest(const ff_page *page, const ff_axis *axis, const ff_value_axis *scale,
                             const ff_dot_series *series)
{
    ff_timing longest = series->durations->longest;
    g_autofree char *text = g_strdup_printf("%s\nthe longest: %s, from %s", series->name,
                                            ff_show_duration((double)longest.duration).text,
                                            ff_show_duration((double)longest.start).text);
    int y = (int)lround(ff_value_axis_y(scale, (double)longest.duration));
    ff_page_region(page, (ff_region){.kind = FF_REGION_SPOT,
                                     .rect = {ff_axis_x(axis, longest.start) - 5, y - 5, 10, 10},
                                     .weight = (double)longest.duration,
                                     .fill = series->colour,
                                     .names = (const char *[]){series->name, NULL},
                                     .tooltip = text});
}

/* Labels that would touch move down, and a short stroke leads to each from its line. */
static void mark_percentiles(const ff_page *page, const ff_axis *axis, const ff_value_axis *scale,
                             const ff_dot_chart *chart)
{
    const struct {
        const char *name;
        int64_t value;
    } marks[] = {{"max", chart->percentiles->max},
                 {"p99", chart->percentiles->p99},
                 {"p90", chart->percentiles->p90},
                 {"p50", chart->percentiles->p50}};
    const int count = G_N_ELEMENTS(marks);
    double right = axis->left + axis->width;
    double line_height = page->font.size * 1.2;
    double free_from = scale->top;
    for (int i = 0; i < count; i++) {
        double y = floor(ff_value_axis_y(scale, (double)marks[i].value)) + 0.5;
        double lowest = scale->top + scale->height - (count - 1 - i) * line_height;
        double label_y = fmin(fmax(y, free_from), lowest);
        free_from = label_y + line_height;
        ff_pen pen = {.colour = page->theme->ink, .width = 1, .dashed = true};
        if (i > 0)
            ff_scene_line(page->scene, FF_LAYER_FRONT, (ff_point[]){{axis->left, y}, {right, y}}, 2,
                          pen);
        pen.dashed = false;
        ff_scene_line(page->scene, FF_LAYER_FRONT, (ff_point[]){{right, y}, {right + 8, label_y}},
                      2, pen);
        g_autofree char *text =
            g_strdup_printf("%s: %s", marks[i].name, ff_show_duration((double)marks[i].value).text);
        int baseline = ff_label_baseline((int)label_y, 1, page->font);
        ff_label label = {text, right + 11, baseline, page->font, .colour = page->theme->ink};
        ff_page_label(page, label, page->right - right - 8);
    }
}

void ff_dots_draw(ff_page *page, const ff_axis *axis, const ff_dot_chart *chart)
{
    int margin = (int)lround(page->font.size / 2);
    page->y += margin;
    ff_value_axis scale = scale_of(page, chart);
    ff_value_axis_draw(page, &scale, axis->left, axis->left + axis->width);
    ff_axis_draw_grid(page, axis, page->y, page->y + scale.height);
    for (size_t i = 0; i < chart->count; i++) {
        draw_series(page, axis, &scale, &chart->series[i]);
        describe_longest(page, axis, &scale, &chart->series[i]);
    }
    if (chart->percentiles)
        mark_percentiles(page, axis, &scale, chart);
    page->y += scale.height + margin;
    ff_axis_draw_labels(page, axis);
}
