#ifndef FF_KIND_TREND_NAMES_H
#define FF_KIND_TREND_NAMES_H

#include "compare/trend.h"

/* The points' names without what all of them share: the folders before, and the file name or
 * extension after. "history/a1b2/app.prof" becomes "a1b2". */
GStrv ff_trend_short_names(const ff_trend *trend);

#endif
