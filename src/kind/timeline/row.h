/* One row of a timeline's picture: a heading, GC, user spans or threads. */
#ifndef FF_KIND_TIMELINE_ROW_H
#define FF_KIND_TIMELINE_ROW_H

#include "kind/timeline/plot.h"

/* The line that stands for a wait. */
ff_pen ff_wait_pen(const ff_page *page, ff_activity cause);

/* Draws at the page's `y`, and moves down past it. */
bool ff_plot_row(const ff_plot *plot, const ff_rows *rows, const ff_row *row, GError **error);

#endif
