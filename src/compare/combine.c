#include "compare/combine.h"

#include "base/names.h"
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

int ff_counterpart(const ff_profile *profile, int column, const ff_profile *other)
{
    const ff_metric *metric = &profile->columns[column].metric;
    int found = ff_profile_find_metric(other, metric->name);
    for (int i = 0; found < 0 && i < other->column_count; i++)
        if (ff_profile_find_metric(profile, other->columns[i].metric.name) == column)
            found = i;
    if (found < 0 && column == profile->default_column &&
        ff_profile_find_metric(profile, other->columns[other->default_column].metric.name) < 0)
        found = other->default_column;
    if (found < 0)
        return -1;
    const ff_metric *theirs = &other->columns[found].metric;
    return ff_metric_comparable(metric, theirs) && is_recorded(metric) && is_recorded(theirs)
               ? found
               : -1;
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

static ff_metric common_metric(const ff_metric *a, const ff_metric *b, ff_notices *notices)
{
    ff_metric common = *a;
    common.decimals = MAX(a->decimals, b->decimals);
    common.estimated = a->estimated || b->estimated;
    common.unit_ns = greatest_common_divisor(a->unit_ns, b->unit_ns);
    if (a->unit_ns == b->unit_ns)
        return common;
    const char *unit = common.unit_ns == a->unit_ns   ? a->unit
                       : common.unit_ns == b->unit_ns ? b->unit
                                                      : "ticks";
    g_strlcpy(common.unit, unit, sizeof common.unit);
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

static bool nothing_in_common(const ff_profile *a, const ff_profile *b, const char *advice,
                              GError **error)
{
    return FF_FAIL(error, FF_ERROR_INPUT, "%s measures %s but %s measures %s" FF_ADVICE "%s",
                   a->run.input, a->columns[a->default_column].metric.name, b->run.input,
                   b->columns[b->default_column].metric.name, advice);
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

bool ff_profile_absorb(ff_profile *sum, const ff_profile *addend, GError **error)
{
    int theirs[FF_MAX_METRICS] = {0};
    int kept = 0;
    for (int column = 0; column < sum->column_count; column++)
        kept += (theirs[column] = ff_counterpart(sum, column, addend)) >= 0;
    if (kept == 0)
        return nothing_in_common(sum, addend, "only like can be added to like", error);

    /* The addend is converted in a copy, so that its owner's stays as it is. */
    g_auto(ff_copier) scaled = {0};
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&scaled, addend, NULL, error) || !ff_copier_copy_all(&scaled, error) ||
        !ff_copier_init(&copier, scaled.to, sum, error))
        return false;
    for (int old = 0, column = 0; column < sum->column_count; old++) {
        if (theirs[old] < 0) {
            ff_profile_remove_metric(sum, column);
            continue;
        }
        ff_metric common = common_metric(&sum->columns[column].metric,
                                         &addend->columns[theirs[old]].metric, sum->notices);
        if (!convert(sum, column, &common, error) ||
            !convert(scaled.to, theirs[old], &common, error))
            return false;
        copier.columns[column++] = theirs[old];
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

/* GHC names a local CAF "CAF:e1_rbMf": an underscore, a letter for the compiler's pass, and a
 * number in base 62 that changes with every edit. A word such as "CAF:my_state" is left alone. */
static ff_bytes without_unique(const ff_frame *frame)
{
    ff_bytes name = {frame->name, frame->name_length};
    const char *underscore = strrchr(frame->name, '_');
    if (!ff_bytes_starts(name, "CAF:") || !underscore || !g_ascii_isalpha(underscore[1]))
        return name;
    size_t length = 0;
    bool wordlike = true;
    bool has_digit = false;
    for (const char *at = underscore + 2; g_ascii_isalnum(*at); at++, length++) {
        wordlike &= g_ascii_islower(*at);
        has_digit |= ff_is_digit(*at);
    }
    bool usual_pass = underscore[1] == 'r' || underscore[1] == 's';
    bool unique = underscore[2 + length] == '\0' && length >= 2 && length <= 7 &&
                  (usual_pass ? !wordlike || length <= 3 : has_digit && length >= 3);
    return unique ? ff_bytes_between(name.data, underscore) : name;
}

/* `known` maps module and name to a frame of the pair; the first side to name one spells it. */
static bool match_frames(ff_copier *copier, ff_names *known, GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t i = 0; i < copier->from->frames.count; i++) {
        const ff_frame *frame = &copier->from->frames.items[i];
        ff_frame_spec spec = ff_frame_to_spec(frame);
        spec.name = without_unique(frame);
        g_string_append_c(g_string_assign(key, frame->module), '\0');
        g_string_append_len(key, spec.name.data, (gssize)spec.name.length);
        uint32_t id = ff_names_add(known, (ff_bytes){key->str, key->len}, error);
        if (id == FF_NONE)
            return false;
        if (known->items[id].value == FF_NONE)
            known->items[id].value = ff_frames_add(&copier->to->frames, &spec, error);
        if ((copier->frames[i] = known->items[id].value) == FF_NONE)
            return false;
    }
    return true;
}

/* Fills the pair's columns from `first` on with the `columns` of `side`. */
static bool copy_side(ff_profile *pair, const ff_profile *side, int first, const int *columns,
                      ff_names *known, GError **error)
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
    return match_frames(&copier, known, error) && ff_copier_copy_all(&copier, error);
}

static bool unify_units(ff_profile *pair, GError **error)
{
    for (int after = 0; after < pair->pair_offset; after++) {
        int before = after + pair->pair_offset;
        if (!ff_metric_comparable(&pair->columns[after].metric, &pair->columns[before].metric))
            continue;
        ff_metric common = common_metric(&pair->columns[after].metric,
                                         &pair->columns[before].metric, pair->notices);
        if (!convert(pair, after, &common, error) || !convert(pair, before, &common, error))
            return false;
    }
    return true;
}

ff_profile *ff_profile_pair(const ff_profile *before, const ff_profile *after, bool any_dimension,
                            GError **error)
{
    g_autoptr(ff_profile) pair = ff_profile_new();
    int columns_after[FF_MAX_METRICS] = {after->default_column};
    int columns_before[FF_MAX_METRICS] = {before->default_column};
    int count = 0;
    for (int column = 0; column < after->column_count; column++) {
        int theirs = ff_counterpart(after, column, before);
        if (theirs < 0)
            continue;
        pair->default_column = column == after->default_column ? count : pair->default_column;
        columns_after[count] = column;
        columns_before[count++] = theirs;
    }
    if (count == 0 && !any_dimension) {
        nothing_in_common(before, after, "--normalize compares their shares", error);
        return NULL;
    }
    for (int i = 0; i < MAX(count, 1); i++)
        if (ff_profile_add_metric(pair, after->columns[columns_after[i]].metric, error) < 0)
            return NULL;
    ff_run_copy(&pair->run, &after->run);
    ff_run_copy(&pair->baseline, &before->run);
    pair->reversed = after->reversed;
    g_auto(ff_names) known = {0};
    bool done = ff_profile_add_baseline_columns(pair, error) &&
                copy_side(pair, after, 0, columns_after, &known, error) &&
                copy_side(pair, before, pair->pair_offset, columns_before, &known, error) &&
                unify_units(pair, error);
    return done ? g_steal_pointer(&pair) : NULL;
}
