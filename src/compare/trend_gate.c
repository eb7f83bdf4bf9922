#include "compare/trend_gate.h"

#include "compare/findings.h"
#include "compare/wording.h"
#include "profile/short_name.h"

/* While a function creeps, only this many points are still near the present level. */
#define LEVEL_IN_CREEP 6

size_t ff_trend_level(const ff_trend *trend)
{
    size_t last = trend->points->len - 1;
    if (trend->exact)
        return last - 1;
    size_t level = trend->total.at < last ? trend->total.at : 0;
    for (guint i = 0; i < trend->shifts->len; i++) {
        const ff_shift *shift = ff_trend_shift(trend, i);
        if (shift->creeps && last > LEVEL_IN_CREEP)
            level = MAX(level, MIN(shift->until, last - LEVEL_IN_CREEP));
        else if (!shift->creeps && shift->at < last)
            level = MAX(level, shift->at);
    }
    return level;
}

static bool add_total(ff_profile *pair, int column, const ff_trend *trend, size_t first, size_t end,
                      GError **error)
{
    ff_metric *metric = &pair->columns[column].metric;
    metric->sample_weight = trend->matrix->runs[first].sample / ff_cost_of_weight(metric);
    int64_t total = ff_weight_of_cost(metric, ff_cost_matrix_mean_total(trend->matrix, first, end));
    uint32_t node = ff_profile_off_root(pair, FF_ROOT, "all", error);
    return ff_profile_add(pair, node, column, total, error);
}

/* The gate needs no stacks, only the two totals. */
static ff_profile *pair_of_totals(const ff_trend *trend, const ff_contrast *c, GError **error)
{
    g_autoptr(ff_profile) pair = ff_profile_new();
    if (ff_profile_add_metric(pair, ff_trend_metric(trend), error) < 0)
        return NULL;
    if (!ff_profile_add_baseline_columns(pair, error))
        return NULL;
    if (!add_total(pair, 0, trend, c->split, c->end, error))
        return NULL;
    if (!add_total(pair, pair->pair_offset, trend, c->first, c->split, error))
        return NULL;
    return g_steal_pointer(&pair);
}

/* Each commit of a creep is within the limit, so the creeps that reach the last one are summed. */
static ff_hidden_growth creep_of(const ff_trend *trend)
{
    const ff_shift *largest = NULL;
    double growth = 0;
    for (guint i = 0; i < trend->shifts->len; i++) {
        const ff_shift *shift = ff_trend_shift(trend, i);
        if (!shift->creeps || shift->until + 1 < trend->points->len)
            continue;
        growth += shift->after - shift->before;
        if (!largest && shift->after > shift->before)
            largest = shift;
    }
    if (!largest)
        return (ff_hidden_growth){0};
    double share = growth / ff_trend_total(trend, largest->at - 1);
    g_autofree char *name = ff_title_name(ff_shift_frame(trend, largest)->full);
    g_autofree char *words = ff_shift_words(trend, largest, NULL);
    return (ff_hidden_growth){share,
                              g_strdup_printf("but %s %s, and creep has added %s to the total",
                                              name, words, ff_show_share(share).text)};
}

bool ff_trend_judge(const ff_trend *trend, ff_gate *gate, GError **error)
{
    const ff_trend_point *last = ff_trend_at(trend, trend->points->len - 1);
    ff_contrast contrast = {.first = ff_trend_at(trend, ff_trend_level(trend))->first,
                            .split = last->first,
                            .end = last->end};
    g_auto(ff_comparison) comparison = {.pair = pair_of_totals(trend, &contrast, error)};
    if (!comparison.pair)
        return false;
    if (ff_after(&comparison)->total == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: the views leave nothing to compare with the runs before it" FF_ADVICE
                       "widen them",
                       last->name);
    if (trend->exact || contrast.end - contrast.first > 2) {
        if (!ff_compare_repeats(&comparison, trend->matrix, &contrast, (ff_latest){0}, gate->limit,
                                error))
            return false;
    } else {
        ff_gate_warn_of_one_run(gate, &ff_after(&comparison)->metric, gate->notices);
    }
    ff_hidden_growth creep = creep_of(trend);
    ff_gate_judge(gate, comparison, &creep);
    g_free(creep.words);
    comparison = (ff_comparison){0};
    return true;
}
