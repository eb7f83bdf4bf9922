/* Weights written as decimal numbers, kept exactly by scaling their column by powers of ten. */
#ifndef FF_IMPORT_DECIMAL_H
#define FF_IMPORT_DECIMAL_H

#include "profile/profile.h"

/* digits / 10^decimals */
typedef struct {
    int64_t digits;
    int decimals;
    bool too_large;
} ff_decimal;

/* Reads "12", "-1.5" or "1e3", rounding to FF_MAX_DECIMALS places. */
bool ff_decimal_parse(ff_bytes text, ff_decimal *number);

/* Like ff_profile_add(). The column, and its partner in a comparison, gain decimals as needed. */
bool ff_decimal_add(ff_profile *profile, uint32_t node, int column, ff_decimal number,
                    GError **error);

#endif
