/* The area that all parts of a timeline's picture share: titles and figures on the left, and
 * columns of one bucket or more on the right. */
#ifndef FF_KIND_TIMELINE_PLOT_H
#define FF_KIND_TIMELINE_PLOT_H

#include "layout/activity_colours.h"
#include "layout/axis.h"
#include "timeline/rows.h"

typedef struct {
    ff_page *page;
    const ff_timeline *timeline;
    ff_axis axis;
    int total_width; /* of the column of totals; only a gap, if there is no room for them */
    int row_height, border;
    uint32_t buckets_per_column, column_count; /* the last column takes the buckets left over */
    /* By column, for the chart in hand: what is to be stacked next, and how high the stack is. */
    double *amounts, *stack;
} ff_plot;

/* A column's first bucket, and its left edge. `column_count` gives the end. */
uint32_t ff_plot_bucket(const ff_plot *plot, uint32_t column);
int ff_plot_x(const ff_plot *plot, uint32_t column);

/* Starts a chart with nothing in it. */
void ff_plot_begin_chart(const ff_plot *plot);

/* Adds `factor` times the track's share of each column to the amounts. */
void ff_plot_add_shares(const ff_plot *plot, const ff_track *track, double factor);

/* The same for the share in which its brief spans were open. */
void ff_plot_add_brief(const ff_plot *plot, const ff_track *track);

double ff_plot_largest_amount(const ff_plot *plot);

/* Draws the amounts on top of the stack, and clears them. `whole` fills the band's height. */
void ff_plot_stack(const ff_plot *plot, ff_rect band, double whole, ff_colour colour);

/* Stacks major and minor collections and sync pauses. */
void ff_plot_stack_pauses(const ff_plot *plot, ff_rect band);

/* The part of a row of this height, at the page's `y`, that its chart fills. */
ff_rect ff_plot_band(const ff_plot *plot, int height);

typedef struct {
    const char *title, *figure;
    const char *details; /* for the tooltip */
    double weight;       /* ns, if the row is of a time */
} ff_row_words;

/* Puts the words left of a row, and moves down past it. */
void ff_plot_end_row(const ff_plot *plot, int height, ff_row_words words);

/* Writes on one line that is `height` px tall at the page's `y`, unless that is too little. */
void ff_plot_write(const ff_page *page, const char *text, double x, int height, ff_font font,
                   ff_colour colour);

#endif
