#include "compare/panel.h"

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

bool ff_mark_large(const ff_ledger *ledger, size_t first, size_t end, bool *large, GError **error)
{
    g_autofree double *means = ff_ledger_means(ledger, first, end, error);
    if (!means)
        return false;
    double least = FF_LARGE_SHARE * ff_ledger_mean_total(ledger, first, end);
    for (uint32_t function = 0; function < ledger->functions.count; function++)
        if (means[function] > least)
            large[function] = true;
    return true;
}

static bool add_member(ff_panel *panel, uint32_t function, GError **error)
{
    double *costs = FF_NEW(double, panel->ledger->run_count, error);
    if (!costs)
        return false;
    panel->members[panel->count++] = (ff_member){.function = function, .costs = costs};
    return true;
}

/* The small functions are the last member, unless they cost nothing. */
static bool add_members(ff_panel *panel, const bool *large, GError **error)
{
    const ff_ledger *ledger = panel->ledger;
    g_autofree size_t *member_of = FF_NEW(size_t, ledger->functions.count, error);
    if (!member_of)
        return false;
    for (uint32_t function = 0; function < ledger->functions.count; function++) {
        member_of[function] = panel->count;
        if (large[function] && !add_member(panel, function, error))
            return false;
    }
    size_t small = panel->count;
    if (!add_member(panel, FF_NONE, error))
        return false;
    for (size_t run = 0; run < ledger->run_count; run++) {
        for (size_t i = 0; i < ledger->runs[run].count; i++) {
            ff_entry entry = ledger->runs[run].entries[i];
            size_t member = large[entry.function] ? member_of[entry.function] : small;
            panel->members[member].costs[run] += entry.cost;
            panel->unchanged[run] += entry.cost;
        }
    }
    if (ff_mean(panel->members[small].costs, 0, ledger->run_count) == 0) {
        g_free(panel->members[small].costs);
        panel->count--;
    }
    return true;
}

bool ff_panel_init(ff_panel *panel, const ff_ledger *ledger, const bool *large, GError **error)
{
    *panel = (ff_panel){.ledger = ledger};
    double **by_run[] = {&panel->unchanged, &panel->readings.values,
                         &panel->readings.least_variances};
    for (size_t i = 0; i < G_N_ELEMENTS(by_run); i++) {
        *by_run[i] = FF_NEW(double, ledger->run_count, error);
        if (!*by_run[i])
            return false;
    }
    panel->members = FF_NEW(ff_member, (size_t)ledger->functions.count + 1, error);
    return panel->members && add_members(panel, large, error);
}

void ff_panel_clear(ff_panel *panel)
{
    for (size_t member = 0; member < panel->count; member++)
        g_free(panel->members[member].costs);
    g_free(panel->members);
    g_free(panel->unchanged);
    g_free(panel->readings.values);
    g_free(panel->readings.least_variances);
}

void ff_panel_set_changed(ff_panel *panel, size_t member, bool changed)
{
    ff_member *m = &panel->members[member];
    if (m->changed == changed)
        return;
    m->changed = changed;
    for (size_t run = 0; run < panel->ledger->run_count; run++)
        panel->unchanged[run] += changed ? -m->costs[run] : m->costs[run];
}

/* The cost of the unchanged members other than this one. */
static double others_in(const ff_panel *panel, const ff_member *member, size_t run)
{
    return panel->unchanged[run] - (member->changed ? 0 : member->costs[run]);
}

static double others_before(const ff_panel *panel, const ff_member *member, const ff_contrast *c)
{
    double own = member->changed ? 0 : ff_mean(member->costs, c->first, c->split);
    return ff_mean(panel->unchanged, c->first, c->split) - own;
}

static bool can_rescale(const ff_panel *panel, const ff_member *member, const ff_contrast *c)
{
    for (size_t run = c->first; run < c->end; run++)
        if (others_in(panel, member, run) <= LEAST_SPREAD * panel->ledger->runs[run].total)
            return false;
    double total = ff_ledger_mean_total(panel->ledger, c->first, c->split);
    return others_before(panel, member, c) >= FF_LEAST_MEASURE * total;
}

/* A count of n samples has the variance n. */
static void read_as_it_is(ff_panel *panel, const double *costs, const ff_contrast *c)
{
    for (size_t run = c->first; run < c->end; run++) {
        panel->readings.values[run] = costs[run];
        panel->readings.least_variances[run] =
            costs[run] * panel->ledger->runs[run].sample + pow(LEAST_SPREAD * costs[run], 2);
    }
}

static void rescale(ff_panel *panel, const ff_member *member, const ff_contrast *c)
{
    double usual = others_before(panel, member, c);
    for (size_t run = c->first; run < c->end; run++) {
        double others = others_in(panel, member, run);
        double scale = usual / others;
        panel->readings.values[run] *= scale;
        /* The others are counted too. */
        panel->readings.least_variances[run] *= scale * scale * (1 + member->costs[run] / others);
    }
}

bool ff_panel_read(ff_panel *panel, size_t member, const ff_contrast *contrast)
{
    const ff_member *m = &panel->members[member];
    read_as_it_is(panel, m->costs, contrast);
    if (!can_rescale(panel, m, contrast))
        return false;
    rescale(panel, m, contrast);
    return true;
}

ff_estimate ff_panel_test(ff_panel *panel, size_t member, const ff_contrast *contrast)
{
    double correction = (double)panel->count;
    /* What cannot be rescaled is nearly the total, and is held to the total's level. */
    if (!ff_panel_read(panel, member, contrast))
        correction *= FF_FUNCTIONS_LEVEL / FF_TOTAL_LEVEL;
    ff_estimate estimate = ff_estimate_of(&panel->readings, contrast);
    estimate.p = fmin(estimate.p * correction, 1);
    return estimate;
}

ff_estimate ff_panel_test_total(ff_panel *panel, const ff_contrast *contrast)
{
    for (size_t i = contrast->first; i < contrast->end; i++) {
        const ff_ledger_run *run = &panel->ledger->runs[i];
        double total = fmax(run->total, fmax(run->sample, LEAST_SPREAD));
        panel->readings.values[i] = log(total);
        panel->readings.least_variances[i] = run->sample / total + pow(LEAST_SPREAD, 2);
    }
    return ff_estimate_of(&panel->readings, contrast);
}

static double t_squared(ff_estimate estimate)
{
    return estimate.error > 0 ? pow(estimate.change / estimate.error, 2) : 0;
}

/* How far the rest are from having stayed as they were, if this member is what changed. */
static double misfit_without(ff_panel *panel, size_t suspect, const ff_contrast *contrast)
{
    ff_panel_set_changed(panel, suspect, true);
    read_as_it_is(panel, panel->unchanged, contrast);
    double misfit = fmin(t_squared(ff_estimate_of(&panel->readings, contrast)), MAX_SPEED_MISFIT);
    for (size_t member = 0; member < panel->count; member++) {
        const ff_member *m = &panel->members[member];
        if (!m->changed && can_rescale(panel, m, contrast))
            misfit += t_squared(ff_panel_test(panel, member, contrast));
    }
    ff_panel_set_changed(panel, suspect, false);
    return misfit;
}

typedef struct {
    size_t member;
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

/* Returns how many there are, which is 0 unless some member is significant. That one need not be
 * the cause, so the others are suspects too. */
static size_t find_suspects(ff_panel *panel, const ff_contrast *c, double level,
                            suspect suspects[MAX_SUSPECTS + 1])
{
    double total = ff_ledger_mean_total(panel->ledger, c->first, c->split);
    size_t count = 0;
    bool significant = false;
    for (size_t member = 0; member < panel->count; member++) {
        const ff_member *m = &panel->members[member];
        if (m->changed)
            continue;
        bool sound = others_before(panel, m, c) >= SOUND_MEASURE * total;
        if (!sound && ff_mean(m->costs, c->first, c->split) <= total / 2)
            continue;
        ff_estimate estimate = ff_panel_test(panel, member, c);
        significant |= estimate.p < level;
        count = add_suspect(suspects, count,
                            (suspect){member, t_squared(estimate), sound ? 0 : DOMINANCE_MISFIT});
    }
    return significant ? count : 0;
}

/* One function's gain looks like a loss in all the others, so only one is taken at a time: the one
 * without which the rest are most alike. */
void ff_panel_find_changed(ff_panel *panel, const ff_contrast *contrast, double level)
{
    for (;;) {
        suspect suspects[MAX_SUSPECTS + 1];
        size_t count = find_suspects(panel, contrast, level, suspects);
        if (count == 0)
            return;
        size_t culprit = suspects[0].member;
        double least = INFINITY;
        for (size_t i = 0; count > 1 && i < count; i++) {
            double misfit =
                misfit_without(panel, suspects[i].member, contrast) + suspects[i].handicap;
            if (misfit < least) {
                least = misfit;
                culprit = suspects[i].member;
            }
        }
        ff_panel_set_changed(panel, culprit, true);
    }
}
