#include "profile/summary.h"

#include <inttypes.h>

const char *ff_metric_noun(const ff_metric *metric)
{
    if (strcmp(metric->name, "alloc") == 0)
        return "allocation";
    bool has_noun = metric->dimension == FF_DIMENSION_COUNT && strcmp(metric->unit, "count") != 0;
    return has_noun ? metric->unit : metric->name;
}

char *ff_profile_summary(const ff_profile *profile, int column)
{
    const ff_metric *metric = &profile->columns[column].metric;
    int64_t total = profile->columns[column].total;
    int64_t capabilities = profile->run.capabilities;
    ff_figure amount = ff_show_amount(metric, total);
    if (metric->dimension == FF_DIMENSION_COUNT)
        return g_strdup(amount.text);
    if (metric->dimension != FF_DIMENSION_TIME || capabilities <= 1)
        return g_strdup_printf("%s, %s", ff_metric_noun(metric), amount.text);
    double each = (double)total * (double)metric->unit_ns / (double)capabilities;
    return g_strdup_printf("%s, %s over %" PRId64 " capabilities, %s each", ff_metric_noun(metric),
                           amount.text, capabilities, ff_show_duration(each).text);
}
