#include "kind/trend/bands.h"

#include "base/memory.h"
#include "compare/candidates.h"
#include "compare/statistics.h"
#include "layout/flame/highlight.h"

#include <math.h>

#define MAX_SHIFTED_NAMED 6
#define LEAST_COLUMN_WIDTH 2 /* px */

/* Runs are rescaled only by functions that hold this share of each, and shown so only if that
 * leaves no more than this part of the chart's unevenness. */
#define LEAST_STEADY_SHARE 0.2
#define PLAINLY_STEADIER 0.35

/* A function's place in `named`, or `named_count` if it is among the others. */
static size_t place_of(const ff_trend_bands *bands, uint32_t function)
{
    size_t place = 0;
    while (place < bands->named_count && bands->named[place] != function)
        place++;
    return place;
}

/* `claims` is by function. */
static uint32_t strongest_unnamed(const ff_trend_bands *bands, const double *claims, double least)
{
    uint32_t best = FF_NONE;
    for (uint32_t function = 0; function < bands->trend->matrix->functions.count; function++) {
        double to_beat = best == FF_NONE ? least : claims[best];
        if (claims[function] > to_beat && place_of(bands, function) == bands->named_count)
            best = function;
    }
    return best;
}

/* What shifted lies on the floor, where a change in a band's height is easiest to see. Then come
 * the heaviest. A function whose claim is 0 is not named. */
static void name_functions(ff_trend_bands *bands, const double *claims, double least)
{
    for (guint i = 0; i < bands->trend->shifts->len; i++) {
        uint32_t function = ff_trend_shift(bands->trend, i)->function;
        if (function == FF_NONE || bands->shifted[function])
            continue;
        bands->shifted[function] = true;
        if (claims[function] > 0 && bands->named_count < MAX_SHIFTED_NAMED)
            bands->named[bands->named_count++] = function;
    }
    while (bands->named_count < FF_TREND_MAX_NAMED) {
        uint32_t function = strongest_unnamed(bands, claims, least);
        if (function == FF_NONE)
            return;
        bands->named[bands->named_count++] = function;
    }
}

/* A stack of one frame for each function, numbered as in the matrix. */
static ff_profile *profile_of_means(const ff_trend *trend, const double *means, GError **error)
{
    const ff_frames *functions = &trend->matrix->functions;
    ff_metric metric = ff_trend_metric(trend);
    g_autoptr(ff_profile) profile = ff_profile_new();
    if (ff_profile_add_metric(profile, metric, error) < 0)
        return NULL;
    for (uint32_t function = 0; function < functions->count; function++) {
        ff_frame_spec spec = ff_frame_to_spec(&functions->items[function]);
        uint32_t frame = ff_frames_add(&profile->frames, &spec, error);
        uint32_t node = ff_profile_child(profile, FF_ROOT, frame, error);
        if (!ff_profile_add(profile, node, 0, ff_weight_of_cost(&metric, means[function]), error))
            return NULL;
    }
    return g_steal_pointer(&profile);
}

static bool name_highlighted(ff_trend_bands *bands, const double *means, const ff_style *style,
                             ff_heading *heading, GError **error)
{
    g_autoptr(ff_profile) profile = profile_of_means(bands->trend, means, error);
    g_auto(ff_highlight) highlight = {0};
    if (!profile || !ff_highlight_init(&highlight, profile, 0, style, heading, error))
        return false;
    g_autofree double *claims = FF_NEW(double, profile->frames.count, error);
    if (!claims)
        return false;
    for (uint32_t function = 0; function < profile->frames.count; function++)
        if (ff_highlight_matches(&highlight, &profile->frames.items[function]))
            claims[function] = means[function];
    name_functions(bands, claims, 0);
    return true;
}

static bool choose_bands(ff_trend_bands *bands, const ff_style *style, ff_heading *heading,
                         GError **error)
{
    const ff_cost_matrix *matrix = bands->trend->matrix;
    g_autofree double *means = ff_cost_matrix_means(matrix, 0, matrix->run_count, error);
    if (!means)
        return false;
    if (!style->highlight && !style->highlight_modules)
        name_functions(bands, means,
                       FF_LARGE_SHARE * ff_cost_matrix_mean_total(matrix, 0, matrix->run_count));
    else if (!name_highlighted(bands, means, style, heading, error))
        return false;
    bands->count = bands->named_count;
    if (strongest_unnamed(bands, means, 0) != FF_NONE)
        bands->count++;
    return true;
}

/* The cost in one run of the functions that never shifted. */
static double steady_cost(const ff_trend_bands *bands, const ff_run_costs *run)
{
    double cost = 0;
    for (size_t i = 0; i < run->count; i++)
        if (!bands->shifted[run->entries[i].function])
            cost += run->entries[i].cost;
    return cost;
}

/* Its mean; or 0 if it is no measure of the machine. */
static double usual_steady_cost(const ff_trend_bands *bands)
{
    const ff_trend *trend = bands->trend;
    if (trend->exact || trend->matrix->is_of_live_bytes || bands->count < 2)
        return 0;
    for (guint i = 0; i < trend->shifts->len; i++)
        if (ff_trend_shift(trend, i)->function == FF_NONE)
            return 0;
    double sum = 0;
    for (size_t i = 0; i < trend->matrix->run_count; i++) {
        const ff_run_costs *run = &trend->matrix->runs[i];
        double cost = steady_cost(bands, run);
        if (cost <= LEAST_STEADY_SHARE * run->total)
            return 0;
        sum += cost;
    }
    return sum / (double)trend->matrix->run_count;
}

/* Each run is scaled so that its steady cost is `usual`, unless that is 0. */
static double *heights(const ff_trend_bands *bands, double usual)
{
    const ff_trend *trend = bands->trend;
    ff_metric metric = ff_trend_metric(trend);
    double *values = g_new0(double, bands->columns * bands->count);
    for (size_t column = 0; column < bands->columns; column++) {
        size_t last_point = MIN((column + 1) * bands->points_per_column, trend->points->len) - 1;
        size_t first = ff_trend_at(trend, column * bands->points_per_column)->first;
        size_t end = ff_trend_at(trend, last_point)->end;
        double *floor_band = values + (column + 1) * bands->count - 1;
        for (size_t r = first; r < end; r++) {
            const ff_run_costs *run = &trend->matrix->runs[r];
            double scale = usual > 0 ? usual / steady_cost(bands, run) : 1;
            scale /= (double)(end - first) * ff_cost_of_weight(&metric);
            for (size_t i = 0; i < run->count; i++)
                *(floor_band - place_of(bands, run->entries[i].function)) +=
                    run->entries[i].cost * scale;
        }
    }
    return values;
}

/* Of the chart's top edge. */
static double unevenness(const ff_trend_bands *bands, const double *values)
{
    double sum = 0;
    for (size_t column = 1; column < bands->columns; column++) {
        size_t first = column * bands->count;
        double height = ff_mean(values, first, first + bands->count);
        sum += fabs(height - ff_mean(values, first - bands->count, first));
    }
    return sum;
}

bool ff_trend_bands_init(ff_trend_bands *bands, const ff_trend *trend, const ff_style *style,
                         ff_heading *heading, GError **error)
{
    *bands = (ff_trend_bands){.trend = trend,
                              .shifted = FF_NEW(bool, trend->matrix->functions.count, error)};
    if (!bands->shifted || !choose_bands(bands, style, heading, error))
        return false;
    size_t points = trend->points->len;
    size_t most_columns = (size_t)MAX(style->width / LEAST_COLUMN_WIDTH, 1);
    bands->points_per_column = (points + most_columns - 1) / most_columns;
    bands->columns = (points + bands->points_per_column - 1) / bands->points_per_column;
    bands->measured = heights(bands, 0);
    g_autofree double *rescaled = heights(bands, usual_steady_cost(bands));
    if (unevenness(bands, rescaled) < PLAINLY_STEADIER * unevenness(bands, bands->measured))
        bands->rescaled = g_steal_pointer(&rescaled);
    return true;
}

void ff_trend_bands_clear(ff_trend_bands *bands)
{
    g_free(bands->shifted);
    g_free(bands->measured);
    g_free(bands->rescaled);
}
