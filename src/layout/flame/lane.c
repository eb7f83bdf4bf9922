#include "layout/flame/lane.h"

#include "base/text.h"
#include "profile/short_name.h"

#include <math.h>

/* A mixed cell is filled in steps of this part of its height, so that neighbours can merge. */
#define LEVELS 6

/* A stretch of mixed cells that is narrower than this gets no tooltip. */
#define TOOLTIP_WIDTH 12

typedef struct {
    ff_lane_drawer *drawer;
    ff_page *page;
    const ff_grid *grid;
    int row;
    int top, height; /* of its boxes */
} band;

static int left_of(const band *b, int column)
{
    int64_t width = b->page->right - b->page->left + 1;
    return b->page->left + (int)(width * column / b->grid->columns);
}

static ff_rect rect_of(const band *b, int first, int end)
{
    return (ff_rect){left_of(b, first), b->top, left_of(b, end) - left_of(b, first), b->height};
}

static const ff_frame *frame_at(const band *b, int column)
{
    return ff_profile_frame(b->drawer->picture->profile,
                            ff_grid_cell(b->grid, b->row, column)->node);
}

/* What `columns` of the grid amount to: a time, or with no clock a weight. */
static ff_figure amount_of(const band *b, double columns)
{
    const ff_order *order = b->drawer->order;
    const ff_flame_picture *picture = b->drawer->picture;
    double length = (double)(order->end - order->start) * columns / b->grid->columns;
    if (order->has_clock)
        return ff_show_duration(length);
    return ff_show_amount(&picture->profile->columns[picture->column].metric, llround(length));
}

/* The node's time from `first` to `end`, in columns. */
static double own_columns(const band *b, int first, int end)
{
    double sum = 0;
    for (int column = first; column < end; column++)
        sum += ff_grid_cell(b->grid, b->row, column)->own;
    return sum;
}

static void draw_box(const band *b, int first, int end)
{
    const ff_frame *frame = frame_at(b, first);
    ff_box_look look = ff_flame_picture_look(b->drawer->picture, frame);
    ff_figure amount = amount_of(b, own_columns(b, first, end));
    look.costs = g_strdup_printf("about %s here", amount.text);
    ff_rect rect = rect_of(b, first, end);
    rect.width = MAX(rect.width - 1, 1);
    ff_frame_boxes_add(b->drawer->boxes, rect, frame, look);
}

/* Anything that ran leaves a trace, one pixel high. */
static int height_of(const band *b, float share)
{
    int level = (int)lroundf(MIN(share, 1) * LEVELS);
    return MAX(b->height * level / LEVELS, 1);
}

/* How a mixed cell is filled, from the side of its callers. */
typedef struct {
    ff_colour colour;
    int own, all; /* px */
} filling;

static filling filling_at(const band *b, int column)
{
    const ff_cell *cell = ff_grid_cell(b->grid, b->row, column);
    return (filling){ff_flame_picture_look(b->drawer->picture, frame_at(b, column)).fill,
                     height_of(b, cell->own), height_of(b, cell->all)};
}

static void fill_between(const band *b, ff_rect rect, int from, int to, ff_colour colour)
{
    rect.y += b->page->style->icicle ? from : b->height - to;
    rect.height = to - from;
    ff_scene_fill(b->page->scene, FF_LAYER_BOXES, rect, colour);
}

static bool fills_alike(filling a, filling b)
{
    return a.colour == b.colour && a.own == b.own && a.all == b.all;
}

static void draw_mixed(const band *b, int first, int end)
{
    for (int column = first, next; column < end; column = next) {
        filling fill = filling_at(b, column);
        for (next = column + 1; next < end && fills_alike(fill, filling_at(b, next));)
            next++;
        ff_rect rect = rect_of(b, column, next);
        fill_between(b, rect, 0, fill.own, fill.colour);
        fill_between(b, rect, fill.own, fill.all, ff_style_grey(b->page->style));
    }
    b->drawer->mixed = true;
    ff_rect rect = rect_of(b, first, end);
    if (rect.width < TOOLTIP_WIDTH)
        return;
    g_autofree char *name = ff_title_name(frame_at(b, first)->full);
    g_autofree char *tooltip = g_strdup_printf(
        "Short calls; the most time is in\n%s\nabout %s of these %s", name,
        amount_of(b, own_columns(b, first, end)).text, amount_of(b, end - first).text);
    ff_scene_tooltip(b->page->scene, rect, tooltip);
}

static bool continues(const band *b, int first, int column)
{
    const ff_grid *grid = b->grid;
    return ff_grid_cell(grid, b->row, column)->node == ff_grid_cell(grid, b->row, first)->node &&
           ff_grid_is_solid(grid, b->row, column) == ff_grid_is_solid(grid, b->row, first);
}

static void draw_row(const band *b)
{
    const ff_grid *grid = b->grid;
    for (int first = 0, end; first < grid->columns; first = end) {
        for (end = first + 1; end < grid->columns && continues(b, first, end);)
            end++;
        if (ff_grid_cell(grid, b->row, first)->node == FF_ROOT)
            continue;
        if (ff_grid_is_solid(grid, b->row, first))
            draw_box(b, first, end);
        else
            draw_mixed(b, first, end);
    }
}

static void draw_cut_marks(const band *b, int y)
{
    for (int column = 0; column < b->grid->columns; column++) {
        if (!b->grid->goes_on[column])
            continue;
        ff_rect rect = rect_of(b, column, column + 1);
        ff_scene_fill(b->page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x, y, MAX(rect.width - 1, 1), 2}, b->page->theme->ink);
        b->drawer->cut = true;
    }
}

void ff_lane_draw(ff_lane_drawer *drawer, const ff_grid *grid)
{
    ff_page *page = &drawer->picture->page;
    bool downwards = page->style->icicle;
    int row_height = ff_style_row_height(page->style);
    band b = {drawer, page, grid, .height = row_height > 3 ? row_height - 1 : row_height};
    for (b.row = 0; b.row < grid->rows; b.row++) {
        b.top = page->y + row_height * (downwards ? b.row : grid->rows - 1 - b.row);
        draw_row(&b);
    }
    draw_cut_marks(&b, downwards ? page->y + grid->rows * row_height + 1 : page->y - 4);
    page->y += grid->rows * row_height;
}
