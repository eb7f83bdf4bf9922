#include "profile/order.h"

#include "base/memory.h"

/* How many gaps between samples are looked at to find the usual one. */
#define GAPS_SAMPLED 4096

/* For a recording of a single instant. */
#define USUAL_INTERVAL_NS 1000000

void ff_order_clear(ff_order *order)
{
    g_free(order->slices);
    g_free(order->lanes);
}

static int compare_starts(const void *first, const void *second, void *unused)
{
    (void)unused;
    const ff_slice *a = first;
    const ff_slice *b = second;
    return a->start < b->start ? -1 : a->start > b->start;
}

/* Nearly every recording is in order already, and sorting would need as much memory again. */
static void sort_slices(ff_slice *slices, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (slices[i].start < slices[i - 1].start) {
            ff_sort(slices, count, sizeof *slices, compare_starts, NULL);
            return;
        }
    }
}

/* Makes a lane for each of the sequence's, with its place among the slices. */
static bool plan_lanes(ff_order *order, const ff_sequence *sequence, int column, GError **error)
{
    order->lanes = FF_NEW(ff_lane_slices, sequence->lanes->len, error);
    if (!order->lanes)
        return false;
    order->has_clock = true;
    for (size_t i = 0; i < sequence->count; i++) {
        const ff_sequence_step *step = &sequence->steps[i];
        if (step->column != column)
            continue;
        order->lanes[step->lane].count++;
        order->has_clock &= step->time != FF_NO_TIME;
    }
    for (guint lane = 0; lane < sequence->lanes->len; lane++) {
        size_t count = order->lanes[lane].count;
        order->lanes[lane] = (ff_lane_slices){order->count, .title = sequence->lanes->pdata[lane]};
        order->count += count;
    }
    return true;
}

/* An instant whose weight is a time, as perf's cpu-clock is, lasts that long. */
static int64_t duration_of(const ff_sequence_step *step, const ff_metric *metric)
{
    if (step->duration || metric->unit_ns == 0 || step->weight > INT64_MAX / 4 / metric->unit_ns)
        return step->duration;
    return step->weight * metric->unit_ns;
}

static void fill_lanes(ff_order *order, const ff_profile *profile, int column)
{
    const ff_sequence *sequence = profile->sequence;
    const ff_metric *metric = &profile->columns[column].metric;
    for (size_t i = 0; i < sequence->count; i++) {
        const ff_sequence_step *step = &sequence->steps[i];
        if (step->column != column)
            continue;
        ff_lane_slices *lane = &order->lanes[step->lane];
        int64_t start = order->has_clock ? MAX(step->time, 0) : lane->weight;
        int64_t length = order->has_clock ? duration_of(step, metric) : step->weight;
        order->slices[lane->first + lane->count++] =
            (ff_slice){start, start + length, step->node, (uint32_t)i};
        lane->weight += step->weight;
    }
    for (guint lane = 0; lane < sequence->lanes->len; lane++)
        if (order->lanes[lane].count)
            order->lanes[order->lane_count++] = order->lanes[lane];
}

static int compare_gaps(const void *first, const void *second, void *unused)
{
    (void)unused;
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    return a < b ? -1 : a > b;
}

/* The median time from one sample of a lane to the next. */
static int64_t usual_interval(const ff_order *order, const ff_sequence_step *steps)
{
    int64_t gaps[GAPS_SAMPLED];
    size_t count = 0;
    size_t stride = order->count / GAPS_SAMPLED + 1;
    for (size_t i = 1; i < order->count; i += stride) {
        const ff_slice *slice = &order->slices[i];
        if (steps[slice[-1].step].lane == steps[slice->step].lane && slice[-1].start < slice->start)
            gaps[count++] = slice->start - slice[-1].start;
    }
    if (count == 0)
        return USUAL_INTERVAL_NS;
    ff_sort(gaps, count, sizeof *gaps, compare_gaps, NULL);
    return gaps[count / 2];
}

/* Any other instant stands for one interval. A timer is never exact, so a sample also covers a
 * pause before the next that is no longer than itself; a measured slice covers only its own time.
 */
static void settle_ends(ff_slice *slices, size_t count, int64_t interval, bool sampled)
{
    for (size_t i = 0; i < count; i++) {
        ff_slice *slice = &slices[i];
        bool is_instant = slice->end == slice->start;
        if (is_instant)
            slice->end += interval;
        if (i + 1 == count)
            break;
        int64_t pause = slice[1].start - slice->end;
        if (pause < 0 || ((sampled || is_instant) && pause <= slice->end - slice->start))
            slice->end = slice[1].start;
    }
}

bool ff_order_init(ff_order *order, const ff_profile *profile, int column, GError **error)
{
    *order = (ff_order){.start = INT64_MAX};
    if (!plan_lanes(order, profile->sequence, column, error))
        return false;
    if (order->count == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s: the order of its %s was not recorded" FF_ADVICE
                       "choose another --metric, or leave out --order time",
                       profile->run.input, profile->columns[column].metric.name);
    order->slices = FF_NEW(ff_slice, order->count, error);
    if (!order->slices)
        return false;
    fill_lanes(order, profile, column);
    for (size_t i = 0; i < order->lane_count; i++)
        sort_slices(order->slices + order->lanes[i].first, order->lanes[i].count);

    int64_t interval = usual_interval(order, profile->sequence->steps);
    bool sampled = profile->columns[column].metric.sample_weight > 0;
    for (size_t i = 0; i < order->lane_count; i++) {
        ff_slice *slices = order->slices + order->lanes[i].first;
        settle_ends(slices, order->lanes[i].count, interval, sampled);
        order->start = MIN(order->start, slices[0].start);
        order->end = MAX(order->end, slices[order->lanes[i].count - 1].end);
    }
    return true;
}

void ff_order_interleave(ff_order *order)
{
    if (order->has_clock)
        sort_slices(order->slices, order->count);
}

uint32_t ff_common_caller(const ff_profile *profile, uint32_t a, uint32_t b)
{
    /* Of two different nodes, the one with the higher number is no caller of the other. */
    while (a != b) {
        if (a > b)
            a = profile->nodes[a].parent;
        else
            b = profile->nodes[b].parent;
    }
    return a;
}
