#include "compare/change.h"

#include "profile/summary.h"

#include <math.h>

/* Of sampling: a change within so many standard deviations is noise. */
#define DEVIATIONS 3

void ff_comparison_clear(ff_comparison *c)
{
    ff_profile_unref((ff_profile *)c->pair);
    ff_repeats_free((ff_repeats *)c->repeats);
    ff_findings_clear(&c->findings);
    *c = (ff_comparison){0};
}

/* A count of n samples varies by the root of n. */
static double variance_of(const ff_comparison *c, const ff_column *side, int64_t weight)
{
    double scale = c->normalize ? ff_share(1, side->total) : 1;
    return (double)weight * side->metric.sample_weight * scale * scale;
}

ff_change ff_change_of(const ff_comparison *c, int64_t before, int64_t after)
{
    double amount = (double)(after - before);
    if (c->normalize)
        amount = ff_share(after, ff_after(c)->total) - ff_share(before, ff_before(c)->total);
    double variance = variance_of(c, ff_before(c), before) + variance_of(c, ff_after(c), after);
    return (ff_change){amount, amount != 0 && fabs(amount) < DEVIATIONS * sqrt(variance)};
}

ff_change ff_total_change(const ff_comparison *c)
{
    ff_change change = ff_change_of(c, ff_before(c)->total, ff_after(c)->total);
    if (c->repeats)
        change.noise = change.amount != 0 && !c->repeats->total_is_significant;
    else if (ff_is_per_iteration(&ff_after(c)->metric))
        change.noise = false;
    return change;
}

double ff_smallest_growth_seen(const ff_comparison *c)
{
    if (c->repeats)
        return c->repeats->detectable;
    double before = (double)ff_before(c)->total;
    double sample = ff_after(c)->metric.sample_weight;
    if (before == 0 || ff_is_per_iteration(&ff_after(c)->metric))
        return 0;
    /* Solves g = DEVIATIONS * sqrt(variance before + (before + g) * sample). */
    double half = DEVIATIONS * DEVIATIONS * sample / 2;
    double variance = before * (ff_before(c)->metric.sample_weight + sample);
    return (half + sqrt(half * half + DEVIATIONS * DEVIATIONS * variance)) / before;
}

int64_t ff_at_baseline_speed(const ff_comparison *c, int64_t after)
{
    if (!c->repeats || c->repeats->slowdown == 1)
        return after;
    return llround(fmin((double)after / c->repeats->slowdown, 9e18));
}

ff_change ff_function_change(const ff_comparison *c, uint32_t frame, int64_t before, int64_t after)
{
    if (!c->repeats)
        return ff_change_of(c, before, after);
    const ff_effect *effect = ff_effect_of(c->repeats, frame);
    if (effect) {
        double amount = (double)ff_weight_of_cost(&ff_after(c)->metric, effect->change);
        return (ff_change){amount, amount != 0 && !effect->significant};
    }
    double amount = (double)(ff_at_baseline_speed(c, after) - before);
    return (ff_change){amount, amount != 0 && !c->repeats->exact};
}

ff_figure ff_change_show(const ff_comparison *c, int64_t before, int64_t after)
{
    if (c->normalize)
        return ff_show_points(ff_change_of(c, before, after).amount);
    return ff_show_change(&ff_after(c)->metric, after - before);
}

static ff_figure from_to(ff_figure before, ff_figure after)
{
    ff_figure figure;
    g_snprintf(figure.text, sizeof figure.text, "%s to %s", before.text, after.text);
    return figure;
}

ff_figure ff_change_show_sides(const ff_comparison *c, int64_t before, int64_t after)
{
    if (c->normalize)
        return from_to(ff_show_share(ff_share(before, ff_before(c)->total)),
                       ff_show_share(ff_share(after, ff_after(c)->total)));
    return from_to(ff_show_weight(&ff_before(c)->metric, before),
                   ff_show_weight(&ff_after(c)->metric, after));
}

static ff_figure growth_of(int64_t before, int64_t after)
{
    if (before == after)
        return (ff_figure){"no change"};
    if (before == 0)
        return (ff_figure){"all new"};
    return ff_show_growth(ff_share(after - before, before));
}

char *ff_change_summary(const ff_comparison *c)
{
    const ff_column *before = ff_before(c);
    const ff_column *after = ff_after(c);
    if (c->normalize)
        return g_strdup_printf("shares of %s, then of %s",
                               ff_show_amount(&before->metric, before->total).text,
                               ff_show_amount(&after->metric, after->total).text);
    const char *doubt = "";
    if (ff_total_change(c).noise)
        doubt = c->repeats && c->repeats->net_is_significant ? ", which alone proves nothing"
                                                             : ", within noise";
    return g_strdup_printf("%s%s%s, %s (%s%s)", c->repeats && !c->repeats->exact ? "mean " : "",
                           ff_metric_noun(&after->metric), ff_per_iteration_words(&after->metric),
                           ff_change_show_sides(c, before->total, after->total).text,
                           growth_of(before->total, after->total).text, doubt);
}

static double share_of_before(const ff_comparison *c, double amount)
{
    int64_t before = ff_before(c)->total;
    if (before > 0 || amount == 0)
        return amount / (double)MAX(before, 1);
    return INFINITY;
}

ff_net_change ff_net_change_of(const ff_comparison *c)
{
    ff_change total = ff_total_change(c);
    ff_net_change finding = {share_of_before(c, total.amount), total.amount != 0 && !total.noise};
    const ff_repeats *repeats = c->repeats;
    if (!repeats || repeats->exact || !repeats->net_is_significant)
        return finding;
    double net = share_of_before(c, repeats->net_change / ff_cost_of_weight(&ff_after(c)->metric));
    bool total_says_more = finding.changed && finding.growth > fmax(net, 0);
    return total_says_more ? finding : (ff_net_change){net, true};
}

ff_presence ff_presence_of(bool before, bool after)
{
    if (before == after)
        return FF_ON_BOTH_SIDES;
    return after ? FF_ONLY_AFTER : FF_ONLY_BEFORE;
}

const char *ff_mark_of(ff_presence presence, ff_change self)
{
    if (presence != FF_ON_BOTH_SIDES)
        return presence == FF_ONLY_AFTER ? "new" : "gone";
    return self.noise ? "noise" : NULL;
}
