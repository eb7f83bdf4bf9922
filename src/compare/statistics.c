#include "compare/statistics.h"

#include <glib.h>
#include <math.h>

/* Up to this many runs say too little about their own spread. */
#define FEW_RUNS 3

/* One variance is like another up to this many times its size. */
#define ALIKE 4

/* One of the two parts of a step of Lentz's method, kept away from 0. */
static double nonzero(double value)
{
    return fabs(value) < 1e-300 ? 1e-300 : value;
}

/* lgamma() writes the sign to a global. */
static double log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

/* The regularised incomplete beta function by its continued fraction (DLMF 8.17.22), which
 * converges quickly for x < (a + 1) / (a + b + 2). */
static double incomplete_beta(double x, double a, double b)
{
    double fraction = 1;
    double upper = 1;
    double lower = 0;
    for (int step = 1; step < 1000; step++) {
        double m = floor(step / 2.0);
        double numerator = step % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = numerator * x / ((a + step - 1) * (a + step));
        upper = nonzero(1 + term / upper);
        lower = 1 / nonzero(1 + term * lower);
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) < 1e-12)
            break;
    }
    double log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b);
    return exp(a * log(x) + b * log1p(-x) - log_beta) / (a * fraction);
}

double ff_student_p(double t, double freedom)
{
    double x = freedom / (freedom + t * t);
    double a = freedom / 2;
    if (x <= 0 || x >= 1)
        return x;
    if (x < (a + 1) / (a + 2.5))
        return incomplete_beta(x, a, 0.5);
    return 1 - incomplete_beta(1 - x, 0.5, a);
}

/* Newton's method, on the logarithms of both t and p, between which the tail is nearly a line. */
double ff_student_t(double p, double freedom)
{
    double log_scale =
        log_gamma((freedom + 1) / 2) - log_gamma(freedom / 2) - log(freedom * G_PI) / 2;
    double t = 2;
    for (int step = 0; step < 50; step++) {
        double tail = ff_student_p(t, freedom);
        double density = exp(log_scale - (freedom + 1) / 2 * log1p(t * t / freedom));
        double move = fmin(log(tail / p) * tail / (2 * density * t), 1);
        t *= exp(move);
        if (fabs(move) < 1e-7)
            break;
    }
    return t;
}

double ff_mean(const double *values, size_t first, size_t end)
{
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += values[i];
    return sum / (double)(end - first);
}

static double products(const double *a, const double *b, size_t first, size_t end)
{
    double mean_a = ff_mean(a, first, end);
    double mean_b = ff_mean(b, first, end);
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += (a[i] - mean_a) * (b[i] - mean_b);
    return sum;
}

double ff_squares(const double *values, size_t first, size_t end)
{
    return products(values, values, first, end);
}

double ff_squares_about_line(const double *values, const double *place, size_t first, size_t end)
{
    double together = products(values, place, first, end);
    double explained = together * together / ff_squares(place, first, end);
    return fmax(ff_squares(values, first, end) - explained, 0);
}

typedef struct {
    double count, mean;
    double variance, least_variance; /* of one run */
    double lowest, highest;
} group;

static group group_of(const ff_observations *observations, size_t first, size_t end)
{
    group g = {.count = (double)(end - first),
               .mean = ff_mean(observations->values, first, end),
               .least_variance = ff_mean(observations->least_variances, first, end),
               .lowest = INFINITY,
               .highest = -INFINITY};
    double observed = ff_squares(observations->values, first, end) / fmax(g.count - 1, 1);
    g.variance = fmax(observed, g.least_variance);
    for (size_t i = first; i < end; i++) {
        g.lowest = fmin(g.lowest, observations->values[i]);
        g.highest = fmax(g.highest, observations->values[i]);
    }
    return g;
}

static double p_of(double distance, double error, double freedom)
{
    if (distance == 0)
        return 1;
    return error > 0 ? ff_student_p(distance / error, freedom) : 0;
}

static ff_estimate welch(group before, group after)
{
    double a = before.variance / before.count;
    double b = after.variance / after.count;
    ff_estimate e = {.before = before.mean, .change = after.mean - before.mean};
    e.error = sqrt(a + b);
    e.freedom = before.count + after.count - 2;
    /* With as many runs on each side, unequal spreads hardly disturb the plain t test. */
    if (e.error > 0 && before.count != after.count)
        e.freedom = (a + b) * (a + b) / (a * a / (before.count - 1) + b * b / (after.count - 1));
    e.p = p_of(e.change, e.error, e.freedom);
    return e;
}

/* Holds the side with fewer runs against what the other predicts for one more run. The run that
 * lies nearest decides, so that an outlier among them is no change. */
static ff_estimate prediction(group before, group after)
{
    group many = before.count > after.count ? before : after;
    group few = before.count > after.count ? after : before;
    ff_estimate e = {.before = before.mean, .change = after.mean - before.mean};
    e.error = sqrt(many.variance / many.count + fmax(many.variance, few.least_variance));
    e.freedom = many.count - 1;
    double distance = fmax(few.lowest - many.mean, many.mean - few.highest);
    e.p = p_of(fmax(distance, 0), e.error, e.freedom);
    return e;
}

/* Welch's test knows the spread only as well as the shorter side does. Where that side is not much
 * less steady than the longer, the longer speaks for both. */
static ff_estimate with_spread_of_longer(group before, group after)
{
    group many = before.count > after.count ? before : after;
    group few = before.count > after.count ? after : before;
    ff_estimate e = {.before = before.mean, .change = after.mean - before.mean, .p = 1};
    if (few.variance > ALIKE * fmax(many.variance, few.least_variance))
        return e;
    e.error = sqrt(many.variance / many.count + fmax(many.variance, few.variance) / few.count);
    e.freedom = many.count - 1;
    e.p = p_of(e.change, e.error, e.freedom);
    return e;
}

static ff_estimate slope(const ff_observations *observations, const ff_contrast *c)
{
    const double *values = observations->values;
    double spread = ff_squares(c->place, c->first, c->end);
    double length = c->place[c->end - 1] - c->place[c->first];
    double rise = products(values, c->place, c->first, c->end) / spread;
    double to_middle = ff_mean(c->place, c->first, c->end) - c->place[c->first];
    ff_estimate e = {.before = ff_mean(values, c->first, c->end) - rise * to_middle,
                     .change = rise * length,
                     .freedom = (double)(c->end - c->first - 2)};
    double variance = fmax(ff_squares_about_line(values, c->place, c->first, c->end) / e.freedom,
                           ff_mean(observations->least_variances, c->first, c->end));
    e.error = length * sqrt(variance / spread);
    e.p = p_of(e.change, e.error, e.freedom);
    return e;
}

ff_estimate ff_estimate_of(const ff_observations *observations, const ff_contrast *contrast)
{
    if (contrast->place)
        return slope(observations, contrast);
    group before = group_of(observations, contrast->first, contrast->split);
    group after = group_of(observations, contrast->split, contrast->end);
    double fewer = fmin(before.count, after.count);
    if (fewer == 1)
        return prediction(before, after);
    ff_estimate usual = welch(before, after);
    if (before.count == after.count)
        return usual;
    ff_estimate borrowed =
        fewer <= FEW_RUNS ? prediction(before, after) : with_spread_of_longer(before, after);
    return borrowed.p < usual.p ? borrowed : usual;
}

ff_estimate ff_estimate_of_pairs(const ff_observations *observations, const ff_contrast *contrast)
{
    group before = group_of(observations, contrast->first, contrast->split);
    group after = group_of(observations, contrast->split, contrast->end);
    const double *values = observations->values;
    ff_estimate e = {
        .before = before.mean, .change = after.mean - before.mean, .freedom = before.count - 1};
    double squares = 0;
    for (size_t i = 0; i < contrast->end - contrast->split; i++)
        squares += pow(values[contrast->split + i] - values[contrast->first + i] - e.change, 2);
    double variance = fmax(squares / e.freedom, before.least_variance + after.least_variance);
    e.error = sqrt(variance / before.count);
    e.p = p_of(e.change, e.error, e.freedom);
    return e;
}

double ff_estimate_margin(const ff_estimate *estimate, double p)
{
    return ff_student_t(p, estimate->freedom) * estimate->error;
}

double ff_detectable(double error, double freedom, double p)
{
    /* One side of the distribution holds the fifth that is missed. */
    return (ff_student_t(p, freedom) + ff_student_t(2 * 0.2, freedom)) * error;
}
