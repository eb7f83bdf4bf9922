/* The functions that are large enough to test, each measured against the others.
 *
 * A slow machine slows every function, and a regression only some. So each run is rescaled until
 * the other unchanged functions cost what they did on average before, and only then is a function
 * tested. docs/comparing.md describes the method. */
#ifndef FF_COMPARE_CANDIDATES_H
#define FF_COMPARE_CANDIDATES_H

#include "compare/cost_matrix.h"
#include "compare/statistics.h"

/* A function is tested if it has more than this share of the total. */
#define FF_LARGE_SHARE 0.005

/* With less than this share, the unchanged functions say nothing of the machine's speed. */
#define FF_LEAST_MEASURE 0.05

/* The chance that any unchanged function is blamed; and that an unchanged total is. */
#define FF_FUNCTIONS_LEVEL 0.05
#define FF_TOTAL_LEVEL 0.01

/* What all the others are called, which are tested as one. */
#define FF_SMALL_FUNCTIONS "(functions under 0.5%)"

typedef struct {
    uint32_t function; /* in the matrix; FF_NONE for all the small ones */
    double *costs;     /* by run */
    bool changed;      /* and so no measure for the others */
} ff_candidate;

typedef struct {
    const ff_cost_matrix *matrix;
    ff_candidate *items;
    size_t count;
    double *unchanged;            /* by run: the cost of the candidates that have not changed */
    ff_observations observations; /* of whatever was read last */
} ff_candidates;

/* Sets `large`, which is by function, for those that are large in these runs. */
bool ff_mark_large(const ff_cost_matrix *matrix, size_t first, size_t end, bool *large,
                   GError **error);

bool ff_candidates_init(ff_candidates *candidates, const ff_cost_matrix *matrix, const bool *large,
                        GError **error);
void ff_candidates_clear(ff_candidates *candidates);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_candidates, ff_candidates_clear)

void ff_candidates_set_changed(ff_candidates *candidates, size_t candidate, bool changed);

/* Reads a candidate's costs, rescaled. False if there is too little else to rescale them by. */
bool ff_candidates_read(ff_candidates *candidates, size_t candidate, const ff_contrast *contrast);

/* Reads them and tests them. `p` is corrected for the number of candidates. */
ff_estimate ff_candidates_test(ff_candidates *candidates, size_t candidate,
                               const ff_contrast *contrast);

/* Tests the sum of some candidates that have changed, as one. `costs` is by run. */
ff_estimate ff_candidates_test_sum(ff_candidates *candidates, double *costs,
                                   const ff_contrast *contrast);

/* Tests a candidate's costs as they are, in pairs. */
ff_estimate ff_candidates_test_pairs(ff_candidates *candidates, size_t candidate,
                                     const ff_contrast *contrast);

/* Reads the logarithms of the totals, and tests them; as pairs, if they are. */
ff_estimate ff_candidates_test_total(ff_candidates *candidates, const ff_contrast *contrast);

/* Marks as changed, one by one, the candidates that differ from the rest at this level. */
void ff_candidates_find_changed(ff_candidates *candidates, const ff_contrast *contrast,
                                double level);

#endif
