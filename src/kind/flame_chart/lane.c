#include "kind/flame_chart/lane.h"

#include <math.h>

/* Deeper rows are looked at only if --max-depth asks for them. */
#define USUAL_DEPTH 300

/* A box with this share has its full colour. The others have one of a few shades, so that an SVG
 * can batch them, down to this strength. */
#define FULL_SHARE 0.9
#define SHADES 5
#define PALEST 0.2

/* A row is idle if the next one has this part of its time. */
#define IDLE_SHARE 0.97

static double columns_filled(const ff_lane_box *box)
{
    return (double)box->share * (box->end - box->first);
}

int ff_lane_depth(const ff_profile *profile, const ff_order *order, const ff_lane_slices *lane)
{
    uint32_t deepest = 0;
    for (size_t i = lane->first; i < lane->first + lane->count; i++)
        deepest = MAX(deepest, profile->nodes[order->slices[i].node].depth);
    return (int)deepest;
}

static int rows_to_search(const ff_chart_lane *lane, const ff_flame_picture *picture,
                          const ff_order *order)
{
    const ff_style *style = picture->page.style;
    int most = style->max_depth > 0 ? style->max_depth : USUAL_DEPTH;
    if (style->max_depth == 0)
        most = FF_MAX_PICTURE_SIDE / ff_style_row_height(style);
    /* One more than can be drawn shows which stacks go on. */
    return MIN(ff_lane_depth(picture->profile, order, lane->slices), most + 1);
}

static void survey(ff_chart_lane *lane, int searched_rows)
{
    g_autofree double *time_by_row = g_new0(double, (size_t)searched_rows + 1);
    for (guint i = 0; i < lane->boxes->len; i++) {
        const ff_lane_box *box = &g_array_index(lane->boxes, ff_lane_box, i);
        lane->depth = MAX(lane->depth, box->row + 1);
        lane->has_pale |= box->share < FULL_SHARE;
        time_by_row[box->row] += columns_filled(box);
    }
    while (lane->idle_rows + 1 < lane->depth &&
           time_by_row[lane->idle_rows + 1] >= IDLE_SHARE * time_by_row[0])
        lane->idle_rows++;
}

bool ff_chart_lane_arrange(ff_chart_lane *lane, const ff_flame_picture *picture,
                           const ff_order *order, GError **error)
{
    const ff_page *page = &picture->page;
    int column_width = (int)MAX(lround(page->style->min_width), 1);
    lane->columns = MAX((page->right - page->left) / column_width, 1);
    g_auto(ff_grid) grid = {.columns = lane->columns, .rows = rows_to_search(lane, picture, order)};
    if (!ff_grid_fill(&grid, picture->profile, order, lane->slices, error))
        return false;
    lane->boxes = ff_lane_boxes_find(&grid, picture->profile);
    survey(lane, grid.rows);
    if (page->style->max_depth >= 0)
        lane->idle_rows = 0;
    return true;
}

void ff_chart_lane_clear(ff_chart_lane *lane)
{
    g_clear_pointer(&lane->boxes, g_array_unref);
}

void ff_chart_lane_fit(ff_chart_lane *lane, int most_rows)
{
    lane->hidden = CLAMP(lane->depth - most_rows, 0, lane->idle_rows);
    lane->rows = MIN(lane->depth - lane->hidden, most_rows);
}

/* What some columns amount to: a time, or with no clock a weight. */
static ff_figure amount_of(const ff_chart_lane *lane, const ff_flame_picture *picture,
                           const ff_order *order, double columns)
{
    double length = (double)(order->end - order->start) * (columns / lane->columns);
    if (order->has_clock)
        return ff_show_duration(length);
    const ff_column *weights = &picture->profile->columns[picture->column];
    return ff_show_amount(&weights->metric,
                          length < (double)weights->total ? llround(length) : weights->total);
}

static ff_box_look look_of(const ff_chart_lane *lane, const ff_flame_picture *picture,
                           const ff_order *order, const ff_lane_box *box)
{
    ff_box_look look =
        ff_flame_picture_look(picture, ff_profile_frame(picture->profile, box->node));
    ff_figure amount = amount_of(lane, picture, order, columns_filled(box));
    if (box->share >= FULL_SHARE) {
        look.figure = amount;
        look.costs = g_strdup_printf("about %s here", amount.text);
        return look;
    }
    double strength = MAX(round(box->share / FULL_SHARE * SHADES - 0.4) / SHADES, PALEST);
    look.fill = ff_colour_mix(ff_style_faint(picture->page.style), look.fill, strength);
    g_snprintf(look.figure.text, sizeof look.figure.text, "%s of the time",
               ff_show_share(box->share).text);
    look.costs =
        g_strdup_printf("about %s here, in short calls\n%s", amount.text, look.figure.text);
    return look;
}

static int left_of(const ff_chart_lane *lane, const ff_page *page, int column)
{
    int64_t width = page->right - page->left + 1;
    return page->left + (int)(width * column / lane->columns);
}

static ff_rect rect_of(const ff_chart_lane *lane, const ff_page *page, const ff_lane_box *box,
                       int row)
{
    int height = ff_style_row_height(page->style);
    int left = left_of(lane, page, box->first);
    return (ff_rect){.x = left,
                     .y = page->y + height * (page->style->icicle ? row : lane->rows - 1 - row),
                     .width = MAX(left_of(lane, page, box->end) - left - 1, 1),
                     .height = height > 3 ? height - 1 : height};
}

void ff_chart_lane_draw(const ff_chart_lane *lane, ff_flame_picture *picture, const ff_order *order)
{
    ff_page *page = &picture->page;
    for (guint i = 0; i < lane->boxes->len; i++) {
        const ff_lane_box *box = &g_array_index(lane->boxes, ff_lane_box, i);
        int row = box->row - lane->hidden;
        if (row == lane->rows)
            ff_draw_dotted_edge(page, rect_of(lane, page, box, row - 1), page->style->icicle);
        else if (row >= 0 && row < lane->rows)
            ff_draw_frame_box(page, rect_of(lane, page, box, row),
                              ff_profile_frame(picture->profile, box->node),
                              look_of(lane, picture, order, box));
    }
    page->y += lane->rows * ff_style_row_height(page->style);
}
