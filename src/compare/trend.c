#include "compare/trend.h"

#include "base/text.h"

static void point_clear(void *point)
{
    g_free(((ff_trend_point *)point)->path);
    g_free(((ff_trend_point *)point)->name);
}

ff_trend *ff_trend_new(void)
{
    ff_trend *trend = g_new0(ff_trend, 1);
    trend->matrix = ff_cost_matrix_new();
    trend->points = g_array_new(FALSE, FALSE, sizeof(ff_trend_point));
    trend->shifts = g_array_new(FALSE, FALSE, sizeof(ff_shift));
    g_array_set_clear_func(trend->points, point_clear);
    return trend;
}

void ff_trend_free(ff_trend *trend)
{
    if (!trend)
        return;
    ff_cost_matrix_free(trend->matrix);
    g_array_unref(trend->points);
    g_array_unref(trend->shifts);
    g_free(trend);
}

void ff_trend_add_point(ff_trend *trend, const char *path, const char *name)
{
    guint count = trend->points->len;
    ff_trend_point point = {.path = ff_text_clean(ff_bytes_of(path)),
                            .name = ff_text_clean(ff_bytes_of(name)),
                            .first = count ? ff_trend_at(trend, count - 1)->end : 0,
                            .end = trend->matrix->run_count};
    g_array_append_val(trend->points, point);
}

double ff_trend_total(const ff_trend *trend, size_t point)
{
    const ff_trend_point *p = ff_trend_at(trend, point);
    return ff_cost_matrix_mean_total(trend->matrix, p->first, p->end);
}

ff_metric ff_trend_metric(const ff_trend *trend)
{
    ff_metric metric = trend->matrix->metric;
    if (metric.dimension == FF_DIMENSION_TIME && !ff_is_per_iteration(&metric)) {
        g_strlcpy(metric.unit, "nanoseconds", sizeof metric.unit);
        metric.unit_ns = 1;
        metric.decimals = 0;
    }
    metric.sample_weight = 0;
    return metric;
}
