#include "layout/area/area.h"

#include "layout/area/area_axis.h"
#include "layout/axis.h"
#include "layout/label.h"

#include <math.h>

/* Of a plot, as parts of the page's width. */
#define HEIGHT_OF_ONE 0.34
#define HEIGHT_OF_SEVERAL 0.21

/* In font sizes. */
#define LOWEST_PLOT 13
#define HIGHEST_PLOT 34
#define LABEL_HEIGHT 1.1
#define LABEL_MARGIN 0.5

#define HEADROOM 1.05
#define LONE_POINT_WIDTH 16.0 /* px */
#define LABEL_STEP 3          /* px between the places that are tried */

/* The top edge of a band, from left to right, with room for two more points. */
typedef struct {
    ff_point *points;
    size_t count;
} edge;

/* The height of point `place` with the bands from `band` down. */
static double stacked(const ff_area_chart *chart, const ff_area_plot *plot, size_t place,
                      size_t band)
{
    double sum = 0;
    for (size_t i = band; i < chart->band_count; i++)
        sum += plot->values[place * chart->band_count + i];
    return sum;
}

static double highest_value(const ff_area_chart *chart, const ff_area_plot *plot)
{
    double highest = 0;
    for (size_t place = 0; place < plot->count; place++)
        highest = fmax(highest, stacked(chart, plot, place, 0));
    for (size_t i = 0; i < plot->line_count; i++)
        for (size_t k = 0; k < plot->lines[i].count; k++)
            highest = fmax(highest, (double)plot->lines[i].points[k].value);
    for (size_t i = 0; i < plot->mark_count; i++)
        highest = fmax(highest, (double)plot->marks[i].value);
    return highest;
}

/* How wide a point is drawn. Most have no width, and a slope joins them. */
static double point_width(const ff_area_frame *frame)
{
    if (frame->chart->names)
        return (double)frame->width / (double)frame->plot->count;
    return frame->plot->count == 1 ? LONE_POINT_WIDTH : 0;
}

static void trace_edge(const ff_area_frame *frame, size_t band, edge *top)
{
    const ff_area_plot *plot = frame->plot;
    double half = point_width(frame) / 2;
    top->count = 0;
    for (size_t place = 0; place < plot->count; place++) {
        double x = ff_area_x(frame, plot->x ? plot->x[place] : (int64_t)place);
        double y = ff_value_axis_y(&frame->values, stacked(frame->chart, plot, place, band));
        if (half == 0) {
            top->points[top->count++] = (ff_point){x, y};
            continue;
        }
        top->points[top->count++] = (ff_point){round(MAX(x - half, frame->left)), y};
        top->points[top->count++] = (ff_point){round(MIN(x + half, frame->left + frame->width)), y};
    }
}

static double floor_of(const ff_area_frame *frame)
{
    return frame->values.top + frame->values.height;
}

/* The edge's height in the middle of each pixel. */
static void sample_edge(const ff_area_frame *frame, const edge *top, double *ys)
{
    size_t next = 0;
    for (int i = 0; i < frame->width; i++) {
        double x = frame->left + i + 0.5;
        while (next < top->count && top->points[next].x < x)
            next++;
        ys[i] = floor_of(frame);
        if (next == 0 || next == top->count)
            continue;
        ff_point a = top->points[next - 1];
        ff_point b = top->points[next];
        ys[i] = a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    }
}

typedef struct {
    int left; /* from the plot's */
    double top, height;
} gap;

static bool crosses_a_mark(const ff_area_frame *frame, int left, int width)
{
    for (size_t i = 0; i < frame->plot->mark_count; i++) {
        double x = ff_area_x(frame, frame->plot->marks[i].x) - frame->left;
        if (x >= left && x <= left + width)
            return true;
    }
    return false;
}

/* The tallest box of this width between two edges. Of nearly equal ones, that nearest the middle.
 */
static gap tallest_gap(const ff_area_frame *frame, const double *above, const double *below,
                       int width)
{
    gap best = {0};
    double best_score = 0;
    for (int left = 0; left + width <= frame->width; left += LABEL_STEP) {
        double top = above[left];
        double bottom = below[left];
        for (int i = left; i < left + width && top < bottom; i++) {
            top = MAX(top, above[i]);
            bottom = MIN(bottom, below[i]);
        }
        double off_centre = fabs((left + width / 2.0) / frame->width - 0.5);
        double score = (bottom - top) * (1 - off_centre * off_centre);
        /* It is then worth no more than one that barely has room. */
        if (score > best_score && crosses_a_mark(frame, left, width))
            score = MIN(score, LABEL_HEIGHT * frame->page->font.size);
        if (score > best_score) {
            best = (gap){left, top, bottom - top};
            best_score = score;
        }
    }
    return best;
}

/* False if it does not fit. */
static bool try_label(const ff_area_frame *frame, const ff_area_band *band, const char *text,
                      const double *above, const double *below)
{
    const ff_page *page = frame->page;
    ff_font font = {page->font.size, band->bold};
    g_autofree char *fitted = ff_label_fit(page->measurer, text, font, frame->width * 0.8);
    if (!fitted)
        return false;
    double margin = round(LABEL_MARGIN * font.size);
    int width = (int)ceil(ff_page_measure(page, fitted, font) + 2 * margin);
    gap room = tallest_gap(frame, above, below, width);
    if (room.height < LABEL_HEIGHT * font.size)
        return false;
    int baseline = ff_label_baseline((int)lround(room.top), (int)lround(room.height), font);
    ff_scene_label(page->scene, (ff_label){fitted, frame->left + room.left + margin, baseline, font,
                                           ff_colour_ink(band->colour)});
    ff_rect box = {frame->left + room.left, (int)ceil(room.top), width, (int)room.height};
    ff_scene_tooltip(page->scene, box, band->tooltip ? band->tooltip : band->name);
    return true;
}

static void label_band(const ff_area_frame *frame, const ff_area_band *band, const double *above,
                       const double *below)
{
    if (try_label(frame, band, band->name, above, below))
        return;
    if (band->short_name && try_label(frame, band, band->short_name, above, below))
        return;
    int width = MAX(frame->width / 20, 1);
    gap room = tallest_gap(frame, above, below, width);
    ff_rect box = {frame->left + room.left, (int)room.top, width, (int)ceil(room.height)};
    ff_scene_tooltip(frame->page->scene, box, band->tooltip ? band->tooltip : band->name);
}

static void draw_bands(const ff_area_frame *frame)
{
    const ff_area_chart *chart = frame->chart;
    if (frame->plot->count == 0)
        return;
    g_autofree ff_point *points = g_new(ff_point, 2 * frame->plot->count + 2);
    g_autofree double *above = g_new0(double, (size_t)frame->width);
    g_autofree double *below = g_new0(double, (size_t)frame->width);
    edge top = {points, 0};
    trace_edge(frame, 0, &top);
    for (size_t band = 0; band < chart->band_count; band++) {
        sample_edge(frame, &top, above);
        points[top.count] = (ff_point){points[top.count - 1].x, floor_of(frame)};
        points[top.count + 1] = (ff_point){points[0].x, floor_of(frame)};
        ff_scene_area(frame->page->scene, FF_LAYER_BOXES, points, top.count + 2,
                      chart->bands[band].colour);
        trace_edge(frame, band + 1, &top);
        sample_edge(frame, &top, below);
        label_band(frame, &chart->bands[band], above, below);
    }
}

static void draw_line(const ff_area_frame *frame, const ff_area_line *line)
{
    ff_scene *scene = frame->page->scene;
    g_autofree ff_point *points = g_new(ff_point, line->count);
    for (size_t i = 0; i < line->count; i++)
        points[i] = (ff_point){ff_area_x(frame, line->points[i].x),
                               ff_value_axis_y(&frame->values, (double)line->points[i].value)};
    ff_scene_line(scene, FF_LAYER_MARKS, points, line->count, line->pen);
    if (line->count == 1)
        ff_scene_dot(scene, FF_LAYER_MARKS, points[0],
                     (ff_pen){line->pen.colour, 3 * line->pen.width, false});
}

static void draw_plot(ff_area_frame *frame)
{
    ff_page *page = frame->page;
    const ff_area_plot *plot = frame->plot;
    if (plot->title) {
        ff_font bold = {page->font.size, true};
        int baseline = ff_label_baseline(page->y, ff_axis_height(page), bold);
        ff_label label = {plot->title, page->left, baseline, bold, page->theme->ink};
        ff_page_label(page, label, page->right - page->left);
        page->y += ff_axis_height(page);
    }
    ff_area_draw_marks(frame);
    ff_value_axis_draw(page, &frame->values, frame->left, frame->left + frame->width);
    draw_bands(frame);
    for (size_t i = 0; i < plot->line_count; i++)
        draw_line(frame, &plot->lines[i]);
    page->y += frame->values.height;
    ff_area_draw_axis(frame);
}

static bool is_listed(const GArray *legend, const char *name)
{
    for (guint i = 0; i < legend->len; i++)
        if (strcmp(g_array_index(legend, ff_legend_entry, i).name, name) == 0)
            return true;
    return false;
}

static void draw_legend(ff_page *page, const ff_area_chart *chart)
{
    g_autoptr(GArray) legend = ff_legend_new();
    if (chart->legend_title)
        ff_legend_add(legend, NULL, chart->legend_title, NULL, 0);
    for (size_t i = 0; i < chart->band_count; i++)
        ff_legend_add(legend, chart->bands[i].name, chart->bands[i].figure, &chart->bands[i].colour,
                      1);
    for (size_t i = 0; i < chart->plot_count; i++) {
        for (size_t k = 0; k < chart->plots[i].line_count; k++) {
            const ff_area_line *line = &chart->plots[i].lines[k];
            if (!is_listed(legend, line->name))
                ff_legend_add_line(legend, line->name, line->figure, line->pen);
        }
    }
    ff_page_legend(page, legend);
}

static int plot_height(const ff_page *page, const ff_area_chart *chart)
{
    double part = chart->plot_count > 1 ? HEIGHT_OF_SEVERAL : HEIGHT_OF_ONE;
    double size = page->font.size;
    return (int)lround(CLAMP(part * page->style->width, LOWEST_PLOT * size, HIGHEST_PLOT * size));
}

void ff_area_draw(ff_page *page, const ff_area_chart *chart)
{
    draw_legend(page, chart);
    ff_value_axis values = {.metric = chart->metric, .height = plot_height(page, chart)};
    for (size_t i = 0; i < chart->plot_count; i++)
        values.high = fmax(values.high, highest_value(chart, &chart->plots[i]));
    /* Going on to the next round value could leave a third of the plot empty. */
    values.high = fmax(values.high * HEADROOM, 1);
    int left = page->left + ff_value_axis_width(page, &values);
    for (size_t i = 0; i < chart->plot_count; i++) {
        if (i > 0)
            page->y += ff_axis_height(page) / 2;
        ff_area_frame frame = {page,  chart, &chart->plots[i], left, MAX(page->right - left, 1),
                               values};
        draw_plot(&frame);
    }
}
