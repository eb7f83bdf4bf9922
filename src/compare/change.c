#include "compare/change.h"

#include "profile/summary.h"

#include <math.h>

void ff_comparison_clear(ff_comparison *c)
{
    ff_profile_unref((ff_profile *)c->pair);
    *c = (ff_comparison){0};
}

ff_change ff_change_of(const ff_comparison *c, int64_t before, int64_t after)
{
    double scale_before = c->normalize ? ff_share(1, ff_before(c)->total) : 1;
    double scale_after = c->normalize ? ff_share(1, ff_after(c)->total) : 1;
    double amount =
        c->normalize ? ff_share(after, ff_after(c)->total) - ff_share(before, ff_before(c)->total)
                     : (double)(after - before);
    /* A count of n samples varies by the root of n. With equal ticks this is 3√(before + after). */
    double variance =
        (double)before * ff_before(c)->metric.sample_weight * scale_before * scale_before +
        (double)after * ff_after(c)->metric.sample_weight * scale_after * scale_after;
    return (ff_change){amount, amount != 0 && fabs(amount) < 3 * sqrt(variance)};
}

ff_figure ff_change_show(const ff_comparison *c, int64_t before, int64_t after)
{
    return c->normalize ? ff_show_points(ff_change_of(c, before, after).amount)
                        : ff_show_change(&ff_after(c)->metric, after - before);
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

char *ff_change_summary(const ff_comparison *c)
{
    const ff_column *before = ff_before(c);
    const ff_column *after = ff_after(c);
    if (c->normalize)
        return g_strdup_printf("shares of %s, then of %s",
                               ff_show_amount(&before->metric, before->total).text,
                               ff_show_amount(&after->metric, after->total).text);
    int64_t change = after->total - before->total;
    return g_strdup_printf("%s, %s (%s%s)", ff_metric_noun(&after->metric),
                           ff_change_show_sides(c, before->total, after->total).text,
                           change == 0     ? "no change"
                           : before->total ? ff_show_growth(ff_share(change, before->total)).text
                                           : "all new",
                           ff_change_of(c, before->total, after->total).noise ? ", within noise"
                                                                              : "");
}

ff_presence ff_presence_of(bool before, bool after)
{
    return before == after ? FF_ON_BOTH_SIDES : after ? FF_NEW : FF_GONE;
}
