/* Where, in a row of commits, each function's cost stepped or crept. */
#ifndef FF_COMPARE_TREND_H
#define FF_COMPARE_TREND_H

#include "compare/cost_matrix.h"

typedef struct {
    char *path, *name; /* as the input was given, and as it may be published */
    size_t first, end; /* its runs in the matrix */
} ff_trend_point;

/* Costs are in the matrix's unit, as on a machine that kept the speed that it had before. */
typedef struct {
    uint32_t function; /* in the matrix; FF_NONE for all the small ones */
    bool creeps;       /* it rose or fell steadily, and not in a step */
    size_t at, until; /* the first point after the step; or the first and last that creep reached */
    double before, after;
} ff_shift;

typedef struct {
    ff_cost_matrix *matrix;
    GArray *points; /* of ff_trend_point */

    /* What ff_trend_search() finds. */
    bool exact;
    GArray *shifts; /* of ff_shift, the largest first */
    ff_shift total; /* if `at` is not 0: a step of the total that no function stands out in */
} ff_trend;

ff_trend *ff_trend_new(void);
void ff_trend_free(ff_trend *trend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_trend, ff_trend_free)

/* Makes a point of the runs that the matrix has gained since the last. There must be some. */
void ff_trend_add_point(ff_trend *trend, const char *path, const char *name);

static inline const ff_trend_point *ff_trend_at(const ff_trend *trend, size_t point)
{
    return &g_array_index(trend->points, ff_trend_point, point);
}

static inline const ff_shift *ff_trend_shift(const ff_trend *trend, size_t shift)
{
    return &g_array_index(trend->shifts, ff_shift, shift);
}

/* The mean of a point's runs. */
double ff_trend_total(const ff_trend *trend, size_t point);

/* The metric in which the matrix's costs are shown: nanoseconds, bytes, or counts with decimals. */
ff_metric ff_trend_metric(const ff_trend *trend);

#endif
