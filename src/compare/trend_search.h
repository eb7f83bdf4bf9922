/* Finds the steps and creep of a trend, in an exact metric or a noisy one. */
#ifndef FF_COMPARE_TREND_SEARCH_H
#define FF_COMPARE_TREND_SEARCH_H

#include "compare/trend.h"

/* There must be two points or more. An own function that the first third of them lacks, or the
 * last point, counts as its caller. */
bool ff_trend_search(ff_trend *trend, GError **error);

#endif
