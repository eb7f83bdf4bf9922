#ifndef FF_KIND_DIFF_ARRANGE_H
#define FF_KIND_DIFF_ARRANGE_H

#include "compare/change.h"
#include "layout/page.h"

/* One flame graph of growth, shrinkage, new frames and removed ones. One side must have weight. */
ff_scene *ff_layout_diff(const ff_comparison *comparison, const ff_style *style,
                         ff_measurer *measurer, GError **error);

#endif
