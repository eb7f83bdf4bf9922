/* Weights written as decimal numbers, kept exactly by scaling their column by powers of ten. */
#ifndef FF_IMPORT_DECIMAL_H
#define FF_IMPORT_DECIMAL_H

#include "base/decimal.h"
#include "profile/profile.h"

/* Gives the column, and its partner in a comparison, the decimals that `number` needs. Weights that
 * were worked out for them before then no longer hold. */
bool ff_decimal_make_room(ff_profile *profile, int column, ff_decimal number, GError **error);

/* The number as the column stores it, once there is room for it. */
bool ff_decimal_weight(const ff_metric *metric, ff_decimal number, int64_t *weight, GError **error);

#endif
