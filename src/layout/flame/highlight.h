/* --highlight: the frames that keep their colour while the rest turn grey. */
#ifndef FF_LAYOUT_FLAME_HIGHLIGHT_H
#define FF_LAYOUT_FLAME_HIGHLIGHT_H

#include "layout/colouring.h"
#include "layout/flame/frame_boxes.h"

/* A zeroed value highlights nothing, and so greys nothing. */
typedef struct {
    const ff_frames *frames;
    bool *chosen;
} ff_highlight;

/* Matches the style's patterns, and adds their share to the heading's captions. */
bool ff_highlight_init(ff_highlight *highlight, const ff_profile *profile, int column,
                       const ff_style *style, ff_heading *heading, GError **error);
void ff_highlight_clear(ff_highlight *highlight);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_highlight, ff_highlight_clear)

bool ff_highlight_matches(const ff_highlight *highlight, const ff_frame *frame);

/* `fill`, or grey. */
ff_colour ff_highlight_fill(const ff_highlight *highlight, const ff_style *style,
                            const ff_frame *frame, ff_colour fill);

/* The fill and weight of a frame's box, when colour is the module. */
ff_box_look ff_highlight_look(const ff_highlight *highlight, const ff_colouring *colouring,
                              const ff_frame *frame);

#endif
