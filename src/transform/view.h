/* Applies the views that were asked for, in their one order, and captions what each did. */
#ifndef FF_TRANSFORM_VIEW_H
#define FF_TRANSFORM_VIEW_H

#include "profile/profile.h"

/* The fields stand in the order of application. A zeroed value only leaves out GHC's runtime. */
typedef struct {
    bool runtime; /* keep it */
    char *module_regex;
    GStrv exclude, focus, hide; /* patterns, or NULL */
    bool merge_cafs;
    bool by_module;
    int module_depth;
    bool collapse_recursion;
    bool reverse;
    char *zoom; /* a folded stack */
    double min_percent;

    bool lenient; /* an --exclude or --hide that matches nothing is only a warning */

    bool one_metric; /* only the column given will be read; a comparison needs them all anyway */
} ff_view;

/* `column` is the metric to be shown. The result may share `profile`. */
ff_profile *ff_view_apply(const ff_profile *profile, int column, const ff_view *view,
                          GError **error);

/* Whether the column has any weight, counting runtime cost only if the view keeps it. */
bool ff_view_has_weight(const ff_profile *profile, int column, const ff_view *view);

#endif
