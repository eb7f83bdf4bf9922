/* The totals before and after, as two bars on one scale. */
#ifndef FF_KIND_DIFF_TOTALS_H
#define FF_KIND_DIFF_TOTALS_H

#include "compare/change.h"
#include "layout/page.h"

/* Draws the bars, with 95% intervals for repeats, and moves down past them. */
void ff_draw_diff_totals(ff_page *page, const ff_comparison *comparison);

#endif
