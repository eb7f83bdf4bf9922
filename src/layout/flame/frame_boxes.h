/* The boxes of flame graphs and flame charts, wherever the caller has placed them. */
#ifndef FF_LAYOUT_FLAME_FRAME_BOXES_H
#define FF_LAYOUT_FLAME_FRAME_BOXES_H

#include "layout/page.h"
#include "profile/profile.h"

typedef struct {
    ff_colour fill;
    bool bold;
    bool underlined;  /* a dark edge, which shows even on a box too thin for words */
    bool stressed;    /* it stays in sight however narrow its stack, as a bold one does */
    bool guessed;     /* the input does not prove its width, so it is hatched */
    ff_figure figure; /* follows the name on a wide box */
    ff_chain chain;   /* the functions that share the box */
    char *costs;      /* the tooltip's last lines; owned */
} ff_box_look;

/* Borrows the frame, which is NULL for the root of all stacks, and frees `look.costs`. */
void ff_draw_frame_box(const ff_page *page, ff_rect rect, const ff_frame *frame, ff_box_look look);

/* Dots beyond a box whose stack goes on. They take FF_CUT_MARK_ROOM px. */
#define FF_CUT_MARK_ROOM 5
void ff_draw_dotted_edge(ff_page *page, ff_rect rect, bool downwards);

#endif
