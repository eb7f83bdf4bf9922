/* A stacked area chart: bands over time or over a row of named points, with lines and marks above
 * them. Everything in these structs is borrowed, and texts are clean. */
#ifndef FF_LAYOUT_AREA_H
#define FF_LAYOUT_AREA_H

#include "base/units.h"
#include "layout/page.h"

typedef struct {
    const char *name;
    const char *short_name; /* for where the name does not fit; or NULL */
    const char *subject;    /* the full name that a finding would give it; NULL: the name */
    const char *figure;     /* follows the name in the legend; or NULL */
    const char *tooltip;    /* NULL: the name */
    ff_colour colour;
    bool bold;
} ff_area_band;

typedef struct {
    int64_t x, value;
} ff_area_point;

typedef struct {
    const char *name, *figure; /* for the legend, which lists those of the first plot that has it */
    ff_pen pen;
    const ff_area_point *points; /* in order */
    size_t count;
} ff_area_line;

/* An upright line with a label above the plot. */
typedef struct {
    int64_t x;
    const char *text;
    int64_t value; /* if positive, a dot lies on the line at this height */
    bool bold;     /* the first such is drawn to be noticed, and its label always has room */
} ff_area_mark;

typedef struct {
    const char *title; /* or NULL */

    /* Give no more points than the picture has pixels. */
    size_t count;
    const int64_t
        *x; /* in order; NULL in a chart of named points, where a point's x is its place */
    const double *values; /* of point p and band b: [p * band_count + b] */

    const ff_area_line *lines;
    size_t line_count;
    const ff_area_mark *marks;
    size_t mark_count;
} ff_area_plot;

/* Its plots stand one above the other, with one legend and on the same scales. */
typedef struct {
    ff_metric metric;          /* of the values */
    const ff_area_band *bands; /* from the top of the stack down, as the legend lists them */
    size_t band_count;
    const char *legend_title; /* or NULL */

    /* Either x runs from `start` to `end`, in ns or else as a plain number ... */
    int64_t start, end;
    bool x_is_count;
    /* ... or each point is a column with one of these names. */
    const char *const *names;

    const ff_area_plot *plots;
    size_t plot_count;
} ff_area_chart;

/* Draws the legend and the plots, and moves down past them. */
void ff_area_draw(ff_page *page, const ff_area_chart *chart);

#endif
