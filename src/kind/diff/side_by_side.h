#ifndef FF_KIND_DIFF_SIDE_BY_SIDE_H
#define FF_KIND_DIFF_SIDE_BY_SIDE_H

#include "compare/change.h"
#include "layout/style.h"

/* A flame graph of each side, on one scale and in the same colours. On a narrow page they stand
 * above each other. */
ff_scene *ff_layout_side_by_side(const ff_comparison *comparison, const ff_style *style,
                                 ff_measurer *measurer, GError **error);

#endif
