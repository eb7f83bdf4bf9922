#include "compare/steps.h"

#include "base/memory.h"

#include <math.h>

/* In points. */
#define SHORTEST_WINDOW 6
#define SHORTEST_CREEP 6

#define CREEP_LEVEL 0.01

/* Creep is a line that fits better than any staircase of up to this many steps. */
#define MAX_STAIRS 4

typedef struct {
    size_t first, end; /* points */
} stretch;

typedef struct {
    stretch window;
    size_t at; /* the first point after the step; 0 if there is no split */
    double p;
} split;

typedef struct {
    ff_trend *trend;
    ff_candidates *candidates;
    double *place; /* by run: its point */
    double splits; /* how many there are to choose from */
} search;

/* The first run of a point, which may be one past the last. */
static size_t run_at(const search *s, size_t point)
{
    return point == 0 ? 0 : ff_trend_at(s->trend, point - 1)->end;
}

static ff_contrast contrast_of(const search *s, stretch window, size_t at)
{
    return (ff_contrast){
        .first = run_at(s, window.first), .split = run_at(s, at), .end = run_at(s, window.end)};
}

/* One odd run is no step, unless it is the last, of which nothing more is known yet. */
static bool may_split(const search *s, stretch window, size_t at)
{
    ff_contrast c = contrast_of(s, window, at);
    return c.split - c.first > 1 && (c.end - c.split > 1 || window.end == s->trend->points->len);
}

/* Where a step explains most of the squares of the last observations, and how much; or 0. */
static size_t best_place(const search *s, stretch window, double *explained)
{
    const double *values = s->candidates->observations.values;
    size_t first = run_at(s, window.first);
    size_t end = run_at(s, window.end);
    double mean = ff_mean(values, first, end);
    double excess = 0;
    size_t best = 0;
    *explained = 0;
    for (size_t at = window.first + 1; at < window.end; at++) {
        for (size_t run = run_at(s, at - 1); run < run_at(s, at); run++)
            excess += values[run] - mean;
        double before = (double)(run_at(s, at) - first);
        double after = (double)(end - run_at(s, at));
        double squares = excess * excess * (1 / before + 1 / after);
        if (squares > *explained && may_split(s, window, at)) {
            *explained = squares;
            best = at;
        }
    }
    return best;
}

static void try_window(const search *s, stretch window, split *best)
{
    double explained;
    size_t at = best_place(s, window, &explained);
    if (at == 0)
        return;
    ff_contrast contrast = contrast_of(s, window, at);
    double p = ff_estimate_of(&s->candidates->observations, &contrast).p;
    if (p < best->p)
        *best = (split){window, at, p};
}

/* A rise and a later fall hide each other in the whole, so overlapping parts are tried too. */
static void try_windows(const search *s, stretch whole, split *best)
{
    try_window(s, whole, best);
    for (size_t length = (whole.end - whole.first) * 2 / 3; length >= SHORTEST_WINDOW;
         length /= 2) {
        for (size_t first = whole.first; first + length < whole.end; first += length / 2)
            try_window(s, (stretch){first, first + length}, best);
        try_window(s, (stretch){whole.end - length, whole.end}, best);
    }
}

static bool creeps_in(const search *s, size_t candidate, stretch part)
{
    for (guint i = 0; i < s->trend->shifts->len; i++) {
        const ff_shift *shift = ff_trend_shift(s->trend, i);
        if (shift->creeps && shift->function == s->candidates->items[candidate].function &&
            shift->at <= part.first + 1 && shift->until + 1 >= part.end)
            return true;
    }
    return false;
}

/* What creeps is no measure for the others. */
static void set_aside_creep(const search *s, stretch part)
{
    for (size_t candidate = 0; candidate < s->candidates->count; candidate++)
        ff_candidates_set_changed(s->candidates, candidate, creeps_in(s, candidate, part));
}

/* Splits the stair that gains most by it, and returns the squares that that explains. */
static double add_stair(const search *s, stretch *stairs, size_t count)
{
    double most = 0;
    size_t chosen = 0;
    size_t chosen_at = stairs[0].end;
    for (size_t i = 0; i < count; i++) {
        double explained = 0;
        size_t at = stairs[i].end > stairs[i].first ? best_place(s, stairs[i], &explained) : 0;
        if (explained > most) {
            most = explained;
            chosen = i;
            chosen_at = at;
        }
    }
    stairs[count] = (stretch){chosen_at, stairs[chosen].end};
    stairs[chosen].end = chosen_at;
    return most;
}

/* By Schwarz's criterion, in which a step has two parameters and a slope one, and stairs may not
 * claim to fit better than counting allows. A single step wins unless the line is clearly better,
 * since it says more. */
static bool line_fits_best(const search *s, stretch part)
{
    const ff_observations *observations = &s->candidates->observations;
    size_t first = run_at(s, part.first);
    size_t end = run_at(s, part.end);
    double runs = (double)(end - first);
    double line = ff_squares_about_line(observations->values, s->place, first, end);
    double least = fmin(line, runs * ff_mean(observations->least_variances, first, end));
    double squares = ff_squares(observations->values, first, end);
    stretch stairs[MAX_STAIRS + 1] = {part};
    squares -= add_stair(s, stairs, 1);
    if (squares <= line * pow(runs, 1 / runs))
        return false;
    for (size_t count = 2; count <= MAX_STAIRS; count++) {
        squares -= add_stair(s, stairs, count);
        if (fmax(squares, least) * pow(runs, (2 * (double)count - 1) / runs) < line)
            return false;
    }
    return true;
}

static ff_shift shift_of(const search *s, size_t candidate, ff_estimate estimate, size_t at)
{
    return (ff_shift){.function = s->candidates->items[candidate].function,
                      .at = at,
                      .until = at,
                      .before = fmax(estimate.before, 0),
                      .after = fmax(estimate.before + estimate.change, 0)};
}

/* With `steps_may_explain`, only where a line fits better than they do. */
static void find_creep(const search *s, stretch part, bool steps_may_explain)
{
    if (part.end - part.first < SHORTEST_CREEP)
        return;
    ff_contrast line = contrast_of(s, part, (part.first + part.end) / 2);
    line.place = s->place;
    set_aside_creep(s, part);
    ff_candidates_find_changed(s->candidates, &line, CREEP_LEVEL);
    for (size_t candidate = 0; candidate < s->candidates->count; candidate++) {
        if (!s->candidates->items[candidate].changed || creeps_in(s, candidate, part))
            continue;
        ff_estimate estimate = ff_candidates_test(s->candidates, candidate, &line);
        if (estimate.p >= CREEP_LEVEL || (steps_may_explain && !line_fits_best(s, part)))
            continue;
        ff_shift creep = shift_of(s, candidate, estimate, part.first + 1);
        creep.creeps = true;
        creep.until = part.end - 1;
        g_array_append_val(s->trend->shifts, creep);
    }
}

static split strongest_split(const search *s, stretch part)
{
    split best = {.p = 1};
    ff_contrast whole = contrast_of(s, part, part.end - 1);
    for (size_t candidate = 0; candidate < s->candidates->count; candidate++) {
        if (s->candidates->items[candidate].changed)
            continue;
        ff_candidates_read(s->candidates, candidate, &whole);
        try_windows(s, part, &best);
    }
    return best;
}

/* Adds the steps at the strongest split, and returns its place; or 0 if it is not significant. */
static size_t find_step(const search *s, stretch part)
{
    double level = FF_FUNCTIONS_LEVEL / s->splits;
    set_aside_creep(s, part);
    split best = strongest_split(s, part);
    if (best.at == 0)
        return 0;
    ff_contrast contrast = contrast_of(s, best.window, best.at);
    ff_candidates_find_changed(s->candidates, &contrast, level);
    bool significant = false;
    for (size_t candidate = 0; candidate < s->candidates->count; candidate++) {
        if (!s->candidates->items[candidate].changed || creeps_in(s, candidate, part))
            continue;
        ff_estimate estimate = ff_candidates_test(s->candidates, candidate, &contrast);
        if (estimate.p >= level)
            continue;
        significant = true;
        /* A function whose own step is further off is found when that side is searched. */
        double explained;
        size_t at = best_place(s, best.window, &explained);
        if (at + 1 < best.at || at > best.at + 1)
            continue;
        ff_contrast own = contrast_of(s, best.window, at);
        ff_shift step =
            shift_of(s, candidate, ff_candidates_test(s->candidates, candidate, &own), at);
        g_array_append_val(s->trend->shifts, step);
    }
    return significant ? best.at : 0;
}

/* Whether the functions' own shifts account for half or more of a change of the total. */
static bool is_explained(const ff_trend *trend, stretch window, double change)
{
    double explained = 0;
    for (guint i = 0; i < trend->shifts->len; i++) {
        const ff_shift *shift = ff_trend_shift(trend, i);
        if (shift->until > window.first && shift->at < window.end)
            explained += shift->after - shift->before;
    }
    return explained / change >= 0.5;
}

static void find_step_of_total(const search *s, stretch whole)
{
    ff_trend *trend = s->trend;
    split best = {.p = FF_TOTAL_LEVEL / s->splits};
    ff_contrast contrast = contrast_of(s, whole, whole.end - 1);
    ff_candidates_test_total(s->candidates, &contrast);
    try_windows(s, whole, &best);
    if (best.at == 0)
        return;
    contrast = contrast_of(s, best.window, best.at);
    double before = ff_cost_matrix_mean_total(trend->matrix, contrast.first, contrast.split);
    double after = ff_cost_matrix_mean_total(trend->matrix, contrast.split, contrast.end);
    if (!is_explained(trend, best.window, after - before))
        trend->total = (ff_shift){FF_NONE, false, best.at, best.at, before, after};
}

bool ff_find_steps(ff_trend *trend, ff_candidates *candidates, GError **error)
{
    stretch whole = {0, trend->points->len};
    if (trend->matrix->run_count < 3)
        return true;
    g_autofree double *place = FF_NEW(double, trend->matrix->run_count, error);
    if (!place)
        return false;
    search s = {trend, candidates, place, (double)whole.end - 1};
    for (size_t point = 0; point < whole.end; point++)
        for (size_t run = run_at(&s, point); run < run_at(&s, point + 1); run++)
            place[run] = (double)point;

    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(stretch));
    g_array_append_val(parts, whole);
    for (guint next = 0; next < parts->len; next++) {
        stretch part = g_array_index(parts, stretch, next);
        if (part.end - part.first < 2)
            continue;
        find_creep(&s, part, true);
        size_t at = find_step(&s, part);
        if (at)
            g_array_append_vals(parts, ((stretch[]){{part.first, at}, {at, part.end}}), 2);
        else
            find_creep(&s, part, false);
    }
    find_step_of_total(&s, whole);
    return true;
}
