/* A chart of durations, on a logarithmic scale, against the time at which each began. */
#ifndef FF_KIND_LATENCY_DOTS_H
#define FF_KIND_LATENCY_DOTS_H

#include "layout/axis.h"
#include "timeline/durations.h"

typedef struct {
    const char *name;
    const ff_durations *durations; /* not empty */
    ff_colour colour;
} ff_dot_series;

typedef struct {
    const ff_dot_series *series; /* the later lie over the earlier */
    size_t count;
    const ff_percentiles *percentiles; /* of all series together, to be marked; or NULL */
    int height;                        /* at most */
} ff_dot_chart;

/* The time axis that leaves room for the charts' labels on both sides. */
ff_axis ff_dots_axis(const ff_page *page, int64_t start, int64_t end);

/* Draws at the page's `y`, and moves down past it. */
void ff_dots_draw(ff_page *page, const ff_axis *axis, const ff_dot_chart *chart);

#endif
