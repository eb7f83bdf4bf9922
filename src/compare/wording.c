#include "compare/wording.h"

#include "profile/short_name.h"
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

char *ff_effect_words(const ff_repeats *repeats, const ff_effect *effect, const ff_metric *metric)
{
    GString *words = g_string_new(effect->change > 0 ? "grew by " : "fell by ");
    g_string_append(words, ff_show_cost(metric, fabs(effect->change)).text);
    if (!repeats->exact)
        g_string_append_printf(words, " ± %s", ff_show_cost(metric, effect->margin).text);
    g_string_append(words, " (");
    g_string_append(words, effect->before > 0 ? ff_show_growth(effect->change / effect->before).text
                                              : "from nothing");
    if (repeats->before > 0)
        g_string_append_printf(words, ", or %s of the total",
                               ff_show_share(fabs(effect->change) / repeats->before).text);
    if (!repeats->exact && effect->p < LEAST_P_SHOWN)
        g_string_append(words, "; p < 0.001");
    else if (!repeats->exact)
        g_string_append_printf(words, "; p = %s", ff_show_p(effect->p).text);
    return g_string_free(g_string_append_c(words, ')'), FALSE);
}

static size_t count_significant(const ff_repeats *repeats)
{
    size_t count = 0;
    while (count < repeats->count && repeats->effects[count].significant)
        count++;
    return count;
}

const ff_effect *ff_leading_effect(const ff_repeats *repeats)
{
    for (size_t i = 0; i < count_significant(repeats); i++)
        if (repeats->effects[i].change * repeats->net_change >= 0)
            return &repeats->effects[i];
    return NULL;
}

static const char *no_function_words(const ff_repeats *repeats)
{
    if (repeats->exact)
        return "no function over 0.5% changed";
    if (!repeats->total_is_significant)
        return "no function changed by more than noise";
    if (repeats->after > repeats->before)
        return "all functions slowed alike, through the code or the machine";
    return "all functions sped up alike, through the code or the machine";
}

char *ff_repeats_verdict(const ff_repeats *repeats, const ff_metric *metric)
{
    const ff_effect *effect = ff_leading_effect(repeats);
    if (!effect)
        return g_strdup(no_function_words(repeats));
    g_autofree char *name = ff_title_name(effect->name);
    g_autofree char *words = ff_effect_words(repeats, effect, metric);
    size_t others = count_significant(repeats) - 1;
    if (others == 0 || repeats->before == 0)
        return g_strconcat(name, " ", words, NULL);
    return g_strdup_printf("%s %s, and with %zu more that changed the net is %s of the total", name,
                           words, others,
                           ff_show_growth(repeats->net_change / repeats->before).text);
}

char *ff_repeats_sentence(const ff_repeats *repeats, const ff_metric *metric)
{
    g_autofree char *verdict = ff_repeats_verdict(repeats, metric);
    if (!ff_leading_effect(repeats))
        verdict[0] = g_ascii_toupper(verdict[0]);
    return g_strconcat(verdict, ".", NULL);
}

char *ff_repeats_basis(const ff_repeats *repeats)
{
    GString *words = g_string_new(NULL);
    g_string_printf(words, "Means of %zu run%s before and %zu after.", repeats->runs_before,
                    repeats->runs_before == 1 ? "" : "s", repeats->runs_after);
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

char *ff_repeats_reach(const ff_repeats *repeats)
{
    if (repeats->exact || repeats->total_is_significant || count_significant(repeats) > 0)
        return NULL;
    GString *words = g_string_new(NULL);
    g_string_printf(words,
                    "These runs would have shown growth of %s of the total in any one function, or "
                    "of %s in all alike. ",
                    ff_show_share(repeats->detectable).text,
                    ff_show_share(repeats->detectable_in_total).text);
    ff_figure target = ff_show_share(repeats->target);
    if (repeats->detectable <= repeats->target)
        g_string_append_printf(words, "They are enough to show %s in one.", target.text);
    else if (repeats->runs_needed)
        g_string_append_printf(words, "To show %s in one takes about %zu runs a side.", target.text,
                               repeats->runs_needed);
    else
        g_string_append_printf(words, "To show %s in one takes over %s runs a side.", target.text,
                               ff_show_count(FF_MOST_RUNS_ADVISED).text);
    return g_string_free(words, FALSE);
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
    return g_strdup_printf("%s over %s inputs, %s to %s", ff_metric_noun(&metric),
                           ff_show_count(count).text,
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
