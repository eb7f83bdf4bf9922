/* Each frame's colour in one picture, and the legend that explains it. The hue is the module's;
 * own code is strong, and libraries are pale. */
#ifndef FF_LAYOUT_COLOURING_H
#define FF_LAYOUT_COLOURING_H

#include "layout/page.h"
#include "profile/groups.h"

#define FF_LEGEND_SIZE 12

typedef struct {
    const ff_style *style;
    ff_group_by by;
    bool has_libraries; /* and own code too */
    ff_names listed;    /* the legend's groups, in its order; a value is the colour */
    GArray *legend;     /* of ff_legend_entry: a caption, those groups, and perhaps "other" */
} ff_colouring;

bool ff_colouring_init(ff_colouring *colouring, const ff_profile *profile, int column,
                       const ff_style *style, GError **error);
void ff_colouring_clear(ff_colouring *colouring);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_colouring, ff_colouring_clear)

/* Works by name, so the frame may be of another view of the profile. */
ff_colour ff_colouring_fill(const ff_colouring *colouring, const ff_frame *frame);

/* The same, but not pale for being a library or outside the legend. */
ff_colour ff_colouring_vivid_fill(const ff_colouring *colouring, const ff_frame *frame);

/* The frame's place in `listed`, or FF_NONE. */
uint32_t ff_colouring_place(const ff_colouring *colouring, const ff_frame *frame);

#endif
