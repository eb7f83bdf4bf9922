#include "compare/combine.h"

#include "base/redact.h"
#include "compare/function_index.h"
#include "profile/summary.h"
#include "transform/copier.h"

static int64_t greatest_common_divisor(int64_t a, int64_t b)
{
    while (b) {
        int64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* A GHC program run with -V0 has a time column, but no clock behind it. */
static bool is_recorded(const ff_metric *metric)
{
    return metric->dimension != FF_DIMENSION_TIME || metric->unit_ns > 0;
}

/* Without its periods, perf's "cycles" counts "cycles samples". */
static bool counts_samples_of_event(const ff_metric *metric)
{
    return g_str_has_suffix(metric->unit, " samples");
}

bool ff_metrics_agree(const ff_metric *a, const ff_metric *b)
{
    if (!is_recorded(a) || !is_recorded(b))
        return false;
    return ff_metric_comparable(a, b) && counts_samples_of_event(a) == counts_samples_of_event(b);
}

/* By its name, by another format's name for it, or else as the default of both. */
static int namesake(const ff_profile *profile, int column, const ff_profile *other)
{
    int found = ff_profile_find_metric(other, profile->columns[column].metric.name);
    if (found >= 0)
        return found;
    for (int i = 0; i < other->column_count; i++)
        if (ff_profile_find_metric(profile, other->columns[i].metric.name) == column)
            return i;
    const char *their_default = other->columns[other->default_column].metric.name;
    if (column == profile->default_column && ff_profile_find_metric(profile, their_default) < 0)
        return other->default_column;
    return -1;
}

int ff_counterpart(const ff_profile *profile, int column, const ff_profile *other)
{
    int found = namesake(profile, column, other);
    if (found < 0)
        return -1;
    const ff_metric *ours = &profile->columns[column].metric;
    return ff_metrics_agree(ours, &other->columns[found].metric) ? found : -1;
}

/* What to multiply a metric's weights by to have them in the `common` one's unit. 0 on overflow. */
static int64_t factor_to(const ff_metric *metric, const ff_metric *common)
{
    int64_t ticks = common->unit_ns ? metric->unit_ns / common->unit_ns : 1;
    int64_t factor;
    bool overflow = __builtin_mul_overflow(
        ticks, ff_power_of_ten(common->decimals - metric->decimals), &factor);
    return overflow ? 0 : factor;
}

static bool holds_fractions(const ff_metric *metric)
{
    return metric->dimension == FF_DIMENSION_COUNT && metric->decimals > 0 &&
           metric->sample_weight == 0;
}

static ff_metric common_metric(const ff_metric *a, const ff_metric *b, ff_notices *notices)
{
    ff_metric common = *a;
    common.decimals = MAX(a->decimals, b->decimals);
    common.estimated = a->estimated || b->estimated;
    common.unit_ns = greatest_common_divisor(a->unit_ns, b->unit_ns);
    if (a->unit_ns == b->unit_ns)
        return common;
    if (common.unit_ns != a->unit_ns)
        g_strlcpy(common.unit, common.unit_ns == b->unit_ns ? b->unit : "ticks",
                  sizeof common.unit);
    ff_notices_add(notices, FF_NOTICE_WARNING,
                   "the inputs count time in steps of %s and %s; both are taken in steps of %s",
                   ff_show_duration((double)MAX(a->unit_ns, b->unit_ns)).text,
                   ff_show_duration((double)MIN(a->unit_ns, b->unit_ns)).text,
                   ff_show_duration((double)common.unit_ns).text);
    return common;
}

/* Brings a column to the `common` metric, keeping its own sample size. */
static bool convert(ff_profile *profile, int column, const ff_metric *common, GError **error)
{
    ff_metric *metric = &profile->columns[column].metric;
    int64_t factor = factor_to(metric, common);
    if (factor == 0)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the inputs' units are too far apart for 64 bits");
    if (!ff_profile_scale(profile, column, factor, error))
        return false;
    double sample_weight = metric->sample_weight;
    *metric = *common;
    metric->sample_weight = sample_weight;
    return true;
}

/* Brings two columns to one unit. What is a fraction on one side is no sample on the other. */
static bool unify(ff_profile *a, int column_a, ff_profile *b, int column_b, GError **error)
{
    ff_metric *first = &a->columns[column_a].metric;
    ff_metric *second = &b->columns[column_b].metric;
    if (holds_fractions(first) || holds_fractions(second)) {
        first->sample_weight = 0;
        second->sample_weight = 0;
    }
    ff_metric common = common_metric(first, second, a->notices);
    return convert(a, column_a, &common, error) && convert(b, column_b, &common, error);
}

static bool nothing_in_common(const ff_profile *a, const ff_profile *b, const char *advice,
                              GError **error)
{
    return FF_FAIL(error, FF_ERROR_INPUT, "%s measures %s but %s measures %s" FF_ADVICE "%s",
                   a->run.input, a->columns[a->default_column].metric.name, b->run.input,
                   b->columns[b->default_column].metric.name, advice);
}

/* Says so if the metric that `profile` would show by itself has no counterpart in `other`. */
static void warn_of_lost_default(const ff_profile *profile, const ff_profile *other,
                                 ff_notices *notices)
{
    const ff_column *usual = &profile->columns[profile->default_column];
    if (usual->total > 0 && ff_counterpart(profile, profile->default_column, other) < 0)
        ff_notices_add(notices, FF_NOTICE_WARNING, "%s has no %s, so that metric is left out",
                       other->run.input, ff_metric_noun(&usual->metric));
}

static void merge_runs(ff_run *sum, const ff_run *addend)
{
    g_autofree char *first = ff_run_command_line(sum);
    g_autofree char *second = ff_run_command_line(addend);
    if (g_strcmp0(first, second) != 0) {
        g_clear_pointer(&sum->arguments, g_strfreev);
        g_clear_pointer(&sum->runtime_arguments, g_strfreev);
    }
    if (g_strcmp0(sum->program, addend->program) != 0)
        g_clear_pointer(&sum->program, g_free);
    if (sum->capabilities != addend->capabilities)
        sum->capabilities = 0;
    sum->others_summed += addend->others_summed + 1;
}

/* Profiles that were read one by one, as the library's are, may have got one name. */
static void name_apart(ff_run *run, const ff_run *other)
{
    if (!run->path)
        return;
    g_free(run->input);
    run->input = ff_path_shortest_ending(run->path, (char *[]){other->path, NULL});
}

/* The columns that two profiles share. */
typedef struct {
    int ours[FF_MAX_METRICS], theirs[FF_MAX_METRICS];
    int count;
} shared_columns;

static shared_columns find_shared(const ff_profile *profile, const ff_profile *other)
{
    shared_columns shared = {0};
    for (int column = 0; column < profile->column_count; column++) {
        int theirs = ff_counterpart(profile, column, other);
        if (theirs < 0)
            continue;
        shared.ours[shared.count] = column;
        shared.theirs[shared.count] = theirs;
        shared.count++;
    }
    return shared;
}

static void keep_only(ff_profile *profile, const shared_columns *shared)
{
    int next = shared->count - 1;
    for (int column = profile->column_count - 1; column >= 0; column--) {
        if (next >= 0 && shared->ours[next] == column)
            next--;
        else
            ff_profile_remove_metric(profile, column);
    }
}

bool ff_profile_absorb(ff_profile *sum, const ff_profile *addend, GError **error)
{
    shared_columns shared = find_shared(sum, addend);
    if (shared.count == 0)
        return nothing_in_common(sum, addend, "only like can be added to like", error);
    warn_of_lost_default(sum, addend, sum->notices);
    warn_of_lost_default(addend, sum, sum->notices);

    /* The addend is converted in a copy, so that its owner's stays as it is. */
    g_auto(ff_copier) scaled = {0};
    if (!ff_copier_init(&scaled, addend, NULL, error) || !ff_copier_copy_all(&scaled, error))
        return false;
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, scaled.to, sum, error))
        return false;
    keep_only(sum, &shared);
    for (int column = 0; column < shared.count; column++) {
        if (!unify(sum, column, scaled.to, shared.theirs[column], error))
            return false;
        copier.columns[column] = shared.theirs[column];
    }
    merge_runs(&sum->run, &addend->run);
    ff_notices_copy(sum->notices, addend->notices);
    return ff_copier_copy_all(&copier, error);
}

static bool divide_column(ff_profile *sum, int column, int count, GError **error)
{
    const int more_decimals = 3;
    ff_column *weights = &sum->columns[column];
    int decimals = MIN(more_decimals, FF_MAX_DECIMALS - weights->metric.decimals);
    while (decimals > 0 && weights->total > INT64_MAX / 4 / ff_power_of_ten(decimals))
        decimals--;
    if (!ff_profile_scale(sum, column, ff_power_of_ten(decimals), error))
        return false;
    weights->metric.decimals += decimals;
    weights->metric.sample_weight /= count;
    weights->total /= count;
    ff_column_scale_corrections(weights, 1.0 / count);
    /* Remainders are carried to the next stack with weight, so that many small ones lose nothing.
     */
    int64_t carried = 0;
    for (uint32_t node = 1; node < sum->node_count; node++) {
        int64_t weight = weights->self[node] + carried;
        weights->self[node] = weight / count;
        carried = weight % count;
    }
    return true;
}

bool ff_profile_divide(ff_profile *sum, int count, GError **error)
{
    for (int column = 0; count > 1 && column < sum->column_count; column++)
        if (!divide_column(sum, column, count, error))
            return false;
    sum->run.others_summed = 0;
    return true;
}

/* Fills the pair's columns from `first` on with the `columns` of `side`. */
static bool copy_side(ff_profile *pair, const ff_profile *side, int first, const int *columns,
                      ff_function_index *index, GError **error)
{
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, side, pair, error))
        return false;
    for (int column = 0; column < pair->column_count; column++)
        copier.columns[column] = -1;
    for (int i = 0; i < pair->pair_offset; i++) {
        copier.columns[first + i] = columns[i];
        pair->columns[first + i].metric = side->columns[columns[i]].metric;
    }
    ff_notices_copy(pair->notices, side->notices);
    if (!ff_match_frames(index, side, copier.frames, error))
        return false;
    return ff_copier_copy_all(&copier, error);
}

static bool fill_pair(ff_profile *pair, const ff_profile *before, const ff_profile *after,
                      const shared_columns *shared, GError **error)
{
    for (int i = 0; i < shared->count; i++) {
        if (ff_profile_add_metric(pair, after->columns[shared->ours[i]].metric, error) < 0)
            return false;
        if (shared->ours[i] == after->default_column)
            pair->default_column = i;
    }
    if (!ff_profile_add_baseline_columns(pair, error))
        return false;
    g_auto(ff_function_index) index = {.functions = &pair->frames};
    if (!copy_side(pair, after, 0, shared->ours, &index, error))
        return false;
    if (!copy_side(pair, before, pair->pair_offset, shared->theirs, &index, error))
        return false;
    for (int i = 0; i < shared->count; i++) {
        int earlier = i + pair->pair_offset;
        bool alike = ff_metric_comparable(&pair->columns[i].metric, &pair->columns[earlier].metric);
        if (alike && !unify(pair, i, pair, earlier, error))
            return false;
    }
    return true;
}

ff_profile *ff_profile_pair(const ff_profile *before, const ff_profile *after, bool any_dimension,
                            GError **error)
{
    shared_columns shared = find_shared(after, before);
    if (shared.count == 0 && !any_dimension) {
        nothing_in_common(before, after, "--normalize compares their shares", error);
        return NULL;
    }
    g_autoptr(ff_profile) pair = ff_profile_new();
    if (shared.count == 0) {
        shared = (shared_columns){{after->default_column}, {before->default_column}, 1};
    } else {
        warn_of_lost_default(before, after, pair->notices);
        warn_of_lost_default(after, before, pair->notices);
    }
    ff_run_copy(&pair->run, &after->run);
    ff_run_copy(&pair->baseline, &before->run);
    if (g_strcmp0(after->run.input, before->run.input) == 0) {
        name_apart(&pair->run, &before->run);
        name_apart(&pair->baseline, &after->run);
    }
    pair->reversed = after->reversed;
    if (!fill_pair(pair, before, after, &shared, error))
        return NULL;
    return g_steal_pointer(&pair);
}
