#include "compare/wording.h"

#include "profile/summary.h"

#include <math.h>

#define LEAST_P_SHOWN 0.001

ff_figure ff_show_p(double p)
{
    if (p < LEAST_P_SHOWN)
        return (ff_figure){"<0.001"};
    return ff_show_fixed(p, p < 0.1 ? 3 : 2);
}

ff_figure ff_show_cost(const ff_metric *metric, double cost)
{
    return ff_show_weight(metric, ff_weight_of_cost(metric, cost));
}

/* `margin` and `change` are stored weights. */
static char *growth_words(const ff_metric *metric, int64_t change, int64_t margin, double share)
{
    GString *words = g_string_new(change > 0 ? "grew by " : "fell by ");
    g_string_append(words, ff_show_weight(metric, ABS(change)).text);
    if (margin > 0)
        g_string_append_printf(words, " ± %s", ff_show_weight(metric, margin).text);
    if (isfinite(share))
        g_string_append_printf(words, " (%s of the total)", ff_show_share(fabs(share)).text);
    return g_string_free(words, FALSE);
}

char *ff_effect_words(const ff_repeats *repeats, const ff_effect *effect, const ff_metric *metric)
{
    int64_t margin = repeats->exact ? 0 : ff_weight_of_cost(metric, effect->margin);
    return growth_words(metric, ff_weight_of_cost(metric, effect->change), margin,
                        effect->change / repeats->before);
}

char *ff_change_words(const ff_comparison *c, ff_change change)
{
    if (c->normalize)
        return g_strdup_printf("%s by %s pp", change.amount > 0 ? "grew" : "fell",
                               ff_show_fixed(100 * fabs(change.amount), 1).text);
    return growth_words(&ff_after(c)->metric, llround(fmax(fmin(change.amount, 9e18), -9e18)), 0,
                        change.amount / (double)ff_before(c)->total);
}

static size_t count_significant(const ff_repeats *repeats)
{
    size_t count = 0;
    while (count < repeats->count && repeats->effects[count].significant)
        count++;
    return count;
}

static const char *no_function_words(const ff_repeats *repeats)
{
    if (repeats->exact)
        return "no function over 0.5% changed";
    if (!repeats->total_is_significant)
        return "no function changed by more than noise";
    if (repeats->paired)
        return repeats->after > repeats->before ? "all functions slowed alike"
                                                : "all functions sped up alike";
    if (repeats->after > repeats->before)
        return "all functions slowed alike, through the code or the machine";
    return "all functions sped up alike, through the code or the machine";
}

static char *sentence_of(const char *clause)
{
    return g_strdup_printf("%c%s.", g_ascii_toupper(clause[0]), clause + 1);
}

char *ff_repeats_calm(const ff_repeats *repeats)
{
    return sentence_of(no_function_words(repeats));
}

char *ff_cause_words(const ff_comparison *c)
{
    const ff_repeats *repeats = c->repeats;
    if (c->findings.count == 0)
        return repeats ? g_strdup(no_function_words(repeats)) : NULL;
    const char *first = c->findings.items[0].text->str;
    size_t others = repeats ? count_significant(repeats) - 1 : 0;
    if (others == 0 || repeats->before == 0)
        return g_strdup(first);
    return g_strdup_printf("%s, and with %zu more that changed the net is %s of the total%s", first,
                           others, ff_show_growth(repeats->net_change / repeats->before).text,
                           repeats->net_is_significant ? "" : ", within noise");
}

static void append_remedy(GString *words, const ff_comparison *c, double target)
{
    const ff_repeats *repeats = c->repeats;
    g_string_append_printf(words, ", and to see %s takes ", ff_show_share(target).text);
    if (repeats && repeats->runs_needed)
        g_string_append_printf(words, "about %zu runs a side", repeats->runs_needed);
    else if (repeats)
        g_string_append_printf(words, "over %s runs a side",
                               ff_show_count(FF_MOST_RUNS_ADVISED).text);
    else
        g_string_append(words, "more runs");
    g_string_append(words, ", longer runs, or an exact metric");
}

char *ff_reach_words(const ff_comparison *c, double limit)
{
    double smallest = ff_smallest_growth_seen(c);
    if (smallest == 0)
        return NULL;
    GString *words = g_string_new(NULL);
    g_string_printf(words, "the smallest growth that these runs can show is %s of the total",
                    ff_show_share(smallest).text);
    if (c->repeats && c->repeats->detectable_in_total > smallest)
        g_string_append_printf(words, " in one function (%s in all alike)",
                               ff_show_share(c->repeats->detectable_in_total).text);
    double target = c->repeats ? c->repeats->target : limit / 100;
    if (smallest > target && target > 0)
        append_remedy(words, c, target);
    return g_string_free(words, FALSE);
}

char *ff_repeats_basis(const ff_repeats *repeats)
{
    GString *words = g_string_new(NULL);
    g_string_printf(words, "Means of %zu run%s before and %zu after.", repeats->runs_before,
                    repeats->runs_before == 1 ? "" : "s", repeats->runs_after);
    if (repeats->paired && !repeats->exact)
        g_string_append(words, " Their totals are tested as pairs.");
    double slower = repeats->slowdown - 1;
    if (repeats->exact)
        g_string_append(words, " The runs of each side agree, so no test is needed.");
    else if (fabs(slower) >= 0.0005)
        g_string_append_printf(words,
                               " The unchanged functions cost %s %s after, which is put down to "
                               "the machine and taken out of each change.",
                               ff_show_share(fabs(slower)).text, slower > 0 ? "more" : "less");
    return g_string_free(words, FALSE);
}

char *ff_repeats_reach(const ff_comparison *c)
{
    if (c->repeats->total_is_significant || count_significant(c->repeats) > 0)
        return NULL;
    g_autofree char *clause = ff_reach_words(c, 0);
    return clause ? sentence_of(clause) : NULL;
}

const ff_frame *ff_shift_frame(const ff_trend *trend, const ff_shift *shift)
{
    static const ff_frame small = {
        .module = "", .name = FF_SMALL_FUNCTIONS, .source = "", .full = FF_SMALL_FUNCTIONS};
    if (shift->function == FF_NONE)
        return &small;
    return &trend->matrix->functions.items[shift->function];
}

static const char *name_of(const ff_trend *trend, char *const *names, size_t point)
{
    return names ? names[point] : ff_trend_at(trend, point)->name;
}

char *ff_shift_words(const ff_trend *trend, const ff_shift *shift, char *const *names)
{
    ff_metric metric = ff_trend_metric(trend);
    const char *way = shift->after > shift->before ? "up" : "down";
    GString *words = g_string_new(NULL);
    if (shift->creeps)
        g_string_printf(words, "crept %s between %s and %s", way,
                        name_of(trend, names, shift->at - 1), name_of(trend, names, shift->until));
    else
        g_string_printf(words, "stepped %s at %s", way, name_of(trend, names, shift->at));
    g_string_append_printf(words, ", from %s to %s", ff_show_cost(&metric, shift->before).text,
                           ff_show_cost(&metric, shift->after).text);
    if (ff_weight_of_cost(&metric, shift->before) > 0)
        g_string_append_printf(words, " (%s)",
                               ff_show_growth(shift->after / shift->before - 1).text);
    return g_string_free(words, FALSE);
}

char *ff_trend_summary(const ff_trend *trend)
{
    ff_metric metric = ff_trend_metric(trend);
    guint count = trend->points->len;
    return g_strdup_printf("%s%s over %s inputs, %s to %s", ff_metric_noun(&metric),
                           ff_per_iteration_words(&metric), ff_show_count(count).text,
                           ff_show_cost(&metric, ff_trend_total(trend, 0)).text,
                           ff_show_cost(&metric, ff_trend_total(trend, count - 1)).text);
}

char *ff_trend_calm(const ff_trend *trend)
{
    const size_t few_runs = 8;
    if (trend->shifts->len)
        return NULL;
    if (trend->exact)
        return g_strdup("No function stepped or crept by over 0.5% of the total.");
    return g_strconcat("No function stepped or crept by more than noise.",
                       trend->matrix->run_count < few_runs
                           ? " So few runs show little; give more, or folders of repeats."
                           : "",
                       NULL);
}

char *ff_trend_total_words(const ff_trend *trend)
{
    if (trend->total.at == 0)
        return NULL;
    g_autofree char *words = ff_shift_words(trend, &trend->total, NULL);
    return g_strdup_printf("The total %s, in all functions alike: through the code or the machine.",
                           words);
}
