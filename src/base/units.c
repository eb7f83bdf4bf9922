#include "base/units.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

static void copy_clean(char *to, size_t size, const char *text)
{
    g_autofree char *line = ff_text_line(text);
    const char *valid_end;
    g_strlcpy(to, line, size);
    g_utf8_validate(to, -1, &valid_end);
    to[valid_end - to] = '\0';
}

ff_metric ff_metric_make(const char *name, const char *unit, ff_dimension dimension)
{
    ff_metric metric = {.dimension = dimension};
    copy_clean(metric.name, sizeof metric.name, name);
    copy_clean(metric.unit, sizeof metric.unit, unit);
    return metric;
}

bool ff_metric_comparable(const ff_metric *a, const ff_metric *b)
{
    return a->dimension == b->dimension &&
           (a->dimension != FF_DIMENSION_COUNT || strcmp(a->name, b->name) == 0);
}

ff_metric ff_calls_metric(void)
{
    return ff_metric_make("entries", "count", FF_DIMENSION_COUNT);
}

bool ff_metric_counts_calls(const ff_metric *metric)
{
    return strcmp(metric->name, "entries") == 0;
}

int64_t ff_power_of_ten(int exponent)
{
    int64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

static ff_figure joined(const char *first, const char *between, const char *second)
{
    ff_figure figure;
    g_snprintf(figure.text, sizeof figure.text, "%s%s%s", first, between, second);
    return figure;
}

ff_figure ff_show_fixed(double value, int decimals)
{
    char format[] = "%.0f";
    ff_figure figure;
    format[2] = (char)('0' + decimals);
    g_ascii_formatd(figure.text, sizeof figure.text, format, value);
    return figure;
}

/* Puts commas between the thousands of an unsigned decimal number. */
static ff_figure grouped(const char *number)
{
    ff_figure figure = {""};
    size_t whole = strcspn(number, ".");
    char *out = figure.text;
    for (size_t i = 0; number[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0)
            *out++ = ',';
        *out++ = number[i];
    }
    return figure;
}

ff_figure ff_show_raw(const ff_metric *metric, int64_t weight)
{
    ff_figure figure;
    int64_t scale = ff_power_of_ten(metric->decimals);
    int64_t size = ABS(weight);
    int length = g_snprintf(figure.text, sizeof figure.text, "%s%" PRId64 ".%0*" PRId64,
                            weight < 0 ? "-" : "", size / scale, metric->decimals, size % scale);
    while (figure.text[length - 1] == '0')
        length--;
    figure.text[length - (figure.text[length - 1] == '.')] = '\0';
    return figure;
}

ff_figure ff_show_count(int64_t count)
{
    return grouped(ff_show_raw(&(ff_metric){0}, count).text);
}

/* Three significant digits, but every digit before the point. */
static ff_figure significant(double value, const char *unit)
{
    int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    return joined(grouped(ff_show_fixed(value, decimals).text).text, " ", unit);
}

ff_figure ff_show_duration(double nanoseconds)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    double value = nanoseconds;
    if (value == 0)
        return joined("0", " ", "s");
    for (; value >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        value /= 1000;
    /* 5 ms is five ticks; "5.00 ms" would claim more than was measured. */
    if (value == floor(value) && unit + 1 < G_N_ELEMENTS(units))
        return joined(ff_show_fixed(value, 0).text, " ", units[unit]);
    return significant(value, units[unit]);
}

ff_figure ff_show_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1023.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    if (unit == 0)
        return joined(grouped(ff_show_fixed(bytes, 0).text).text, " ", units[0]);
    return significant(bytes, units[unit]);
}

ff_figure ff_show_share(double fraction)
{
    if (fraction > 0 && fraction < 0.0005)
        return joined("<0.1", "", "%");
    return joined(ff_show_fixed(100 * fraction, fraction == 0 || fraction == 1 ? 0 : 1).text, "",
                  "%");
}

/* A fraction that rounds to 0.0% has none. */
static const char *sign_of(double value)
{
    if (fabs(value) < 0.0005)
        return "";
    return value > 0 ? "+" : "−";
}

ff_figure ff_show_growth(double fraction)
{
    double percent = 100 * fabs(fraction);
    ff_figure digits = grouped(ff_show_fixed(percent, percent > 0 && percent < 99.95).text);
    return joined(sign_of(fraction), digits.text, "%");
}

ff_figure ff_show_points(double fraction)
{
    return joined(sign_of(fraction), ff_show_fixed(100 * fabs(fraction), 1).text, " pp");
}

ff_figure ff_show_weight(const ff_metric *metric, int64_t weight)
{
    double value = (double)weight / (double)ff_power_of_ten(metric->decimals);
    if (metric->dimension == FF_DIMENSION_TIME)
        return ff_show_duration(value * (double)metric->unit_ns);
    if (metric->dimension == FF_DIMENSION_BYTES)
        return ff_show_bytes(value);
    if (metric->decimals > 2 && value >= 1)
        return grouped(ff_show_fixed(value, value < 1000 ? 2 : 0).text);
    return grouped(ff_show_raw(metric, weight).text);
}

ff_figure ff_show_amount(const ff_metric *metric, int64_t weight)
{
    ff_figure figure = ff_show_weight(metric, weight);
    if (metric->dimension != FF_DIMENSION_COUNT)
        return figure;
    return joined(figure.text, " ", strcmp(metric->unit, "count") ? metric->unit : metric->name);
}

ff_figure ff_show_change(const ff_metric *metric, int64_t change)
{
    return joined(sign_of((double)change), "", ff_show_weight(metric, ABS(change)).text);
}

double ff_share(int64_t part, int64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

bool ff_parse_duration(const char *text, int64_t *nanoseconds)
{
    static const struct {
        const char *suffix;
        double nanoseconds;
    } units[] = {{"", 1e9},   {"s", 1e9}, {"ms", 1e6},  {"us", 1e3},
                 {"µs", 1e3}, {"ns", 1},  {"min", 60e9}};
    char *suffix;
    double value = g_ascii_strtod(text, &suffix);
    if (!ff_is_digit(text[0]) && !(text[0] == '.' && suffix != text))
        return false;
    suffix += *suffix == ' ';
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(suffix, units[i].suffix) == 0 && value * units[i].nanoseconds < 9e18) {
            *nanoseconds = llround(value * units[i].nanoseconds);
            return true;
        }
    }
    return false;
}
