#ifndef FF_KIND_TREND_ARRANGE_H
#define FF_KIND_TREND_ARRANGE_H

#include "compare/trend.h"
#include "layout/page.h"

/* Blame by function over the points, with a mark at each shift. `latest` is the last run.
 * `notices` read as for their `column`. */
ff_scene *ff_layout_trend(const ff_trend *trend, const ff_profile *latest,
                          const ff_notices *notices, int column, const ff_style *style,
                          ff_measurer *measurer, GError **error);

#endif
