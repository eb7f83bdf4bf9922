/* Student's t: whether a quantity that was measured once in each run has changed. */
#ifndef FF_COMPARE_STATISTICS_H
#define FF_COMPARE_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* The chance of a t this far from 0, in either direction. */
double ff_student_p(double t, double freedom);

/* Its inverse: the t whose chance is `p`. */
double ff_student_t(double p, double freedom);

/* Which runs are held against which. There are at least three in all. */
typedef struct {
    size_t first, split, end; /* [first, split) is before, and [split, end) after */
    const double *place;      /* if not NULL, a line is fitted over these, by run, instead */
    bool paired;              /* run i of each side were made in turn; the sides are equally long */
} ff_contrast;

/* By run. */
typedef struct {
    double *values;
    double *least_variances; /* what counting alone would give; runs may agree better by luck */
} ff_observations;

typedef struct {
    double before, change; /* of the means, or from one end of the line to the other */
    double error;          /* the standard error of `change` */
    double freedom;
    double p;
} ff_estimate;

ff_estimate ff_estimate_of(const ff_observations *observations, const ff_contrast *contrast);

/* Tests the differences within pairs, from which the machine's drift cancels. */
ff_estimate ff_estimate_of_pairs(const ff_observations *observations, const ff_contrast *contrast);

/* Half the width of the interval that misses the true change with the chance `p`. */
double ff_estimate_margin(const ff_estimate *estimate, double p);

/* The size of change that a test at the level `p` would find four times in five. */
double ff_detectable(double error, double freedom, double p);

double ff_mean(const double *values, size_t first, size_t end);

/* The sum of squared distances from the mean, and from the line of best fit over `place`. */
double ff_squares(const double *values, size_t first, size_t end);
double ff_squares_about_line(const double *values, const double *place, size_t first, size_t end);

#endif
