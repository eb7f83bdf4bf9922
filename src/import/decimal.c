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
    for (; digits && exponent < -FF_MAX_DECIMALS; exponent++) {
        bool is_last_dropped = exponent + 1 == -FF_MAX_DECIMALS;
        bool rounds_up = is_last_dropped && digits % 10 >= 5;
        digits = digits / 10 + (rounds_up ? 1 : 0);
    }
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

bool ff_decimal_make_room(ff_profile *profile, int column, ff_decimal number, GError **error)
{
    if (number.decimals <= profile->columns[column].metric.decimals)
        return true;
    int step = ff_profile_metric_count(profile);
    for (int i = column % step; i < profile->column_count; i += step) {
        ff_metric *metric = &profile->columns[i].metric;
        int64_t factor = ff_power_of_ten(number.decimals - metric->decimals);
        if (!ff_profile_scale(profile, i, factor, error))
            return false;
        metric->decimals = number.decimals;
    }
    return true;
}

bool ff_decimal_weight(const ff_metric *metric, ff_decimal number, int64_t *weight, GError **error)
{
    int64_t factor = ff_power_of_ten(metric->decimals - number.decimals);
    if (number.too_large || __builtin_mul_overflow(number.digits, factor, weight))
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a weight is more than 64 bits hold" FF_ADVICE "scale the weights down");
    return true;
}
