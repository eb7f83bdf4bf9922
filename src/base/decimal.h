/* Numbers written in decimal, read exactly. A double would lose the last digits of a large count,
 * or of a time since 1970 in microseconds. */
#ifndef FF_BASE_DECIMAL_H
#define FF_BASE_DECIMAL_H

#include "base/bytes.h"

/* digits / 10^decimals */
typedef struct {
    int64_t digits;
    int decimals;
    bool too_large;
} ff_decimal;

/* Reads "12", "-1.5" or "1e3", rounding to FF_MAX_DECIMALS places. */
bool ff_decimal_parse(ff_bytes text, ff_decimal *number);

/* The number times 10^decimals, rounded. False if that passes 64 bits. */
bool ff_decimal_scale(ff_decimal number, int decimals, int64_t *value);

#endif
