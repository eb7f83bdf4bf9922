/* What a picture of a comparison shows of each stack.
 *
 * A box is as wide as the larger of its two sides, frame by frame, so that what was removed takes
 * up room just as what was added does. Its shade says how much of that width is a change in the
 * frame's self cost, so the strong colours are on the function that changed. Its callers have the
 * palest shade, and lead to it. Repeats are drawn as on a machine of the baseline's speed, and in
 * them an own function has the strong colour for all that it is blamed for. */
#ifndef FF_LAYOUT_FLAME_SHADING_H
#define FF_LAYOUT_FLAME_SHADING_H

#include "compare/change.h"
#include "layout/page.h"

/* Shades run from minus this, for shrinkage, through 0 to this. */
#define FF_STRONGEST_SHADE 4

typedef struct {
    const ff_comparison *comparison;
    ff_groups functions;
    ff_cost *function_before, *function_after;
    /* By node. */
    int64_t *own_width, *width;
    int64_t *before, *after;      /* totals */
    uint8_t *sides;               /* which of the two have the stack at all */
    int64_t *own_proven, *proven; /* of repeats: the significant functions' change; or NULL */
    int64_t *blamed;              /* likewise: `own_proven` of all that an own frame answers for */
} ff_shading;

bool ff_shading_init(ff_shading *shading, const ff_comparison *comparison, GError **error);
void ff_shading_clear(ff_shading *shading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_shading, ff_shading_clear)

ff_presence ff_shading_presence(const ff_shading *shading, uint32_t node);
int ff_shade_of_node(const ff_shading *shading, uint32_t node);
int ff_shade_of_function(const ff_shading *shading, uint32_t function);
ff_colour ff_shade_colour(const ff_style *style, int shade);

/* The key to the shades, as a legend. */
GArray *ff_shading_key(const ff_style *style);

/* Fills in all of a heading. */
void ff_describe_comparison(const ff_comparison *c, const ff_style *style,
                            const ff_notices *notices, ff_heading *heading);

#endif
