/* What the pictures of one profile's stacks share: flame graph, flame chart and callers. */
#ifndef FF_LAYOUT_FLAME_PICTURE_H
#define FF_LAYOUT_FLAME_PICTURE_H

#include "layout/flame/highlight.h"

typedef struct {
    const ff_profile *profile; /* what shares are of */
    int column;
    ff_page page;
    ff_heading heading;
    ff_colouring colouring;
    ff_highlight highlight;
    GString *footnote; /* starts empty */
} ff_flame_picture;

/* The program, the total and the caveats. */
void ff_describe_run(ff_heading *heading, const ff_profile *profile, int column,
                     const ff_style *style, const ff_notices *notices);

/* Begins the page and describes the run. Findings and captions may be added to the heading
 * afterwards. */
void ff_flame_picture_init(ff_flame_picture *picture, const ff_profile *profile, int column,
                           const ff_style *style, ff_measurer *measurer);
void ff_flame_picture_clear(ff_flame_picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_flame_picture, ff_flame_picture_clear)

/* Chooses the colours and draws the heading. */
bool ff_flame_picture_draw_heading(ff_flame_picture *picture, GError **error);

/* The same, and then the legend. */
bool ff_flame_picture_draw_top(ff_flame_picture *picture, GError **error);

/* The fill and weight of a frame's box; `frame` is NULL for the root of all stacks. */
ff_box_look ff_flame_picture_look(const ff_flame_picture *picture, const ff_frame *frame);

#endif
