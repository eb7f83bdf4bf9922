#include "compare/repeats.h"

#include "base/memory.h"

#include <math.h>

/* The growth that advice on the number of runs aims at, where no limit says. */
#define USUAL_TARGET 0.02

/* A shared machine's speed varies by this factor. Beyond it, even two runs are enough. */
#define MACHINE_FACTOR 2

static double level_of_each(const ff_candidates *candidates)
{
    return FF_FUNCTIONS_LEVEL / (double)MAX(candidates->count, 1);
}

static ff_effect effect_of(const ff_candidates *candidates, const ff_candidate *candidate,
                           ff_estimate estimate)
{
    const ff_frame *frames = candidates->matrix->functions.items;
    bool is_rest = candidate->function == FF_NONE;
    return (ff_effect){
        .function = candidate->function,
        .name = g_strdup(is_rest ? FF_SMALL_FUNCTIONS : frames[candidate->function].full),
        .before = estimate.before,
        .change = estimate.change,
        .p = estimate.p};
}

/* The means differ by more than the runs of a side do. */
static void compare_exactly(ff_repeats *repeats, const ff_candidates *candidates,
                            const ff_contrast *c)
{
    for (size_t i = 0; i < candidates->count; i++) {
        const double *costs = candidates->items[i].costs;
        ff_estimate estimate = {.before = ff_mean(costs, c->first, c->split)};
        estimate.change = ff_mean(costs, c->split, c->end) - estimate.before;
        double spread = ff_squares(costs, c->first, c->split) + ff_squares(costs, c->split, c->end);
        ff_effect effect = effect_of(candidates, &candidates->items[i], estimate);
        effect.margin = 3 * sqrt(spread / (double)(c->end - c->first));
        effect.significant = fabs(effect.change) > effect.margin;
        effect.p = effect.significant ? 0 : 1;
        repeats->effects[repeats->count++] = effect;
    }
    repeats->total_is_significant = repeats->after != repeats->before;
}

/* `error` is that of the runs that there are. */
static size_t runs_needed(const ff_repeats *repeats, double error, double level)
{
    double spread =
        error / sqrt(1 / (double)repeats->runs_before + 1 / (double)repeats->runs_after);
    for (size_t runs = 2; runs <= FF_MOST_RUNS_ADVISED; runs += 1 + runs / 20) {
        double smallest =
            ff_detectable(spread * sqrt(2 / (double)runs), 2 * (double)runs - 2, level);
        if (smallest <= repeats->target * repeats->before)
            return runs;
    }
    return 0;
}

static void test_functions(ff_repeats *repeats, ff_candidates *candidates, const ff_contrast *c)
{
    double level = level_of_each(candidates);
    double smallest = 0;
    double largest_error = 0;
    ff_candidates_find_changed(candidates, c, FF_FUNCTIONS_LEVEL);
    for (size_t i = 0; i < candidates->count; i++) {
        ff_estimate estimate = ff_candidates_test(candidates, i, c);
        ff_effect effect = effect_of(candidates, &candidates->items[i], estimate);
        effect.margin = ff_estimate_margin(&estimate, level);
        effect.significant = candidates->items[i].changed && estimate.p < FF_FUNCTIONS_LEVEL;
        repeats->effects[repeats->count++] = effect;
        smallest = fmax(smallest, ff_detectable(estimate.error, estimate.freedom, level));
        largest_error = fmax(largest_error, estimate.error);
    }
    repeats->detectable = repeats->before > 0 ? smallest / repeats->before : 0;
    repeats->runs_needed = runs_needed(repeats, largest_error, level);
    double before = ff_mean(candidates->unchanged, c->first, c->split);
    double after = ff_mean(candidates->unchanged, c->split, c->end);
    if (before > FF_LEAST_MEASURE * repeats->before && after > 0)
        repeats->slowdown = after / before;
}

/* Whether every run of one stretch cost more than a machine can add to any run of the other. */
static bool lies_above(const ff_run_costs *high, size_t high_count, const ff_run_costs *low,
                       size_t low_count)
{
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < high_count; i++)
        least = fmin(least, high[i].total - 3 * sqrt(high[i].total * high[i].sample));
    for (size_t i = 0; i < low_count; i++)
        most = fmax(most, low[i].total);
    return least > MACHINE_FACTOR * most;
}

static void test_total(ff_repeats *repeats, ff_candidates *candidates, const ff_contrast *c)
{
    const ff_run_costs *before = candidates->matrix->runs + c->first;
    const ff_run_costs *after = candidates->matrix->runs + c->split;
    ff_estimate estimate = ff_candidates_test_total(candidates, c);
    repeats->total_is_significant =
        estimate.p < FF_TOTAL_LEVEL ||
        lies_above(after, repeats->runs_after, before, repeats->runs_before) ||
        lies_above(before, repeats->runs_before, after, repeats->runs_after);
    double factor = ff_detectable(estimate.error, estimate.freedom, FF_TOTAL_LEVEL);
    repeats->detectable_in_total = expm1(fmin(factor, log(MACHINE_FACTOR) + 3 * estimate.error));
    /* Growth in one function is growth of the total too. */
    repeats->detectable = fmin(repeats->detectable, repeats->detectable_in_total);
    size_t runs = runs_needed(repeats, estimate.error * repeats->before, FF_TOTAL_LEVEL);
    if (runs && (runs < repeats->runs_needed || repeats->runs_needed == 0))
        repeats->runs_needed = runs;
}

static bool dominant_function_changed(const ff_repeats *repeats, ff_candidates *candidates,
                                      const ff_contrast *c)
{
    for (size_t i = 0; i < candidates->count; i++) {
        ff_estimate estimate = ff_candidates_test_pairs(candidates, i, c);
        if (estimate.before > repeats->before / 2)
            return estimate.p < FF_FUNCTIONS_LEVEL;
    }
    return false;
}

/* A function with most of the cost has little to be measured against. But what changes the total
 * within pairs is not the machine, so if that function changed with it, nothing is rescaled. */
static void test_functions_in_pairs(ff_repeats *repeats, ff_candidates *candidates,
                                    const ff_contrast *c)
{
    repeats->slowdown = 1;
    repeats->net_change = 0;
    repeats->net_is_significant = true;
    for (size_t i = 0; i < candidates->count; i++) {
        ff_estimate estimate = ff_candidates_test_pairs(candidates, i, c);
        double tests = estimate.before > repeats->before / 2 ? 1 : (double)candidates->count;
        ff_effect *effect = &repeats->effects[i];
        effect->change = estimate.change;
        effect->margin = ff_estimate_margin(&estimate, FF_FUNCTIONS_LEVEL / tests);
        effect->p = fmin(estimate.p * tests, 1);
        effect->significant = effect->p < FF_FUNCTIONS_LEVEL;
        repeats->net_change += effect->significant ? effect->change : 0;
    }
}

/* A rise in one function and a fall in another may be cost that only moved. The effects must still
 * be in the candidates' order. */
static bool test_net_change(ff_repeats *repeats, ff_candidates *candidates, const ff_contrast *c,
                            GError **error)
{
    g_autofree double *sums = FF_NEW(double, c->end, error);
    if (!sums)
        return false;
    for (size_t i = 0; i < candidates->count; i++) {
        if (!repeats->effects[i].significant)
            continue;
        repeats->net_change += repeats->effects[i].change;
        for (size_t run = c->first; run < c->end; run++)
            sums[run] += candidates->items[i].costs[run];
    }
    repeats->net_is_significant =
        repeats->net_change != 0 &&
        (repeats->exact || ff_candidates_test_sum(candidates, sums, c).p < FF_FUNCTIONS_LEVEL);
    return true;
}

static double margin_of_total(const ff_cost_matrix *matrix, size_t first, size_t end)
{
    double count = (double)(end - first);
    double mean = ff_cost_matrix_mean_total(matrix, first, end);
    double squares = 0;
    for (size_t run = first; run < end; run++)
        squares += pow(matrix->runs[run].total - mean, 2);
    if (count < 2)
        return 0;
    return ff_student_t(0.05, count - 1) * sqrt(squares / (count - 1) / count);
}

static int compare_effects(const void *first, const void *second, void *unused)
{
    const ff_effect *a = first;
    const ff_effect *b = second;
    (void)unused;
    if (a->significant != b->significant)
        return a->significant ? -1 : 1;
    if (fabs(a->change) != fabs(b->change))
        return fabs(a->change) > fabs(b->change) ? -1 : 1;
    return strcmp(a->name, b->name);
}

static bool gather(ff_candidates *candidates, const ff_cost_matrix *matrix, const ff_contrast *c,
                   GError **error)
{
    g_autofree bool *large = FF_NEW(bool, matrix->functions.count, error);
    if (!large)
        return false;
    if (!ff_mark_large(matrix, c->first, c->split, large, error))
        return false;
    if (!ff_mark_large(matrix, c->split, c->end, large, error))
        return false;
    return ff_candidates_init(candidates, matrix, large, error);
}

ff_repeats *ff_repeats_new(const ff_cost_matrix *matrix, const ff_contrast *contrast, double limit,
                           GError **error)
{
    const ff_contrast *c = contrast;
    g_auto(ff_candidates) candidates = {0};
    if (!gather(&candidates, matrix, c, error))
        return NULL;
    ff_effect *effects = FF_NEW(ff_effect, candidates.count, error);
    if (!effects)
        return NULL;
    g_autoptr(ff_repeats) repeats = g_new(ff_repeats, 1);
    *repeats = (ff_repeats){
        .runs_before = c->split - c->first,
        .runs_after = c->end - c->split,
        .paired = c->paired,
        .exact = ff_cost_matrix_is_exact(matrix, c->first, c->split) &&
                 ff_cost_matrix_is_exact(matrix, c->split, c->end),
        .effects = effects,
        .before = ff_cost_matrix_mean_total(matrix, c->first, c->split),
        .after = ff_cost_matrix_mean_total(matrix, c->split, c->end),
        .margin_before = margin_of_total(matrix, c->first, c->split),
        .margin_after = margin_of_total(matrix, c->split, c->end),
        .slowdown = 1,
        .target = limit > 0 ? limit / 100 : USUAL_TARGET,
    };
    if (repeats->exact) {
        compare_exactly(repeats, &candidates, c);
    } else {
        test_functions(repeats, &candidates, c);
        test_total(repeats, &candidates, c);
    }
    if (!test_net_change(repeats, &candidates, c, error))
        return NULL;
    if (c->paired && !repeats->exact && repeats->total_is_significant &&
        dominant_function_changed(repeats, &candidates, c))
        test_functions_in_pairs(repeats, &candidates, c);
    ff_sort(effects, repeats->count, sizeof *effects, compare_effects, NULL);
    return g_steal_pointer(&repeats);
}

void ff_repeats_free(ff_repeats *repeats)
{
    if (!repeats)
        return;
    for (size_t i = 0; i < repeats->count; i++)
        g_free(repeats->effects[i].name);
    g_free(repeats->effects);
    g_free(repeats->effect_of_frame);
    g_free(repeats);
}

bool ff_repeats_attach(ff_repeats *repeats, ff_cost_matrix *matrix, const ff_profile *pair,
                       GError **error)
{
    const ff_frames *frames = &pair->frames;
    g_autofree uint32_t *of_frame = FF_NEW(uint32_t, frames->count, error);
    if (!of_frame || !ff_match_frames(&matrix->index, pair, of_frame, error))
        return false;
    g_autofree uint32_t *of_function = FF_NEW(uint32_t, matrix->functions.count, error);
    if (!of_function)
        return false;
    for (uint32_t function = 0; function < matrix->functions.count; function++)
        of_function[function] = FF_NONE;
    for (uint32_t i = 0; i < repeats->count; i++)
        if (repeats->effects[i].function != FF_NONE)
            of_function[repeats->effects[i].function] = i;
    for (ff_part part = 0; part < FF_PARTS; part++)
        repeats->effect_of_part[part] = FF_NONE;
    for (uint32_t i = 0; i < repeats->count; i++) {
        ff_part part = ff_part_named(repeats->effects[i].name);
        if (part != FF_PART_NONE)
            repeats->effect_of_part[part] = i;
    }
    for (uint32_t frame = 0; frame < frames->count; frame++) {
        ff_part part = ff_part_named(frames->items[frame].full);
        of_frame[frame] =
            part == FF_PART_NONE ? of_function[of_frame[frame]] : repeats->effect_of_part[part];
    }
    repeats->effect_of_frame = g_steal_pointer(&of_frame);
    return true;
}

const ff_effect *ff_effect_of(const ff_repeats *repeats, uint32_t frame)
{
    uint32_t effect = repeats->effect_of_frame[frame];
    return effect == FF_NONE ? NULL : &repeats->effects[effect];
}

const ff_effect *ff_effect_of_part(const ff_repeats *repeats, ff_part part)
{
    uint32_t effect = repeats->effect_of_part[part];
    return effect == FF_NONE ? NULL : &repeats->effects[effect];
}
