#include "import/decimal.h"

/* Appends the digits at the front of `rest` and returns how many there were. Those that no longer
 * fit are counted in `dropped`. */
static size_t take_digits(ff_bytes *rest, int64_t *digits, int64_t *dropped)
{
    size_t count = 0;
    for (; count < rest->length && ff_is_digit(rest->data[count]); count++) {
        if (*dropped || *digits > (INT64_MAX - 9) / 10)
            ++*dropped;
        else
            *digits = *digits * 10 + (rest->data[count] - '0');
    }
    *rest = ff_bytes_after(*rest, count);
    return count;
}

static bool take_sign(ff_bytes *rest)
{
    return !ff_bytes_take(rest, "+") && ff_bytes_take(rest, "-");
}

/* digits * 10^exponent */
static ff_decimal normalised(int64_t digits, int64_t exponent)
{
    for (; digits && exponent < -FF_MAX_DECIMALS; exponent++)
        digits = digits / 10 + (exponent + 1 == -FF_MAX_DECIMALS && digits % 10 >= 5);
    for (; digits && exponent < 0 && digits % 10 == 0; exponent++)
        digits /= 10;
    for (; digits && exponent > 0; exponent--)
        if (__builtin_mul_overflow(digits, 10, &digits))
            return (ff_decimal){.too_large = true};
    return (ff_decimal){.digits = digits, .decimals = digits ? (int)-exponent : 0};
}

bool ff_decimal_parse(ff_bytes text, ff_decimal *number)
{
    *number = (ff_decimal){0};
    if (ff_bytes_to_number(text, &number->digits))
        return true;
    int64_t digits = 0;
    int64_t dropped = 0;
    int64_t exponent = 0;
    bool negative = take_sign(&text);
    size_t whole = take_digits(&text, &digits, &dropped);
    size_t fraction = ff_bytes_take(&text, ".") ? take_digits(&text, &digits, &dropped) : 0;
    if (ff_bytes_take(&text, "e") || ff_bytes_take(&text, "E")) {
        bool downwards = take_sign(&text);
        if (!ff_bytes_take_number(&text, &exponent) || exponent > 9999)
            return false;
        exponent = downwards ? -exponent : exponent;
    }
    if (text.length || whole + fraction == 0)
        return false;
    *number = normalised(digits, exponent + dropped - (int64_t)fraction);
    number->digits = negative ? -number->digits : number->digits;
    return true;
}

static bool add_decimals(ff_profile *profile, int column, int decimals, GError **error)
{
    int step = profile->pair_offset ? profile->pair_offset : profile->column_count;
    for (int i = column % step; i < profile->column_count; i += step) {
        ff_metric *metric = &profile->columns[i].metric;
        if (!ff_profile_scale(profile, i, ff_power_of_ten(decimals - metric->decimals), error))
            return false;
        metric->decimals = decimals;
    }
    return true;
}

bool ff_decimal_add(ff_profile *profile, uint32_t node, int column, ff_decimal number,
                    GError **error)
{
    const ff_metric *metric = &profile->columns[column].metric;
    if (node == FF_NONE)
        return false;
    if (number.decimals > metric->decimals &&
        !add_decimals(profile, column, number.decimals, error))
        return false;
    int64_t weight;
    if (number.too_large ||
        __builtin_mul_overflow(number.digits, ff_power_of_ten(metric->decimals - number.decimals),
                               &weight))
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a weight is more than 64 bits hold" FF_ADVICE "scale the weights down");
    return ff_profile_add(profile, node, column, weight, error);
}
