#include "layout/area.h"

#include "layout/label.h"
#include "layout/markers.h"
#include "layout/value_axis.h"

#include <math.h>

/* Of a plot, as parts of the page's width. */
#define HEIGHT_OF_ONE 0.34
#define HEIGHT_OF_SEVERAL 0.21

/* In font sizes. */
#define LOWEST_PLOT 13
#define HIGHEST_PLOT 34
#define WIDEST_NAME 14

/* Of the room on the page. The rest is for their titles, marks and axes. */
#define SHARE_OF_PLOTS 0.8

#define HEADROOM 1.05

/* Lines that rise to more than this many times the bands' height would squeeze them, and so get a
 * low strip of their own above them. */
#define HIGHEST_LINE 1.25
#define STRIP_HEIGHT 5 /* in font sizes */

/* In px. */
#define LONE_POINT_WIDTH 16.0
#define DOT_WIDTH 7
#define TICK_HEIGHT 4

/* The place of one plot on the page. */
typedef struct {
    ff_page *page;
    const ff_area_chart *chart;
    const ff_area_plot *plot;
    int left, width;
    ff_value_axis values;
    ff_value_axis strip; /* its height is 0 if the lines lie over the bands */
} placed_plot;

/* Where `x` lies. For a named point, that is the middle of its column. */
static double x_of(const placed_plot *place, int64_t x)
{
    const ff_area_chart *chart = place->chart;
    double part = (double)(x - chart->start) / (double)MAX(chart->end - chart->start, 1);
    if (chart->names)
        part = ((double)x + 0.5) / (double)MAX(place->plot->count, 1);
    return place->left + CLAMP(part, 0, 1) * place->width;
}

static int pixel_of(const placed_plot *place, int64_t x)
{
    return MIN((int)x_of(place, x), place->left + place->width - 1);
}

/* The axis of time that puts each x where this chart does. */
static ff_axis axis_of(const placed_plot *place)
{
    const ff_area_chart *chart = place->chart;
    if (chart->names)
        return (ff_axis){place->left, place->width, .end = 2 * (int64_t)place->plot->count,
                         .untimed = true};
    return (ff_axis){place->left, place->width, .start = chart->start, .end = chart->end,
                     .untimed = chart->x_is_count};
}

static int compare_markers(const void *a, const void *b)
{
    int64_t first = ((const ff_marker *)a)->time;
    int64_t second = ((const ff_marker *)b)->time;
    return (first > second) - (first < second);
}

static void draw_dots(const placed_plot *place)
{
    const ff_theme *theme = place->page->theme;
    for (size_t i = 0; i < place->plot->mark_count; i++) {
        const ff_area_mark *mark = &place->plot->marks[i];
        ff_point centre = {pixel_of(place, mark->x) + 0.5,
                           ff_value_axis_y(&place->values, (double)mark->value)};
        ff_pen pen = {mark->bold ? theme->warning_ink : theme->ink, DOT_WIDTH, false};
        if (mark->value > 0)
            ff_scene_dot(place->page->scene, FF_LAYER_FRONT, centre, pen);
    }
}

/* Moves down past the marks' labels, and sets the top of the plot. */
static void draw_marks(placed_plot *place)
{
    ff_page *page = place->page;
    g_autoptr(GArray) plain = g_array_new(FALSE, FALSE, sizeof(ff_marker));
    ff_axis_markers markers = {0};
    ff_marker first_bold;
    for (size_t i = 0; i < place->plot->mark_count; i++) {
        const ff_area_mark *mark = &place->plot->marks[i];
        ff_marker marker = {place->chart->names ? 2 * mark->x + 1 : mark->x, (char *)mark->text};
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

    ff_axis axis = axis_of(place);
    ff_axis_draw_marker_labels(page, &axis, markers);
    int top = page->y;
    page->y += ff_axis_height(page) / 3;
    place->strip.top = page->y;
    if (place->strip.height)
        page->y += place->strip.height + ff_axis_height(page);
    place->values.top = page->y;
    ff_axis_draw_marker_lines(page, &axis, markers, top, page->y + place->values.height);
    draw_dots(place);
}

/* `free_from` is where the last label ended. */
static void label_tick(const placed_plot *place, int64_t x, const char *text, double *free_from)
{
    const ff_page *page = place->page;
    double width = ff_page_measure(page, text, page->font);
    double left = round(MAX(MIN(x_of(place, x) - width / 2, page->right - width), page->left));
    if (left < *free_from)
        return;
    int top = page->y + TICK_HEIGHT / 2;
    int baseline = ff_label_baseline(top, ff_axis_height(page), page->font);
    ff_scene_label(page->scene,
                   (ff_label){text, left, baseline, page->font, .colour = page->theme->quiet_ink});
    ff_scene_fill(page->scene, FF_LAYER_GRID,
                  (ff_rect){pixel_of(place, x), page->y, 1, TICK_HEIGHT}, page->theme->quiet_ink);
    *free_from = left + width + page->font.size / 2;
}

/* As many as fit, at even steps that end on the last. */
static void label_names(const placed_plot *place)
{
    const ff_page *page = place->page;
    size_t count = place->plot->count;
    double room = MIN(WIDEST_NAME * page->font.size, place->width / 3.0);
    double widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = fmax(widest, ff_page_measure(page, place->chart->names[i], page->font));
    double needed = MIN(widest, room) + page->font.size;
    double column = (double)place->width / (double)count;
    /* The last label may be pushed in from the page's edge. */
    double pushed = MAX(MIN(widest, room) - column, 0) / 2;
    size_t stride = (size_t)ceil((needed + pushed) / column);
    double free_from = 0;
    for (size_t i = (count - 1) % stride; i < count; i += stride) {
        g_autofree char *text =
            ff_label_fit(page->measurer, place->chart->names[i], page->font, room);
        if (text)
            label_tick(place, (int64_t)i, text, &free_from);
    }
}

static void draw_axis(const placed_plot *place)
{
    const ff_area_chart *chart = place->chart;
    ff_page *page = place->page;
    if (!chart->names) {
        ff_axis axis = axis_of(place);
        ff_axis_draw_grid(page, &axis, place->values.top, page->y + TICK_HEIGHT);
        page->y += TICK_HEIGHT / 2;
        ff_axis_draw_labels(page, &axis);
        return;
    }
    if (place->plot->count > 0)
        label_names(place);
    page->y += TICK_HEIGHT / 2 + ff_axis_height(page);
}

/* The top edge of a band, from left to right, with room for two more points. */
typedef struct {
    ff_point *points;
    size_t count;
} edge;

/* The height of `point` with the bands from `band` down. */
static double stacked(const ff_area_chart *chart, const ff_area_plot *plot, size_t point,
                      size_t band)
{
    double sum = 0;
    for (size_t i = band; i < chart->band_count; i++)
        sum += plot->values[point * chart->band_count + i];
    return sum;
}

static double highest_band(const ff_area_chart *chart, const ff_area_plot *plot)
{
    double highest = 0;
    for (size_t point = 0; point < plot->count; point++)
        highest = fmax(highest, stacked(chart, plot, point, 0));
    for (size_t i = 0; i < plot->mark_count; i++)
        highest = fmax(highest, (double)plot->marks[i].value);
    return highest;
}

static double highest_line(const ff_area_plot *plot)
{
    double highest = 0;
    for (size_t i = 0; i < plot->line_count; i++)
        for (size_t k = 0; k < plot->lines[i].count; k++)
            highest = fmax(highest, (double)plot->lines[i].points[k].value);
    return highest;
}

/* How wide a point is drawn. Most have no width, and a slope joins them. */
static double point_width(const placed_plot *place)
{
    if (place->chart->names)
        return (double)place->width / (double)place->plot->count;
    return place->plot->count == 1 ? LONE_POINT_WIDTH : 0;
}

static void trace_edge(const placed_plot *place, size_t band, edge *top)
{
    const ff_area_plot *plot = place->plot;
    double half = point_width(place) / 2;
    top->count = 0;
    for (size_t point = 0; point < plot->count; point++) {
        double x = x_of(place, plot->x ? plot->x[point] : (int64_t)point);
        double y = ff_value_axis_y(&place->values, stacked(place->chart, plot, point, band));
        if (half == 0) {
            top->points[top->count++] = (ff_point){x, y};
            continue;
        }
        top->points[top->count++] = (ff_point){round(MAX(x - half, place->left)), y};
        top->points[top->count++] = (ff_point){round(MIN(x + half, place->left + place->width)), y};
    }
}

static double floor_of(const placed_plot *place)
{
    return place->values.top + place->values.height;
}

/* The edge's height in the middle of a column of pixels. `next` is a point that lies no further. */
static double height_at(const placed_plot *place, const edge *top, int column, size_t *next)
{
    double x = place->left + column + 0.5;
    while (*next < top->count && top->points[*next].x < x)
        ++*next;
    if (*next == 0 || *next == top->count)
        return floor_of(place);
    ff_point a = top->points[*next - 1];
    ff_point b = top->points[*next];
    return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

/* Moves the columns down to the band that lies on this edge, and returns its area. */
static double descend_to(const placed_plot *place, const edge *bottom, ff_band_column *columns)
{
    double area = 0;
    size_t next = 0;
    for (int i = 0; i < place->width; i++) {
        columns[i].top = columns[i].bottom;
        columns[i].bottom = height_at(place, bottom, i, &next);
        area += columns[i].bottom - columns[i].top;
    }
    return area;
}

static void add_band(const placed_plot *place, const ff_area_band *band,
                     const ff_band_column *columns, double area)
{
    ff_rect plot = {place->left, place->values.top, place->width, place->values.height};
    ff_page_region(place->page,
                   (ff_region){.kind = FF_REGION_BAND,
                               .rect = plot,
                               .weight = area,
                               .fill = band->colour,
                               .bold = band->bold,
                               .names = (const char *[]){band->name, band->short_name, NULL},
                               .subject = band->subject,
                               .tooltip = band->tooltip ? band->tooltip : band->name,
                               .columns = columns});
}

static void draw_bands(const placed_plot *place)
{
    const ff_area_chart *chart = place->chart;
    const ff_area_plot *plot = place->plot;
    if (plot->count == 0)
        return;
    g_autofree ff_point *points = g_new(ff_point, 2 * plot->count + 2);
    g_autofree ff_band_column *columns = g_new0(ff_band_column, (size_t)place->width);
    for (size_t i = 0; i < plot->mark_count; i++)
        columns[pixel_of(place, plot->marks[i].x) - place->left].crossed = true;
    edge top = {points, 0};
    trace_edge(place, 0, &top);
    descend_to(place, &top, columns);
    for (size_t band = 0; band < chart->band_count; band++) {
        points[top.count] = (ff_point){points[top.count - 1].x, floor_of(place)};
        points[top.count + 1] = (ff_point){points[0].x, floor_of(place)};
        ff_scene_area(place->page->scene, FF_LAYER_BOXES, points, top.count + 2,
                      chart->bands[band].colour);
        trace_edge(place, band + 1, &top);
        add_band(place, &chart->bands[band], columns, descend_to(place, &top, columns));
    }
}

static void draw_line(const placed_plot *place, const ff_area_line *line)
{
    ff_scene *scene = place->page->scene;
    const ff_value_axis *axis = place->strip.height ? &place->strip : &place->values;
    g_autofree ff_point *points = g_new(ff_point, line->count);
    for (size_t i = 0; i < line->count; i++)
        points[i] = (ff_point){x_of(place, line->points[i].x),
                               ff_value_axis_y(axis, (double)line->points[i].value)};
    ff_scene_line(scene, FF_LAYER_MARKS, points, line->count, line->pen);
    if (line->count == 1)
        ff_scene_dot(scene, FF_LAYER_MARKS, points[0],
                     (ff_pen){line->pen.colour, 3 * line->pen.width, false});
}

static void draw_plot(placed_plot *place)
{
    ff_page *page = place->page;
    const ff_area_plot *plot = place->plot;
    if (plot->title) {
        ff_font bold = {page->font.size, true};
        int baseline = ff_label_baseline(page->y, ff_axis_height(page), bold);
        ff_label label = {plot->title, page->left, baseline, bold, .colour = page->theme->ink};
        ff_page_label(page, label, page->right - page->left);
        page->y += ff_axis_height(page);
    }
    draw_marks(place);
    ff_value_axis_draw(page, &place->values, place->left, place->left + place->width);
    if (place->strip.height)
        ff_value_axis_draw(page, &place->strip, place->left, place->left + place->width);
    draw_bands(place);
    for (size_t i = 0; i < plot->line_count; i++)
        draw_line(place, &plot->lines[i]);
    page->y += place->values.height;
    draw_axis(place);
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
    double usual = CLAMP(part * page->style->width, LOWEST_PLOT * size, HIGHEST_PLOT * size);
    return ff_page_plot_height(page, (int)lround(usual),
                               SHARE_OF_PLOTS / (double)chart->plot_count);
}

static void choose_scales(placed_plot *place)
{
    const ff_area_chart *chart = place->chart;
    double bands = 0;
    double lines = 0;
    for (size_t i = 0; i < chart->plot_count; i++) {
        bands = fmax(bands, highest_band(chart, &chart->plots[i]));
        lines = fmax(lines, highest_line(&chart->plots[i]));
    }
    if (chart->band_count && lines > HIGHEST_LINE * bands) {
        place->strip = (ff_value_axis){.metric = chart->metric,
                                       .high = lines,
                                       .height = (int)(STRIP_HEIGHT * place->page->font.size)};
        ff_value_axis_round(place->page, &place->strip);
    }
    /* Going on to the next round value could leave a third of the plot empty. */
    double high = HEADROOM * (place->strip.height ? bands : fmax(bands, lines));
    place->values =
        (ff_value_axis){.metric = chart->metric,
                        .high = fmax(high, 1),
                        .height = plot_height(place->page, chart) - place->strip.height / 2};
}

void ff_area_draw(ff_page *page, const ff_area_chart *chart)
{
    draw_legend(page, chart);
    placed_plot place = {.page = page, .chart = chart};
    choose_scales(&place);
    int strip_labels = place.strip.height ? ff_value_axis_width(page, &place.strip) : 0;
    place.left = page->left + MAX(ff_value_axis_width(page, &place.values), strip_labels);
    place.width = MAX(page->right - place.left, 1);
    for (size_t i = 0; i < chart->plot_count; i++) {
        if (i > 0)
            page->y += ff_axis_height(page) / 2;
        place.plot = &chart->plots[i];
        draw_plot(&place);
    }
}
