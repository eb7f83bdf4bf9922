/* A flame chart: the stacks in the order in which they ran, with a lane for each busy thread. */
#ifndef FF_KIND_FLAME_CHART_ARRANGE_H
#define FF_KIND_FLAME_CHART_ARRANGE_H

#include "layout/page.h"
#include "profile/order.h"

/* `order` is of the profile's `column`. */
ff_scene *ff_layout_flame_chart(const ff_profile *profile, int column, const ff_order *order,
                                const ff_findings *findings, const ff_style *style,
                                ff_measurer *measurer, GError **error);

#endif
