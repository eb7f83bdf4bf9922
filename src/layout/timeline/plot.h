/* The area that all parts of a timeline's picture share: titles and totals on the left, and columns
 * of one bucket or more on the right. */
#ifndef FF_LAYOUT_TIMELINE_PLOT_H
#define FF_LAYOUT_TIMELINE_PLOT_H

#include "layout/axis.h"
#include "timeline/rows.h"

#define FF_SHADES 8

typedef struct {
    ff_page *page;
    const ff_timeline *timeline;
    ff_axis axis;
    int total_width; /* of the column of totals; only a gap, if there is no room for them */
    int row_height, border;
    uint32_t buckets_per_column, column_count; /* the last column takes the buckets left over */
    double *shares;                            /* room for a figure per bucket */
    int32_t *alive;                            /* and for one more */
} ff_plot;

/* A column's first bucket, and its left edge. `column_count` gives the end. */
uint32_t ff_plot_bucket(const ff_plot *plot, uint32_t column);
int ff_plot_x(const ff_plot *plot, uint32_t column);

/* The mean over a column of a figure per bucket. */
double ff_plot_mean(const ff_plot *plot, const double *shares, uint32_t column);

/* The colour of a kind of track at a shade from 1 to FF_SHADES. */
ff_colour ff_plot_colour(const ff_page *page, ff_track_kind kind, int shade);
ff_colour ff_plot_life_colour(const ff_page *page);

/* Writes a title and a figure left of the band from the page's `y` down. */
void ff_plot_caption(const ff_plot *plot, int height, const char *title, const char *figure);

/* Draws at the page's `y`, and moves down past it. */
void ff_plot_row(const ff_plot *plot, const ff_rows *rows, const ff_row *row);

#endif
