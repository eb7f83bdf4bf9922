#include "kind/flame_chart/arrange.h"

#include "kind/flame_chart/lane.h"
#include "layout/label.h"
#include "layout/markers.h"
#include "profile/summary.h"

#include <math.h>

#define MOST_LANES 8
/* A thread is busy if it has this part of the busiest one's weight. */
#define BUSY_SHARE 0.02
/* With --max-depth 0 the other threads are drawn too, as far as they fit in this many px. */
#define ROOM_FOR_ALL 30000
#define LEAST_ROWS 3
#define LANE_GAP 8

typedef struct {
    ff_flame_picture picture;
    const ff_order *order;
    ff_axis axis;
    ff_chart_lane *lanes;
    size_t count;
    bool titled; /* the lanes are threads that have names */
} chart;

static void chart_clear(chart *c)
{
    ff_flame_picture_clear(&c->picture);
    for (size_t i = 0; i < c->count; i++)
        ff_chart_lane_clear(&c->lanes[i]);
    g_free(c->lanes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(chart, chart_clear)

static int heavier_first(const void *first, const void *second)
{
    const ff_lane_slices *a = *(const ff_lane_slices *const *)first;
    const ff_lane_slices *b = *(const ff_lane_slices *const *)second;
    return a->weight > b->weight ? -1 : a->weight < b->weight;
}

static int earlier_first(const void *first, const void *second)
{
    const ff_lane_slices *a = *(const ff_lane_slices *const *)first;
    const ff_lane_slices *b = *(const ff_lane_slices *const *)second;
    return a < b ? -1 : a > b;
}

/* How many of the lanes, which are ranked by weight, are to be drawn. */
static guint count_drawn(const chart *c, const GPtrArray *ranked)
{
    const ff_style *style = c->picture.page.style;
    const ff_lane_slices *busiest = ranked->pdata[0];
    int64_t height = 0;
    for (guint rank = 0; rank < ranked->len; rank++) {
        const ff_lane_slices *lane = ranked->pdata[rank];
        /* Its title and gap are about two rows. */
        int64_t rows = ff_lane_depth(c->picture.profile, c->order, lane) + 2;
        height += rows * MAX(ff_style_row_height(style), (int)style->font_size);
        bool is_busy = rank < MOST_LANES && ff_share(lane->weight, busiest->weight) >= BUSY_SHARE;
        if (!is_busy && (style->max_depth != 0 || height > ROOM_FOR_ALL))
            return rank;
    }
    return ranked->len;
}

static void choose_lanes(chart *c)
{
    const ff_order *order = c->order;
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    for (size_t i = 0; i < order->lane_count; i++)
        g_ptr_array_add(lanes, &order->lanes[i]);
    g_ptr_array_sort(lanes, heavier_first);
    g_ptr_array_set_size(lanes, (int)count_drawn(c, lanes));
    g_ptr_array_sort(lanes, earlier_first);

    const ff_column *weights = &c->picture.profile->columns[c->picture.column];
    int64_t left_out = weights->total;
    c->lanes = g_new0(ff_chart_lane, lanes->len);
    for (; c->count < lanes->len; c->count++) {
        c->lanes[c->count].slices = lanes->pdata[c->count];
        left_out -= c->lanes[c->count].slices->weight;
    }
    c->titled = order->lane_count > 1;
    size_t others = order->lane_count - c->count;
    if (others)
        ff_notices_add(c->picture.heading.captions, FF_NOTICE_CAPTION,
                       "Not drawn: %s quieter thread%s, with %s of the %s; --label picks one.",
                       ff_show_count((int64_t)others).text, others == 1 ? "" : "s",
                       ff_show_share(ff_share(left_out, weights->total)).text,
                       ff_metric_noun(&weights->metric));
}

static int title_height(const chart *c)
{
    return c->titled ? (int)ceil(c->picture.page.font.size * 1.6) : 0;
}

static int height_with(chart *c, int most_rows)
{
    int64_t height = 0;
    for (size_t i = 0; i < c->count; i++) {
        ff_chart_lane_fit(&c->lanes[i], most_rows);
        height += (int64_t)c->lanes[i].rows * ff_style_row_height(c->picture.page.style) +
                  title_height(c) + LANE_GAP;
    }
    return (int)MIN(height, G_MAXINT);
}

static bool fit_lanes(chart *c, GError **error)
{
    const ff_page *page = &c->picture.page;
    int max_depth = page->style->max_depth;
    for (size_t i = 0; i < c->count; i++)
        if (!ff_chart_lane_arrange(&c->lanes[i], &c->picture, c->order, error))
            return false;
    if (max_depth >= 0) {
        if (height_with(c, max_depth ? max_depth : G_MAXINT) <= FF_MAX_PICTURE_SIDE)
            return true;
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the lanes would be taller than %d px, which is the limit" FF_ADVICE
                       "lower --max-depth or --row-height",
                       FF_MAX_PICTURE_SIDE);
    }
    int room = ff_page_room(page) - 2 * ff_axis_height(page);
    int most_rows = MAX(room / ff_style_row_height(page->style), LEAST_ROWS);
    while (height_with(c, most_rows) > room && most_rows > LEAST_ROWS)
        most_rows--;
    return true;
}

static void draw_title(chart *c, const ff_chart_lane *l)
{
    ff_page *page = &c->picture.page;
    const ff_metric *metric = &c->picture.profile->columns[c->picture.column].metric;
    ff_font font = {page->font.size, .bold = true};
    const char *title = l->slices->title[0] ? l->slices->title : "no thread";
    g_autofree char *name =
        ff_label_fit(page->measurer, title, font, (page->right - page->left) * 0.6);
    if (name) {
        ff_label label = {.text = name,
                          .x = page->left,
                          .baseline = ff_label_baseline(page->y, title_height(c), font),
                          .font = font,
                          .colour = page->theme->ink};
        ff_scene_label(page->scene, label);
        ff_figure amount = ff_show_amount(metric, l->slices->weight);
        label.x += ff_page_measure(page, name, font) + font.size * 0.6;
        label.text = amount.text;
        label.font = page->font;
        label.colour = page->theme->quiet_ink;
        ff_scene_label(page->scene, label);
    }
    page->y += title_height(c);
}

static void explain(const chart *c)
{
    GString *footnote = c->picture.footnote;
    bool pale = false;
    bool hidden = false;
    bool cut = false;
    for (size_t i = 0; i < c->count; i++) {
        pale |= c->lanes[i].has_pale;
        hidden |= c->lanes[i].hidden > 0;
        cut |= c->lanes[i].hidden + c->lanes[i].rows < c->lanes[i].depth;
    }
    g_string_append(footnote,
                    c->order->has_clock
                        ? "Time runs to the right; a gap has no samples to show."
                        : "The stacks are in the order of the input, which has no clock.");
    g_string_append_printf(footnote,
                           c->picture.profile->reversed ? " A function's callers are %s it."
                                                        : " What a function calls is %s it.",
                           c->picture.page.style->icicle ? "below" : "above");
    if (pale)
        g_string_append_printf(footnote,
                               " Where calls are too short to draw, a box names the one with most "
                               "time, and is paler the less of the stretch that is.%s",
                               c->order->has_clock ? " --from and --to zoom in." : "");
    if (hidden)
        g_string_append(footnote, " The outermost callers are left out.");
    if (cut)
        g_string_append(footnote, " Dotted edges mark stacks that go on.");
    if (hidden || cut)
        g_string_append(footnote, " --max-depth 0 draws every row.");
}

static bool draw_lanes(chart *c, GError **error)
{
    ff_page *page = &c->picture.page;
    const GArray *moments = c->picture.profile->sequence->markers;
    ff_axis_markers markers = {.items = (const void *)moments->data, .count = moments->len};
    if (c->order->has_clock)
        ff_axis_draw_marker_labels(page, &c->axis, markers);
    if (!fit_lanes(c, error))
        return false;

    int top = page->y;
    for (size_t i = 0; i < c->count; i++) {
        if (c->titled)
            draw_title(c, &c->lanes[i]);
        page->y += LANE_GAP / 2;
        ff_chart_lane_draw(&c->lanes[i], &c->picture, c->order);
        page->y += LANE_GAP / 2;
    }
    explain(c);
    if (!c->order->has_clock)
        return true;
    ff_axis_draw_grid(page, &c->axis, top, page->y);
    ff_axis_draw_marker_lines(page, &c->axis, markers, top, page->y);
    ff_axis_draw_labels(page, &c->axis);
    return true;
}

ff_scene *ff_layout_flame_chart(const ff_profile *profile, int column, const ff_order *order,
                                const ff_findings *findings, const ff_style *style,
                                ff_measurer *measurer, GError **error)
{
    g_auto(chart) c = {.order = order};
    ff_flame_picture_init(&c.picture, profile, column, style, measurer);
    c.picture.heading.findings = findings;
    ff_page *page = &c.picture.page;
    c.axis = (ff_axis){.left = page->left,
                       .width = page->right - page->left,
                       .start = order->start,
                       .end = order->end};
    choose_lanes(&c);
    if (!ff_flame_picture_draw_top(&c.picture, error) || !draw_lanes(&c, error))
        return NULL;
    return ff_page_finish(page, c.picture.footnote->str, error);
}
