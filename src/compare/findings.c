#include "compare/findings.h"

#include "base/memory.h"
#include "blame/own_code.h"
#include "compare/wording.h"
#include "profile/pattern.h"

#include <math.h>

/* A further finding is at least this share of the first. */
#define LEAST_FURTHER 0.1

/* A call is named if it has this share of its caller's change. */
#define LEAST_THROUGH 0.5

/* One function's change, in the matrix's unit. */
typedef struct {
    uint32_t function; /* FF_NONE for all the small ones */
    double change;
    bool creeps;
} suspect;

typedef struct {
    const ff_cost_matrix *matrix;
    ff_contrast contrast;
    double scale;            /* brings costs after to the scale of those before */
    const ff_metric *metric; /* of the findings' costs */
    ff_latest latest;
    ff_findings *findings;
} finder;

/* The call that most of a change goes through. */
typedef struct {
    const ff_frame *frame; /* or NULL */
    double share;          /* of the change */
    const char *mark;      /* " (new)", " (gone)" or "" */
} call;

/* The frame of the function's costliest line; with a `callee`, of those that call that. NULL if the
 * latest run has no such line. */
static bool find_line(ff_latest latest, const ff_frame *function, const ff_frame *callee,
                      const ff_frame **line, GError **error)
{
    const ff_profile *profile = ff_profile_unshaped(latest.profile);
    const int64_t *self = profile->columns[latest.column].self;
    g_autofree int64_t *totals = ff_profile_totals(profile, self, error);
    g_autofree int64_t *costs = totals ? FF_NEW(int64_t, profile->frames.count, error) : NULL;
    if (!costs)
        return false;
    int64_t most = 0;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t place = callee ? profile->nodes[node].parent : node;
        if (place == FF_ROOT || !ff_same_function(ff_profile_frame(profile, place), function) ||
            (callee && !ff_same_function(ff_profile_frame(profile, node), callee)))
            continue;
        uint32_t frame = profile->nodes[place].frame;
        costs[frame] += callee ? totals[node] : self[node];
        if (costs[frame] > most) {
            most = costs[frame];
            *line = &profile->frames.items[frame];
        }
    }
    return true;
}

static ff_finding *start_finding(const finder *f, suspect s, call through, GError **error)
{
    int64_t cost = ff_weight_of_cost(f->metric, s.change);
    const ff_frames *frames = &f->matrix->functions;
    const ff_frame *frame = s.function == FF_NONE ? NULL : &frames->items[s.function];
    if (!frame || (frame->flags & FF_FRAME_SYNTHETIC)) {
        const char *name = frame ? frame->full : FF_SMALL_FUNCTIONS;
        ff_finding *finding = ff_findings_add_named(f->findings, name, cost);
        ff_finding_say_name(finding, name);
        return finding;
    }
    const ff_frame *line = NULL;
    if (f->latest.profile && !find_line(f->latest, frame, through.frame, &line, error))
        return NULL;
    if (line) {
        frames = &ff_profile_unshaped(f->latest.profile)->frames;
        frame = line;
    }
    ff_finding *finding = ff_findings_add(f->findings, frames, frame, cost);
    ff_finding_say_function(finding, frame);
    return finding;
}

/* The mean cost of each call of `caller` in these runs. The caller frees the array. */
static double *means_of_calls(const ff_cost_matrix *matrix, uint32_t caller, size_t first,
                              size_t end, GError **error)
{
    double *means = FF_NEW(double, matrix->functions.count, error);
    for (const ff_run_costs *run = matrix->runs + first; means && run < matrix->runs + end; run++)
        for (size_t i = 0; i < run->count; i++)
            if (run->entries[i].function == caller && run->entries[i].call != FF_NONE)
                means[run->entries[i].call] += run->entries[i].cost / (double)(end - first);
    return means;
}

static bool find_call(const finder *f, suspect s, call *through, GError **error)
{
    const ff_cost_matrix *matrix = f->matrix;
    const ff_contrast *c = &f->contrast;
    g_autofree double *before = means_of_calls(matrix, s.function, c->first, c->split, error);
    g_autofree double *after =
        before ? means_of_calls(matrix, s.function, c->split, c->end, error) : NULL;
    if (!after)
        return false;
    /* The halves of a creep lie half of it apart. */
    double change = s.creeps ? s.change / 2 : s.change;
    *through = (call){.share = LEAST_THROUGH};
    for (uint32_t i = 0; i < matrix->functions.count; i++) {
        double share = (f->scale * after[i] - before[i]) / change;
        const char *mark = before[i] == 0 ? " (new)" : "";
        if (share > through->share)
            *through = (call){&matrix->functions.items[i], share, after[i] == 0 ? " (gone)" : mark};
    }
    return true;
}

/* `words` follow the function's name. */
static bool add_finding(const finder *f, suspect s, const char *words, GError **error)
{
    call through;
    if (!find_call(f, s, &through, error))
        return false;
    ff_finding *finding = start_finding(f, s, through, error);
    if (!finding)
        return false;
    ff_finding_say(finding, " %s", words);
    if (!through.frame)
        return true;
    finding->through = ff_full_name_without_line(through.frame);
    finding->through_cost = ff_weight_of_cost(f->metric, fmin(through.share, 1) * s.change);
    ff_finding_say(finding, ", through ");
    ff_finding_say_function(finding, through.frame);
    ff_finding_say(finding, "%s", through.mark);
    return true;
}

/* A change that is slight beside the first finding is left out. */
static bool is_worth_telling(const finder *f, double change)
{
    const ff_findings *findings = f->findings;
    if (findings->count == 0 || findings->count == FF_MOST_FINDINGS)
        return findings->count == 0;
    double first = (double)findings->items[0].cost * ff_cost_of_weight(f->metric);
    return fabs(change) >= LEAST_FURTHER * fabs(first);
}

static finder finder_for(const ff_comparison *c, const ff_cost_matrix *matrix, ff_contrast contrast,
                         ff_latest latest, ff_findings *findings)
{
    findings->footnote = ff_describe_own_code(ff_profile_unshaped(c->pair));
    return (finder){matrix, contrast, 1, &ff_after(c)->metric, latest, findings};
}

static bool add_effects(const finder *f, const ff_repeats *repeats, bool falls, GError **error)
{
    for (size_t i = 0; i < repeats->count && repeats->effects[i].significant; i++) {
        const ff_effect *effect = &repeats->effects[i];
        if ((effect->change < 0) != falls || !is_worth_telling(f, effect->change))
            continue;
        g_autofree char *words = ff_effect_words(repeats, effect, f->metric);
        if (!add_finding(f, (suspect){effect->function, effect->change, false}, words, error))
            return false;
    }
    return true;
}

bool ff_compare_repeats(ff_comparison *c, const ff_cost_matrix *matrix, const ff_contrast *contrast,
                        ff_latest latest, double limit, GError **error)
{
    c->repeats = ff_repeats_new(matrix, contrast, limit, error);
    if (!c->repeats)
        return false;
    finder f = finder_for(c, matrix, *contrast, latest, &c->findings);
    f.scale = 1 / c->repeats->slowdown;
    /* Regressions come first, unless the change as a whole is a proven gain. */
    bool is_gain = c->repeats->net_change < 0 && c->repeats->net_is_significant;
    if (!add_effects(&f, c->repeats, is_gain, error) ||
        !add_effects(&f, c->repeats, !is_gain, error))
        return false;
    if (f.findings->count == 0)
        f.findings->remark = ff_repeats_calm(c->repeats);
    return true;
}

/* The blame of each function in two single runs, in the matrix's unit. */
typedef struct {
    const ff_comparison *comparison;
    double *before, *after;
} two_runs;

static ff_change change_in(const two_runs *runs, uint32_t function)
{
    const ff_comparison *c = runs->comparison;
    return ff_change_of(c, ff_weight_of_cost(&ff_before(c)->metric, runs->before[function]),
                        ff_weight_of_cost(&ff_after(c)->metric, runs->after[function]));
}

/* The function that changed most, by more than noise, or FF_NONE. Of equal ones the first by name,
 * so that the inputs' order is no matter. */
static uint32_t most_changed(const two_runs *runs, const ff_frames *functions, bool only_rises)
{
    uint32_t best = FF_NONE;
    double largest = 0;
    for (uint32_t i = 0; i < functions->count; i++) {
        ff_change change = change_in(runs, i);
        double size = fabs(change.amount);
        if (change.noise || size == 0 || (only_rises && change.amount < 0) || size < largest)
            continue;
        if (size > largest || strcmp(functions->items[i].full, functions->items[best].full) < 0)
            best = i;
        largest = size;
    }
    return best;
}

static bool add_single_changes(const finder *f, const two_runs *runs, GError **error)
{
    const ff_comparison *c = runs->comparison;
    const ff_frames *functions = &f->matrix->functions;
    /* Where the total grew, the first finding explains that. */
    ff_change total = ff_total_change(c);
    uint32_t function = most_changed(runs, functions, !total.noise && total.amount > 0);
    for (int i = 0; i < FF_MOST_FINDINGS; i++) {
        if (i > 0 || function == FF_NONE)
            function = most_changed(runs, functions, false);
        if (function == FF_NONE)
            break;
        g_autofree char *words = ff_change_words(c, change_in(runs, function));
        double change = f->scale * runs->after[function] - runs->before[function];
        if (is_worth_telling(f, change) &&
            !add_finding(f, (suspect){function, change, false}, words, error))
            return false;
        runs->before[function] = runs->after[function] = 0;
    }
    if (f->findings->count == 0)
        f->findings->remark = g_strdup(ff_after(c)->metric.sample_weight > 0
                                           ? "No function changed by more than noise."
                                           : "No function changed.");
    return true;
}

bool ff_find_changes(const ff_comparison *c, ff_latest latest, ff_findings *findings,
                     GError **error)
{
    g_autoptr(ff_cost_matrix) matrix = ff_cost_matrix_new();
    if (!ff_cost_matrix_add(matrix, c->pair, c->column + c->pair->pair_offset, error) ||
        !ff_cost_matrix_add(matrix, c->pair, c->column, error))
        return false;
    /* A function that held no memory at first is no moved code, but the likeliest leak. */
    if (!matrix->is_of_live_bytes && !ff_cost_matrix_merge_one_sided(matrix, 1, 1, error))
        return false;
    g_autofree double *before = ff_cost_matrix_means(matrix, 0, 1, error);
    g_autofree double *after = before ? ff_cost_matrix_means(matrix, 1, 2, error) : NULL;
    if (!after)
        return false;
    finder f = finder_for(c, matrix, (ff_contrast){.split = 1, .end = 2}, latest, findings);
    if (c->normalize) {
        f.metric = &ff_before(c)->metric;
        f.scale = matrix->runs[1].total > 0 ? matrix->runs[0].total / matrix->runs[1].total : 0;
    }
    return add_single_changes(&f, &(two_runs){c, before, after}, error);
}

/* The runs that show a shift: those just before and after a step, or the halves of a creep. */
static ff_contrast runs_around(const ff_trend *trend, const ff_shift *shift)
{
    const size_t reach = 5;
    if (shift->creeps)
        return (ff_contrast){.first = ff_trend_at(trend, shift->at - 1)->first,
                             .split = ff_trend_at(trend, (shift->at + shift->until) / 2)->first,
                             .end = ff_trend_at(trend, shift->until)->end};
    size_t split = ff_trend_at(trend, shift->at)->first;
    size_t around = trend->exact ? 1 : reach;
    return (ff_contrast){.first = split - MIN(split, around),
                         .split = split,
                         .end = MIN(split + around, trend->matrix->run_count)};
}

/* What takes the machine's speed out of the costs after, going by all but the shift's function. */
static double scale_around(const ff_trend *trend, const ff_shift *shift, const ff_contrast *c)
{
    double before = ff_cost_matrix_mean_total(trend->matrix, c->first, c->split);
    double after = ff_cost_matrix_mean_total(trend->matrix, c->split, c->end);
    double growth = (shift->after - shift->before) / (shift->creeps ? 2 : 1);
    bool has_speed = !trend->exact && !trend->matrix->is_of_live_bytes;
    return has_speed && after > 0 ? (before + growth) / after : 1;
}

bool ff_find_shifts(const ff_trend *trend, ff_latest latest, char *const *names,
                    ff_findings *findings, GError **error)
{
    ff_metric metric = ff_trend_metric(trend);
    findings->remark = ff_trend_calm(trend);
    findings->footnote = ff_describe_own_code(ff_profile_unshaped(latest.profile));
    for (guint i = 0; i < MIN(trend->shifts->len, FF_MOST_FINDINGS); i++) {
        const ff_shift *shift = ff_trend_shift(trend, i);
        ff_contrast around = runs_around(trend, shift);
        double scale = scale_around(trend, shift, &around);
        finder f = {trend->matrix, around, scale, &metric, latest, findings};
        suspect s = {shift->function, shift->after - shift->before, shift->creeps};
        g_autofree char *words = ff_shift_words(trend, shift, names);
        if (!add_finding(&f, s, words, error))
            return false;
        findings->items[i].place = i;
    }
    return true;
}
