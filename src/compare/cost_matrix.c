#include "compare/cost_matrix.h"

#include "base/memory.h"
#include "blame/blame.h"
#include "compare/sides.h"

#include <math.h>

/* Even allocation differs a little from run to run, with the length of a path or a time stamp. */
#define EXACT_WITHIN 0.001

ff_cost_matrix *ff_cost_matrix_new(void)
{
    ff_cost_matrix *matrix = g_new0(ff_cost_matrix, 1);
    matrix->callers = ff_profile_new();
    matrix->lifetimes = g_array_new(FALSE, TRUE, sizeof(ff_lifetime));
    matrix->index.functions = &matrix->functions;
    return matrix;
}

void ff_cost_matrix_free(ff_cost_matrix *matrix)
{
    if (!matrix)
        return;
    for (size_t run = 0; run < matrix->run_count; run++)
        g_free(matrix->runs[run].entries);
    g_free(matrix->runs);
    ff_profile_unref(matrix->callers);
    g_array_unref(matrix->lifetimes);
    ff_function_index_clear(&matrix->index);
    ff_frames_clear(&matrix->functions);
    g_free(matrix);
}

double ff_cost_of_weight(const ff_metric *metric)
{
    return (double)MAX(metric->unit_ns, 1) / (double)ff_power_of_ten(metric->decimals);
}

int64_t ff_weight_of_cost(const ff_metric *metric, double cost)
{
    const double most = 9e18;
    return llround(fmax(fmin(cost / ff_cost_of_weight(metric), most), -most));
}

/* Views that only change how stacks look change no cost, but modules may stand for functions. */
static const ff_profile *stacks_of(const ff_profile *shown)
{
    return shown->frames_are_modules ? shown : ff_profile_unshaped(shown);
}

static uint32_t *match_frames(ff_cost_matrix *matrix, const ff_profile *profile, GError **error)
{
    g_autofree uint32_t *functions = FF_NEW(uint32_t, profile->frames.count, error);
    if (!functions || !ff_match_frames(&matrix->index, profile, functions, error))
        return NULL;
    g_array_set_size(matrix->lifetimes, matrix->functions.count);
    return g_steal_pointer(&functions);
}

bool ff_cost_matrix_learn_names(ff_cost_matrix *matrix, const ff_profile *profile, GError **error)
{
    g_autofree uint32_t *functions = match_frames(matrix, stacks_of(profile), error);
    return functions != NULL;
}

/* One profile on its way to becoming a run. */
typedef struct {
    ff_cost_matrix *matrix;
    const ff_profile *profile;
    int column;
    uint32_t *functions; /* by frame */
    /* By node. */
    ff_culprit *culprits;
    uint32_t *stacks;  /* of an own frame: its node in `callers` */
    uint32_t *entries; /* of a call, or an own frame that calls nothing: 1 + its entry's number */
    ff_run_costs run;
    size_t capacity;
} newcomer;

static void newcomer_clear(newcomer *n)
{
    g_free(n->functions);
    g_free(n->culprits);
    g_free(n->stacks);
    g_free(n->entries);
    g_free(n->run.entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(newcomer, newcomer_clear)

static uint32_t function_at(const newcomer *n, uint32_t node)
{
    return n->functions[n->profile->nodes[node].frame];
}

static bool note_lifetimes(const newcomer *n, GError **error)
{
    const ff_profile *profile = n->profile;
    g_autofree uint8_t *sides = ff_sides_of_nodes(profile, error);
    if (!sides)
        return false;
    int side = n->column < profile->pair_offset ? FF_SIDE_AFTER : FF_SIDE_BEFORE;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        if (!(sides[node] & side) ||
            !ff_frame_is_own(&profile->frames, ff_profile_frame(profile, node)))
            continue;
        ff_lifetime *life = &g_array_index(n->matrix->lifetimes, ff_lifetime, function_at(n, node));
        if (life->end == 0)
            life->first = n->matrix->run_count;
        life->end = n->matrix->run_count + 1;
    }
    return true;
}

/* A reversed profile does not say who called a function before it says that the function ran. */
static bool add_stacks(const newcomer *n, GError **error)
{
    const ff_profile *profile = n->profile;
    g_autofree int64_t *totals =
        ff_profile_totals(profile, profile->columns[n->column].self, error);
    if (!totals)
        return false;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        if (n->culprits[node].node != node || totals[node] == 0)
            continue;
        uint32_t caller = n->culprits[profile->nodes[node].parent].node;
        uint32_t parent = profile->reversed ? FF_ROOT : n->stacks[caller];
        n->stacks[node] = ff_profile_child(n->matrix->callers, parent, function_at(n, node), error);
        if (n->stacks[node] == FF_NONE)
            return false;
    }
    return true;
}

static bool add_entry(newcomer *n, ff_function_cost entry, GError **error)
{
    if (!FF_RESERVE(n->run.entries, n->capacity, n->run.count + 1, error))
        return false;
    n->run.entries[n->run.count++] = entry;
    return true;
}

/* What waits, or runs for no known reason, is told by the function in which the stack ends. */
static bool blame_part(newcomer *n, uint32_t node, double cost, GError **error)
{
    ff_part part = n->culprits[node].part;
    bool has_call = part == FF_PART_WAITING || part == FF_PART_OTHER;
    uint32_t function = ff_frames_add_synthetic(&n->matrix->functions, ff_part_name(part), error);
    ff_function_cost entry = {function, cost, has_call ? function_at(n, node) : FF_NONE, FF_ROOT};
    return function != FF_NONE && add_entry(n, entry, error);
}

static bool blame_function(newcomer *n, ff_culprit culprit, double cost, GError **error)
{
    bool has_call = culprit.call != FF_ROOT;
    uint32_t *number = &n->entries[has_call && !n->profile->reversed ? culprit.call : culprit.node];
    if (*number) {
        n->run.entries[*number - 1].cost += cost;
        return true;
    }
    *number = (uint32_t)n->run.count + 1;
    ff_function_cost entry = {function_at(n, culprit.node), cost,
                              has_call ? function_at(n, culprit.call) : FF_NONE,
                              n->stacks[culprit.node]};
    return add_entry(n, entry, error);
}

static bool add_costs(newcomer *n, GError **error)
{
    const ff_column *weights = &n->profile->columns[n->column];
    double unit = ff_cost_of_weight(&weights->metric);
    n->run.total = (double)weights->total * unit;
    n->run.sample = weights->metric.sample_weight * unit;
    for (uint32_t node = 1; node < n->profile->node_count; node++) {
        double cost = (double)weights->self[node] * unit;
        if (cost == 0)
            continue;
        bool added = n->culprits[node].node == FF_ROOT
                         ? blame_part(n, node, cost, error)
                         : blame_function(n, n->culprits[node], cost, error);
        if (!added)
            return false;
    }
    return true;
}

static bool prepare(newcomer *n, GError **error)
{
    n->functions = match_frames(n->matrix, n->profile, error);
    n->culprits = n->functions ? ff_blame(n->profile, n->column, NULL, error) : NULL;
    n->stacks = n->culprits ? FF_NEW(uint32_t, n->profile->node_count, error) : NULL;
    n->entries = n->stacks ? FF_NEW(uint32_t, n->profile->node_count, error) : NULL;
    return n->entries && FF_RESERVE(n->run.entries, n->capacity, 1, error);
}

bool ff_cost_matrix_add(ff_cost_matrix *matrix, const ff_profile *shown, int column, GError **error)
{
    matrix->is_of_live_bytes = ff_profile_find_metric(shown, "live") == column;
    g_auto(newcomer) n = {.matrix = matrix, .profile = stacks_of(shown), .column = column};
    if (!prepare(&n, error) || !note_lifetimes(&n, error))
        return false;
    if (!add_stacks(&n, error) || !add_costs(&n, error))
        return false;
    if (!FF_RESERVE(matrix->runs, matrix->run_capacity, matrix->run_count + 1, error))
        return false;
    const ff_metric *metric = &shown->columns[column].metric;
    if (matrix->run_count == 0)
        matrix->metric = *metric;
    matrix->metric.decimals = MAX(matrix->metric.decimals, metric->decimals);
    matrix->metric.estimated |= metric->estimated;
    matrix->runs[matrix->run_count++] = n.run;
    n.run.entries = NULL;
    return true;
}

/* By node of `callers`: the outermost of the one-sided functions that end its stack, or FF_ROOT.
 * One that no own function calls stays itself. */
static uint32_t *find_one_sided(const ff_cost_matrix *matrix, ff_lifetime wanted, GError **error)
{
    const ff_profile *callers = matrix->callers;
    uint32_t *outermost = FF_NEW(uint32_t, callers->node_count, error);
    for (uint32_t node = 1; outermost && node < callers->node_count; node++) {
        const ff_node *at = &callers->nodes[node];
        ff_lifetime life = g_array_index(matrix->lifetimes, ff_lifetime, at->frame);
        if (at->parent != FF_ROOT && (life.first > wanted.first || life.end < wanted.end))
            outermost[node] = outermost[at->parent] ? outermost[at->parent] : node;
    }
    return outermost;
}

bool ff_cost_matrix_merge_one_sided(ff_cost_matrix *matrix, size_t early_end, size_t late_first,
                                    GError **error)
{
    if (ff_metric_counts_calls(&matrix->metric))
        return true;
    const ff_node *nodes = matrix->callers->nodes;
    g_autofree uint32_t *outermost =
        find_one_sided(matrix, (ff_lifetime){early_end - 1, late_first + 1}, error);
    if (!outermost)
        return false;
    for (const ff_run_costs *run = matrix->runs; run < matrix->runs + matrix->run_count; run++) {
        for (ff_function_cost *entry = run->entries; entry < run->entries + run->count; entry++) {
            uint32_t helper = outermost[entry->stack];
            if (helper == FF_ROOT)
                continue;
            entry->stack = nodes[helper].parent;
            entry->function = nodes[entry->stack].frame;
            entry->call = nodes[helper].frame;
        }
    }
    return true;
}

bool ff_cost_matrix_is_exact(const ff_cost_matrix *matrix, size_t first, size_t end)
{
    double mean = ff_cost_matrix_mean_total(matrix, first, end);
    for (size_t i = first; i < end; i++) {
        const ff_run_costs *run = &matrix->runs[i];
        if (run->sample > 0 || fabs(run->total - mean) > EXACT_WITHIN * mean)
            return false;
    }
    return matrix->metric.dimension != FF_DIMENSION_TIME;
}

double ff_cost_matrix_mean_total(const ff_cost_matrix *matrix, size_t first, size_t end)
{
    double sum = 0;
    for (size_t run = first; run < end; run++)
        sum += matrix->runs[run].total;
    return sum / (double)(end - first);
}

double *ff_cost_matrix_means(const ff_cost_matrix *matrix, size_t first, size_t end, GError **error)
{
    double *means = FF_NEW(double, matrix->functions.count, error);
    if (!means)
        return NULL;
    for (const ff_run_costs *run = matrix->runs + first; run < matrix->runs + end; run++)
        for (size_t i = 0; i < run->count; i++)
            means[run->entries[i].function] += run->entries[i].cost;
    for (uint32_t function = 0; function < matrix->functions.count; function++)
        means[function] /= (double)(end - first);
    return means;
}
