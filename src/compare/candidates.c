#include "compare/candidates.h"

#include "base/memory.h"

#include <math.h>

/* The unchanged functions should hold this share of the cost, or else a few would be the measure
 * of all. */
#define SOUND_MEASURE 0.4

/* Only the most significant are weighed against each other, which bounds the work. */
#define MAX_SUSPECTS 8

/* In units of t squared: the most that a change in the machine's speed can count against a suspect,
 * and how much better one that holds most of the cost must explain the runs than any other. */
#define MAX_SPEED_MISFIT 9
#define DOMINANCE_MISFIT 6

/* Rescaling rounds, so runs that agree exactly are taken to agree within this. */
#define LEAST_SPREAD 1e-6

bool ff_mark_large(const ff_cost_matrix *matrix, size_t first, size_t end, bool *large,
                   GError **error)
{
    g_autofree double *means = ff_cost_matrix_means(matrix, first, end, error);
    if (!means)
        return false;
    double least = FF_LARGE_SHARE * ff_cost_matrix_mean_total(matrix, first, end);
    for (uint32_t function = 0; function < matrix->functions.count; function++)
        if (means[function] > least)
            large[function] = true;
    return true;
}

static bool add_candidate(ff_candidates *candidates, uint32_t function, GError **error)
{
    double *costs = FF_NEW(double, candidates->matrix->run_count, error);
    if (!costs)
        return false;
    candidates->items[candidates->count++] = (ff_candidate){.function = function, .costs = costs};
    return true;
}

/* The small functions are the last candidate, unless they cost nothing. */
static bool add_candidates(ff_candidates *candidates, const bool *large, GError **error)
{
    const ff_cost_matrix *matrix = candidates->matrix;
    g_autofree size_t *candidate_of = FF_NEW(size_t, matrix->functions.count, error);
    if (!candidate_of)
        return false;
    for (uint32_t function = 0; function < matrix->functions.count; function++) {
        candidate_of[function] = candidates->count;
        if (large[function] && !add_candidate(candidates, function, error))
            return false;
    }
    size_t small = candidates->count;
    if (!add_candidate(candidates, FF_NONE, error))
        return false;
    for (size_t run = 0; run < matrix->run_count; run++) {
        for (size_t i = 0; i < matrix->runs[run].count; i++) {
            ff_function_cost entry = matrix->runs[run].entries[i];
            size_t candidate = large[entry.function] ? candidate_of[entry.function] : small;
            candidates->items[candidate].costs[run] += entry.cost;
            candidates->unchanged[run] += entry.cost;
        }
    }
    if (ff_mean(candidates->items[small].costs, 0, matrix->run_count) == 0) {
        g_free(candidates->items[small].costs);
        candidates->count--;
    }
    return true;
}

bool ff_candidates_init(ff_candidates *candidates, const ff_cost_matrix *matrix, const bool *large,
                        GError **error)
{
    *candidates = (ff_candidates){.matrix = matrix};
    double **by_run[] = {&candidates->unchanged, &candidates->observations.values,
                         &candidates->observations.least_variances};
    for (size_t i = 0; i < G_N_ELEMENTS(by_run); i++) {
        *by_run[i] = FF_NEW(double, matrix->run_count, error);
        if (!*by_run[i])
            return false;
    }
    candidates->items = FF_NEW(ff_candidate, (size_t)matrix->functions.count + 1, error);
    return candidates->items && add_candidates(candidates, large, error);
}

void ff_candidates_clear(ff_candidates *candidates)
{
    for (size_t candidate = 0; candidate < candidates->count; candidate++)
        g_free(candidates->items[candidate].costs);
    g_free(candidates->items);
    g_free(candidates->unchanged);
    g_free(candidates->observations.values);
    g_free(candidates->observations.least_variances);
}

void ff_candidates_set_changed(ff_candidates *candidates, size_t candidate, bool changed)
{
    ff_candidate *m = &candidates->items[candidate];
    if (m->changed == changed)
        return;
    m->changed = changed;
    for (size_t run = 0; run < candidates->matrix->run_count; run++)
        candidates->unchanged[run] += changed ? -m->costs[run] : m->costs[run];
}

/* The cost of the unchanged candidates other than this one. */
static double others_in(const ff_candidates *candidates, const ff_candidate *candidate, size_t run)
{
    return candidates->unchanged[run] - (candidate->changed ? 0 : candidate->costs[run]);
}

static double others_before(const ff_candidates *candidates, const ff_candidate *candidate,
                            const ff_contrast *c)
{
    double own = candidate->changed ? 0 : ff_mean(candidate->costs, c->first, c->split);
    return ff_mean(candidates->unchanged, c->first, c->split) - own;
}

static bool can_rescale(const ff_candidates *candidates, const ff_candidate *candidate,
                        const ff_contrast *c)
{
    for (size_t run = c->first; run < c->end; run++)
        if (others_in(candidates, candidate, run) <=
            LEAST_SPREAD * candidates->matrix->runs[run].total)
            return false;
    double total = ff_cost_matrix_mean_total(candidates->matrix, c->first, c->split);
    return others_before(candidates, candidate, c) >= FF_LEAST_MEASURE * total;
}

/* A count of n samples has the variance n. */
static void read_as_it_is(ff_candidates *candidates, const double *costs, const ff_contrast *c)
{
    for (size_t run = c->first; run < c->end; run++) {
        candidates->observations.values[run] = costs[run];
        candidates->observations.least_variances[run] =
            costs[run] * candidates->matrix->runs[run].sample + pow(LEAST_SPREAD * costs[run], 2);
    }
}

static void rescale(ff_candidates *candidates, const ff_candidate *candidate, const ff_contrast *c)
{
    double usual = others_before(candidates, candidate, c);
    for (size_t run = c->first; run < c->end; run++) {
        double others = others_in(candidates, candidate, run);
        double scale = usual / others;
        candidates->observations.values[run] *= scale;
        /* The others are counted too. */
        candidates->observations.least_variances[run] *=
            scale * scale * (1 + candidate->costs[run] / others);
    }
}

static bool read_costs(ff_candidates *candidates, const ff_candidate *candidate,
                       const ff_contrast *c)
{
    read_as_it_is(candidates, candidate->costs, c);
    if (!can_rescale(candidates, candidate, c))
        return false;
    if (!candidates->matrix->is_of_live_bytes)
        rescale(candidates, candidate, c);
    return true;
}

bool ff_candidates_read(ff_candidates *candidates, size_t candidate, const ff_contrast *contrast)
{
    return read_costs(candidates, &candidates->items[candidate], contrast);
}

ff_estimate ff_candidates_test(ff_candidates *candidates, size_t candidate,
                               const ff_contrast *contrast)
{
    double correction = (double)candidates->count;
    /* What cannot be rescaled is nearly the total, and is held to the total's level. */
    if (!ff_candidates_read(candidates, candidate, contrast))
        correction *= FF_FUNCTIONS_LEVEL / FF_TOTAL_LEVEL;
    ff_estimate estimate = ff_estimate_of(&candidates->observations, contrast);
    estimate.p = fmin(estimate.p * correction, 1);
    return estimate;
}

ff_estimate ff_candidates_test_sum(ff_candidates *candidates, double *costs,
                                   const ff_contrast *contrast)
{
    read_costs(candidates, &(ff_candidate){FF_NONE, costs, .changed = true}, contrast);
    return ff_estimate_of(&candidates->observations, contrast);
}

ff_estimate ff_candidates_test_pairs(ff_candidates *candidates, size_t candidate,
                                     const ff_contrast *contrast)
{
    const double *costs = candidates->items[candidate].costs;
    read_as_it_is(candidates, costs, contrast);
    /* Only a function's share of the samples is left to chance. */
    for (size_t i = contrast->first; i < contrast->end; i++) {
        const ff_run_costs *run = &candidates->matrix->runs[i];
        double share = run->total > 0 ? costs[i] / run->total : 0;
        candidates->observations.least_variances[i] *= fmax(1 - share, 0);
        candidates->observations.least_variances[i] += run->sample * run->sample;
    }
    return ff_estimate_of_pairs(&candidates->observations, contrast);
}

ff_estimate ff_candidates_test_total(ff_candidates *candidates, const ff_contrast *contrast)
{
    for (size_t i = contrast->first; i < contrast->end; i++) {
        const ff_run_costs *run = &candidates->matrix->runs[i];
        double sample = ff_is_per_iteration(&candidates->matrix->metric) ? 0 : run->sample;
        double total = fmax(run->total, fmax(run->sample, LEAST_SPREAD));
        candidates->observations.values[i] = log(total);
        /* A timer's count is right to one sample. Runs that are not pairs get the spread of a
         * random count all the same, as a guard against a machine that changed between the sides.
         */
        double counting = contrast->paired ? pow(sample / total, 2) : sample / total;
        candidates->observations.least_variances[i] = counting + pow(LEAST_SPREAD, 2);
    }
    if (contrast->paired)
        return ff_estimate_of_pairs(&candidates->observations, contrast);
    return ff_estimate_of(&candidates->observations, contrast);
}

static double t_squared(ff_estimate estimate)
{
    return estimate.error > 0 ? pow(estimate.change / estimate.error, 2) : 0;
}

/* How far the rest are from having stayed as they were, if this candidate is what changed. */
static double misfit_without(ff_candidates *candidates, size_t suspect, const ff_contrast *contrast)
{
    ff_candidates_set_changed(candidates, suspect, true);
    read_as_it_is(candidates, candidates->unchanged, contrast);
    double misfit =
        fmin(t_squared(ff_estimate_of(&candidates->observations, contrast)), MAX_SPEED_MISFIT);
    for (size_t candidate = 0; candidate < candidates->count; candidate++) {
        const ff_candidate *m = &candidates->items[candidate];
        if (!m->changed && can_rescale(candidates, m, contrast))
            misfit += t_squared(ff_candidates_test(candidates, candidate, contrast));
    }
    ff_candidates_set_changed(candidates, suspect, false);
    return misfit;
}

typedef struct {
    size_t candidate;
    double strength, handicap;
} suspect;

/* Keeps the strongest, in order. Returns how many there are. */
static size_t add_suspect(suspect suspects[MAX_SUSPECTS + 1], size_t count, suspect added)
{
    size_t at = count;
    for (; at > 0 && suspects[at - 1].strength < added.strength; at--)
        suspects[at] = suspects[at - 1];
    suspects[at] = added;
    return MIN(count + 1, MAX_SUSPECTS);
}

/* Returns how many there are, which is 0 unless some candidate is significant. That one need not be
 * the cause, so the others are suspects too. */
static size_t find_suspects(ff_candidates *candidates, const ff_contrast *c, double level,
                            suspect suspects[MAX_SUSPECTS + 1])
{
    double total = ff_cost_matrix_mean_total(candidates->matrix, c->first, c->split);
    size_t count = 0;
    bool significant = false;
    for (size_t candidate = 0; candidate < candidates->count; candidate++) {
        const ff_candidate *m = &candidates->items[candidate];
        if (m->changed)
            continue;
        bool sound = others_before(candidates, m, c) >= SOUND_MEASURE * total;
        if (!sound && ff_mean(m->costs, c->first, c->split) <= total / 2)
            continue;
        ff_estimate estimate = ff_candidates_test(candidates, candidate, c);
        significant |= estimate.p < level;
        count =
            add_suspect(suspects, count,
                        (suspect){candidate, t_squared(estimate), sound ? 0 : DOMINANCE_MISFIT});
    }
    return significant ? count : 0;
}

/* One function's gain looks like a loss in all the others, so only one is taken at a time: the one
 * without which the rest are most alike. */
void ff_candidates_find_changed(ff_candidates *candidates, const ff_contrast *contrast,
                                double level)
{
    for (;;) {
        suspect suspects[MAX_SUSPECTS + 1];
        size_t count = find_suspects(candidates, contrast, level, suspects);
        if (count == 0)
            return;
        size_t culprit = suspects[0].candidate;
        double least = INFINITY;
        for (size_t i = 0; count > 1 && i < count; i++) {
            double misfit =
                misfit_without(candidates, suspects[i].candidate, contrast) + suspects[i].handicap;
            if (misfit < least) {
                least = misfit;
                culprit = suspects[i].candidate;
            }
        }
        ff_candidates_set_changed(candidates, culprit, true);
    }
}
