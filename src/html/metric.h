/* One metric as the explorer shows it. Its heading, legend and colours are those of the still
 * picture, worked out by the same code. */
#ifndef FF_HTML_METRIC_H
#define FF_HTML_METRIC_H

#include "compare/change.h"
#include "html/packer.h"
#include "layout/style.h"

/* Gives `out` the heading, legend, weights and colours of `column`. `comparison` is of any
 * metric of the packer's profile, or NULL if that is no pair. */
bool ff_pack_metric(ff_packer *packer, int column, const ff_style *style,
                    const ff_comparison *comparison, json_t *out, GError **error);

#endif
