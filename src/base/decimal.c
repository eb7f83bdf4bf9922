#include "base/decimal.h"

#include "base/units.h"

/* Appends the digits at the front of `rest` and returns how many there were. Those that no longer
 * fit round the rest, and are counted in `dropped`. */
static size_t take_digits(ff_bytes *rest, int64_t *digits, int64_t *dropped)
{
    size_t count = 0;
    for (; count < rest->length && ff_is_digit(rest->data[count]); count++) {
        int digit = rest->data[count] - '0';
        if (!*dropped && *digits <= (INT64_MAX - 9) / 10) {
            *digits = *digits * 10 + digit;
            continue;
        }
        if (!*dropped && digit >= 5)
            ++*digits;
        ++*dropped;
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

bool ff_decimal_scale(ff_decimal number, int decimals, int64_t *value)
{
    if (number.too_large)
        return false;
    if (decimals >= number.decimals)
        return !__builtin_mul_overflow(number.digits, ff_power_of_ten(decimals - number.decimals),
                                       value);
    int64_t divisor = ff_power_of_ten(number.decimals - decimals);
    int64_t rounding = 2 * (number.digits % divisor) / divisor; /* -1, 0 or 1 */
    *value = number.digits / divisor + rounding;
    return true;
}
