/* Draws frames as boxes with labels, tooltips and links, wherever the caller has placed them. They
 * are gathered first, since a label keeps what tells its name from the others in the picture. */
#ifndef FF_LAYOUT_FLAME_FRAME_BOXES_H
#define FF_LAYOUT_FLAME_FRAME_BOXES_H

#include "layout/page.h"
#include "profile/profile.h"

typedef struct {
    ff_colour fill;
    bool bold;
    bool underlined;  /* a dark edge, which shows even on a box too thin for words */
    ff_figure figure; /* follows the name on a wide box */
    char *costs;      /* the tooltip's last lines; owned */
} ff_box_look;

typedef GArray ff_frame_boxes;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_frame_boxes, g_array_unref)

ff_frame_boxes *ff_frame_boxes_new(void);

/* Borrows the frame, which is NULL for the root of all stacks, and takes over `look.costs`. */
void ff_frame_boxes_add(ff_frame_boxes *boxes, ff_rect rect, const ff_frame *frame,
                        ff_box_look look);
void ff_frame_boxes_draw(const ff_frame_boxes *boxes, ff_page *page);

/* A box that is no frame. Its label is the first of `texts`, which end in NULL, that fits whole. */
void ff_draw_stand_in(ff_page *page, ff_rect rect, ff_colour fill, const char *const *texts,
                      const char *tooltip);

/* Dots beyond a box whose stack goes on. They take FF_CUT_MARK_ROOM px. */
#define FF_CUT_MARK_ROOM 5
void ff_draw_dotted_edge(ff_page *page, ff_rect rect, bool downwards);

#endif
