/* Applies the views that were asked for, in their one order, and captions what each did. */
#ifndef FF_TRANSFORM_VIEW_H
#define FF_TRANSFORM_VIEW_H

#include "profile/profile.h"

/* What becomes of a function's sampled lines. */
typedef enum {
    FF_LINES_MERGED,
    FF_LINES_KEPT,
    FF_LINES_AS_SOURCES, /* kept, and each is its frame's source */
} ff_lines;

/* The fields stand in the order of application. A zeroed value leaves out GHC's runtime, and merges
 * lines. */
typedef struct {
    bool runtime; /* keep it */
    char *module_regex;
    GStrv exclude, focus, hide; /* patterns, or NULL */
    ff_lines lines;
    bool merge_cafs;
    bool by_module;
    int module_depth;
    bool collapse_recursion;
    bool reverse;
    char *zoom; /* a folded stack */
    double min_percent;
    GStrv then; /* steps, or NULL */

    bool lenient; /* an --exclude or --hide that matches nothing is only a warning */

    bool one_metric; /* only the column given will be read; a comparison needs them all anyway */
} ff_view;

/* `column` is the metric to be shown. The result may share `profile`. */
ff_profile *ff_view_apply(const ff_profile *profile, int column, const ff_view *view,
                          GError **error);

/* Whether the column has any weight, counting runtime cost only if the view keeps it. */
bool ff_view_has_weight(const ff_profile *profile, int column, const ff_view *view);

#endif
