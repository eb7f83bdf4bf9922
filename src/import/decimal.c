#include "import/decimal.h"

bool ff_decimal_make_room(ff_profile *profile, int column, ff_decimal number, GError **error)
{
    if (number.decimals <= profile->columns[column].metric.decimals)
        return true;
    int step = ff_profile_metric_count(profile);
    for (int i = column % step; i < profile->column_count; i += step) {
        ff_metric *metric = &profile->columns[i].metric;
        int64_t factor = ff_power_of_ten(number.decimals - metric->decimals);
        if (!ff_profile_scale(profile, i, factor, error))
            return false;
        metric->decimals = number.decimals;
    }
    return true;
}

bool ff_decimal_weight(const ff_metric *metric, ff_decimal number, int64_t *weight, GError **error)
{
    if (!ff_decimal_scale(number, metric->decimals, weight))
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a weight is more than 64 bits hold" FF_ADVICE "scale the weights down");
    return true;
}
