/* What a weight measures, and how people read it. Nothing here depends on the locale. */
#ifndef FF_BASE_UNITS_H
#define FF_BASE_UNITS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { FF_DIMENSION_COUNT, FF_DIMENSION_TIME, FF_DIMENSION_BYTES } ff_dimension;

#define FF_MAX_DECIMALS 9

typedef struct {
    char name[64]; /* what --metric calls it: "time", "alloc", "cycles" */
    char unit[32]; /* of the raw weights: "ticks", "bytes", "count", "nanoseconds" */
    ff_dimension dimension;
    int64_t unit_ns;      /* the length of one raw unit of time; otherwise 0 */
    int decimals;         /* weights are stored times ten to this power */
    bool estimated;       /* worked out from rounded percentages */
    double sample_weight; /* the mean stored weight of one sample; 0 if weights are exact */
} ff_metric;

/* `name` and `unit` are cleaned, and cut to fit. */
ff_metric ff_metric_make(const char *name, const char *unit, ff_dimension dimension);

/* Whether weights of the two can be added or compared, once in a common unit. */
bool ff_metric_comparable(const ff_metric *a, const ff_metric *b);

/* How often a function was called. Such a weight is the function's own, and no cost that its caller
 * could take over. */
ff_metric ff_calls_metric(void);
bool ff_metric_counts_calls(const ff_metric *metric);

int64_t ff_power_of_ten(int exponent);

/* A short text, returned by value: `printf("%s", ff_show_share(x).text)`. */
typedef struct {
    char text[112];
} ff_figure;

ff_figure ff_show_fixed(double value, int decimals); /* 1234.5 */
ff_figure ff_show_count(int64_t count);              /* 1,234,567 */
ff_figure ff_show_duration(double nanoseconds);      /* 2.12 s */
ff_figure ff_show_bytes(double bytes);               /* 1.94 GiB */
ff_figure ff_show_share(double fraction);            /* 12.3%, <0.1% */
ff_figure ff_show_growth(double fraction);           /* +12.3% */
ff_figure ff_show_points(double fraction);           /* +12.3 pp */

/* A stored weight, exactly, for programs to read: 1234567 or 1.5. */
ff_figure ff_show_raw(const ff_metric *metric, int64_t weight);

/* A stored weight in real units: 2.12 s, 1.94 GiB, 1,234. */
ff_figure ff_show_weight(const ff_metric *metric, int64_t weight);

/* The same, with a count's noun: 1,234 samples. */
ff_figure ff_show_amount(const ff_metric *metric, int64_t weight);

/* The same as ff_show_weight(), with a sign. */
ff_figure ff_show_change(const ff_metric *metric, int64_t change);

/* part / whole, or 0 for an empty whole. */
double ff_share(int64_t part, int64_t whole);

/* Reads "1.5s", "200ms", "30us", "5ns" or "2min". A bare number is seconds. */
bool ff_parse_duration(const char *text, int64_t *nanoseconds);

#endif
