#include "kind/heap/leaks.h"

#include "profile/rise.h"

#define LEAST_GAIN 0.02       /* of the heap's peak */
#define LEAST_LESSER_GAIN 0.1 /* of the greatest leak's */
#define MOST_UNEVEN_SLICE 0.1 /* of the gain */

/* In each slice, the sums over one band or more. */
typedef struct {
    ff_band_range slices[FF_MAX_SLICES];
} ranges;

static void add_ranges(ranges *sum, const ff_series *series, uint32_t band)
{
    ff_band_range own[FF_MAX_SLICES];
    ff_series_ranges(series, band, own);
    for (size_t i = 0; i < series->slice_count; i++) {
        sum->slices[i].low += own[i].low;
        sum->slices[i].high += MIN(own[i].high, INT64_MAX - sum->slices[i].high);
    }
}

/* Whether the snapshots between massif's trees tell more than the trees alone. */
static bool has_estimates(const ff_heap *heap)
{
    const ff_series *trees = &heap->censuses;
    return ff_heap_is_massifs(heap) && !heap->is_part && trees->doublings == 0 &&
           trees->slice_count > 1 && heap->live.doublings == 0;
}

/* After the last tree, a band can only share in what is freed. */
static ranges estimate(const ff_heap *heap, const ranges *in_trees)
{
    ranges held = {0};
    for (size_t i = 0; i < heap->live.slice_count; i++) {
        const ff_census *snapshot = &heap->live.kept[i];
        ff_between place = ff_heap_between(heap, snapshot);
        int64_t before = in_trees->slices[place.before].low;
        int64_t change = in_trees->slices[place.after].low - before;
        double bytes = (double)before + (double)change * place.way;
        if (snapshot->time > heap->censuses.latest)
            bytes *= MIN(ff_share(snapshot->total, heap->censuses.last.total), 1);
        held.slices[i].low = held.slices[i].high = (int64_t)bytes;
    }
    return held;
}

/* A leak is what is not given back, so it shows in the least that each slice held. */
static ff_curve curve_of(const ff_heap *heap, const ff_series *series, const ranges *held)
{
    /* GHC's censuses take longer as the heap grows, which bends a straight rise in wall time. */
    bool is_bent =
        heap->clock == FF_CLOCK_WALL && !heap->is_of_snapshots && !ff_heap_is_massifs(heap);
    ff_curve curve = {.count = series->slice_count,
                      .sample_bytes = heap->sample_bytes,
                      .may_be_freed = !heap->is_of_snapshots};
    for (size_t i = 0; i < curve.count; i++) {
        curve.times[i] = is_bent ? (double)i : (double)series->slices[i].start;
        curve.bytes[i] = (double)held->slices[i].low;
    }
    return curve;
}

/* Its gain is 0 if the shape is no leak's, or the leak too small to matter. */
static ff_leak leak_over(const ff_heap *heap, const ff_series *series, const ranges *held,
                         uint32_t band)
{
    ff_curve curve = curve_of(heap, series, held);
    ff_rise rise;
    if (!ff_find_rise(&curve, &rise))
        return (ff_leak){0};
    ff_band_range top = held->slices[rise.end];
    ff_leak leak = {band, series->slices[rise.start].start, series->slices[rise.end].end,
                    .gain = top.low - held->slices[rise.start].low, .never_fell = rise.never_fell};
    if (ff_share(top.high - top.low, leak.gain) <= MOST_UNEVEN_SLICE)
        leak.gain += top.high - top.low;
    for (size_t i = rise.start; i <= rise.end; i++) {
        leak.censuses += series->slices[i].count;
        leak.never_fell &= i == rise.end || held->slices[i].high <= held->slices[i + 1].low;
    }
    return ff_share(leak.gain, series->peak.total) < LEAST_GAIN ? (ff_leak){0} : leak;
}

static ff_leak leak_in(const ff_heap *heap, const ranges *held, uint32_t band)
{
    if (!has_estimates(heap))
        return leak_over(heap, &heap->censuses, held, band);
    ranges estimated = estimate(heap, held);
    return leak_over(heap, &heap->live, &estimated, band);
}

static void rank(ff_leaks *leaks, ff_leak leak)
{
    if (leak.gain == 0)
        return;
    int place = leaks->count;
    for (; place > 0 && leaks->items[place - 1].gain < leak.gain; place--)
        if (place < FF_MOST_FINDINGS)
            leaks->items[place] = leaks->items[place - 1];
    if (place < FF_MOST_FINDINGS)
        leaks->items[place] = leak;
    leaks->count = MIN(leaks->count + 1, FF_MOST_FINDINGS);
}

static void try_band(const ff_heap *heap, ff_leaks *leaks, uint32_t band)
{
    const ff_series *series = &heap->censuses;
    if (ff_share(ff_series_band_peak(series, band), series->peak.total) < LEAST_GAIN)
        return;
    ranges held = {0};
    add_ranges(&held, series, band);
    ff_leak leak = leak_in(heap, &held, band);
    if (!ff_band_is_nameless(heap, band))
        rank(leaks, leak);
    else if (leak.gain > leaks->nameless.gain)
        leaks->nameless = leak;
}

static void try_family(const ff_heap *heap, ff_leaks *leaks)
{
    ranges held = {0};
    for (uint32_t band = 0; band < heap->band_count; band++)
        if (ff_family_has(&leaks->family, band))
            add_ranges(&held, &heap->censuses, band);
    rank(leaks, leak_in(heap, &held, FF_NONE));
    if (leaks->count == 0)
        ff_family_clear(&leaks->family);
}

static void drop_the_slight(ff_leaks *leaks)
{
    while (leaks->count > 1 &&
           ff_share(leaks->items[leaks->count - 1].gain, leaks->items[0].gain) < LEAST_LESSER_GAIN)
        leaks->count--;
    for (int i = 0; i < leaks->count; i++)
        if (leaks->items[i].band == FF_NONE)
            return;
    ff_family_clear(&leaks->family);
}

bool ff_find_leaks(const ff_heap *heap, ff_leaks *leaks, GError **error)
{
    *leaks = (ff_leaks){0};
    if (!ff_find_family(heap, &leaks->family, error))
        return false;
    if (leaks->family.count)
        try_family(heap, leaks);
    for (uint32_t band = 0; band < heap->band_count; band++)
        if (!ff_family_has(&leaks->family, band))
            try_band(heap, leaks, band);
    drop_the_slight(leaks);
    return true;
}

void ff_leaks_clear(ff_leaks *leaks)
{
    ff_family_clear(&leaks->family);
}

bool ff_leaks_have(const ff_leaks *leaks, uint32_t band)
{
    for (int i = 0; i < leaks->count; i++)
        if (leaks->items[i].band == band)
            return true;
    return ff_family_has(&leaks->family, band);
}
