/* Transforms that keep one part of a picture. In a reversed profile the way to a box stays with
 * it, since it starts with the function that ran. Each returns a new profile, or NULL on
 * failure. */
#ifndef FF_TRANSFORM_ZOOM_H
#define FF_TRANSFORM_ZOOM_H

#include "profile/profile.h"

#define FF_ZOOMED_CAPTION "Zoomed in on one stack."

/* `stack` is spelt as `fold` does. */
ff_profile *ff_zoom(const ff_profile *profile, const char *stack, GError **error);

/* `ranks` says, row by row, which box to take among those on the last one: "1x40.2.3-5,9" is the
 * heaviest 40 times over, then the second, then four at once. A box's weight is its total in
 * `column`, on both sides of a comparison together. src/html/page/stack.js writes these. */
ff_profile *ff_zoom_by_rank(const ff_profile *profile, int column, const char *ranks,
                            GError **error);

/* For a flame chart with no clock: keeps what lies between two running totals of `column` in each
 * lane. `part` is "FROM-TO", in stored weight. The other columns become 0. */
ff_profile *ff_zoom_in_order(const ff_profile *profile, int column, const char *part,
                             GError **error);

#endif
