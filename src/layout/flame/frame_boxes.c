#include "layout/flame/frame_boxes.h"

void ff_draw_frame_box(const ff_page *page, ff_rect rect, const ff_frame *frame, ff_box_look look)
{
    static const ff_frame root = {.module = "", .name = "all", .full = "all", .source = ""};
    ff_scene_fill(page->scene, FF_LAYER_BOXES, rect, look.fill);
    if (look.underlined)
        ff_scene_fill(page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x, rect.y + rect.height - 2, rect.width, 2}, page->theme->ink);
    ff_page_region(page, (ff_region){.kind = FF_REGION_BOX,
                                     .rect = rect,
                                     .weight = rect.width,
                                     .fill = look.fill,
                                     .bold = look.bold,
                                     .frame = frame ? frame : &root,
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
