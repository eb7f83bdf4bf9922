#include "layout/flame/frame_boxes.h"

/* In px. */
#define STRIPE_PITCH 9
#define STRIPE_WIDTH 3

/* From the fill, in Oklab: plain to see, and no bar to reading. */
#define STRIPE_DISTANCE 0.085

/* The ends, within `rect`, of the diagonal that rises from `offset` px along its bottom edge. */
static ff_point foot_of_diagonal(ff_rect rect, int offset)
{
    return (ff_point){rect.x + MIN(offset, rect.width),
                      rect.y + rect.height - MAX(offset - rect.width, 0)};
}

static ff_point head_of_diagonal(ff_rect rect, int offset)
{
    return (ff_point){rect.x + MAX(offset - rect.height, 0), rect.y + MAX(rect.height - offset, 0)};
}

/* All stripes are one polygon, joined along the edge. They only add to the label's contrast. */
static void hatch(const ff_page *page, ff_rect rect, ff_colour fill)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(ff_point));
    for (int at = STRIPE_WIDTH; at + STRIPE_WIDTH < rect.width + rect.height; at += STRIPE_PITCH) {
        int end = at + STRIPE_WIDTH;
        ff_point stripe[] = {foot_of_diagonal(rect, at), head_of_diagonal(rect, at),
                             head_of_diagonal(rect, end), foot_of_diagonal(rect, end)};
        g_array_append_vals(points, stripe, G_N_ELEMENTS(stripe));
    }
    ff_colour away_from_ink = ff_colour_ink(fill) == 0xFFFFFF ? 0 : 0xFFFFFF;
    double distance = MAX(ff_colour_distance(fill, away_from_ink, false), STRIPE_DISTANCE);
    ff_colour colour = ff_colour_mix(fill, away_from_ink, STRIPE_DISTANCE / distance);
    ff_scene_area(page->scene, FF_LAYER_BOXES, (const void *)points->data, points->len, colour);
}

void ff_draw_frame_box(const ff_page *page, ff_rect rect, const ff_frame *frame, ff_box_look look)
{
    static const ff_frame root = {.module = "", .name = "all", .full = "all", .source = ""};
    ff_scene_fill(page->scene, FF_LAYER_BOXES, rect, look.fill);
    if (look.guessed)
        hatch(page, rect, look.fill);
    if (look.underlined)
        ff_scene_fill(page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x, rect.y + rect.height - 2, rect.width, 2}, page->theme->ink);
    ff_page_region(page, (ff_region){.kind = FF_REGION_BOX,
                                     .rect = rect,
                                     .weight = rect.width,
                                     .fill = look.fill,
                                     .bold = look.bold,
                                     .frame = frame ? frame : &root,
                                     .chain = look.chain,
                                     .figure = look.figure,
                                     .tooltip = look.costs});
    g_free(look.costs);
}

void ff_draw_dotted_edge(ff_page *page, ff_rect rect, bool downwards)
{
    int y = downwards ? rect.y + rect.height + 2 : rect.y - 4;
    for (int x = 0; x < rect.width; x += 4)
        ff_scene_fill(page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x + x, y, MIN(2, rect.width - x), 2}, page->theme->ink);
}
