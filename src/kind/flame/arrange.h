/* Flame graphs of one profile. The column's total must not be 0. */
#ifndef FF_KIND_FLAME_ARRANGE_H
#define FF_KIND_FLAME_ARRANGE_H

#include "layout/page.h"
#include "profile/profile.h"

ff_scene *ff_layout_flame(const ff_profile *profile, int column, const ff_findings *findings,
                          const ff_style *style, ff_measurer *measurer, GError **error);

/* One function, with its callers above it and its callees below. Both views have it as their only
 * root, and `callers` is reversed. */
typedef struct {
    const ff_profile *whole, *callers, *callees;
} ff_neighbourhood;

ff_scene *ff_layout_callers(const ff_neighbourhood *views, int column, const ff_style *style,
                            ff_measurer *measurer, GError **error);

#endif
