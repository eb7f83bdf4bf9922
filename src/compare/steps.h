/* Finds steps and creep in a history of noisy runs.
 *
 * The strongest split of any function, in the whole history or in a part of it, is tested as
 * repeats are, corrected for the number of splits too. Then each side is searched by itself. */
#ifndef FF_COMPARE_STEPS_H
#define FF_COMPARE_STEPS_H

#include "compare/candidates.h"
#include "compare/trend.h"

/* Fills the trend's `shifts` and `total`. */
bool ff_find_steps(ff_trend *trend, ff_candidates *candidates, GError **error);

#endif
