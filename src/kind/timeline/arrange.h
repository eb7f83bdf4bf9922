/* A timeline's picture: a row for each of the script's, with a chart of its share of each bucket.
 */
#ifndef FF_KIND_TIMELINE_ARRANGE_H
#define FF_KIND_TIMELINE_ARRANGE_H

#include "layout/page.h"
#include "timeline/rows.h"

/* Rows times columns. */
#define FF_MAX_TIMELINE_BOXES 10000000U

/* The timeline must be detailed and have buckets. With no script, the rows are the default
 * script's, condensed. `notices` become captions. */
ff_scene *ff_layout_timeline(const ff_timeline *timeline, const ff_script *script,
                             const ff_notices *notices, const ff_timeline_look *look,
                             const ff_style *style, ff_measurer *measurer, GError **error);

#endif
