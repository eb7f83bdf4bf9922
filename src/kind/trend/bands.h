/* Which functions of a trend get a band of their own, and how high each is in each column. */
#ifndef FF_KIND_TREND_BANDS_H
#define FF_KIND_TREND_BANDS_H

#include "compare/trend.h"
#include "layout/page.h"

#define FF_TREND_MAX_NAMED 9

typedef struct {
    const ff_trend *trend;
    bool *shifted; /* by function */

    /* From the floor up. Above them, if `count` is one more, lie all the others. */
    uint32_t named[FF_TREND_MAX_NAMED];
    size_t named_count, count;

    size_t points_per_column, columns;
    /* By column and then band, from the top down, in ff_trend_metric(). `rescaled` has the
     * machine's speed taken out; it is NULL unless that makes the chart plainly steadier. */
    double *measured, *rescaled;
} ff_trend_bands;

/* With --highlight only the matches are named, and the heading gets a caption. */
bool ff_trend_bands_init(ff_trend_bands *bands, const ff_trend *trend, const ff_style *style,
                         ff_heading *heading, GError **error);
void ff_trend_bands_clear(ff_trend_bands *bands);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_trend_bands, ff_trend_bands_clear)

#endif
