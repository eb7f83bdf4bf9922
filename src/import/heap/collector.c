#include "import/heap/collector.h"

#include "base/memory.h"

bool ff_collector_init(ff_collector *collector, ff_sink *sink, ff_heap_clock clock, GError **error)
{
    const ff_import_options *options = sink->options;
    *collector = (ff_collector){.sink = sink, .heap = options->heap, .at = FF_NO_TIME};
    if (!collector->heap)
        collector->heap = &collector->own;
    collector->heap->profile = ff_profile_ref(sink->profile);
    collector->heap->clock = clock;
    if (options->ordered)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "a census is one moment, so it has no --order time" FF_ADVICE
                       "`flamefold heap` shows the heap over time");
    if (options->capability)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "all capabilities share one heap" FF_ADVICE "leave out --capability");
    return true;
}

void ff_collector_clear(ff_collector *collector)
{
    ff_heap_clear(&collector->own);
    ff_names_clear(&collector->keys);
    g_free(collector->nearest.rows);
}

bool ff_collector_parse_at(ff_collector *collector)
{
    return ff_heap_parse_time(collector->heap, collector->sink->options->at, &collector->at);
}

uint32_t ff_collector_band(ff_collector *collector, ff_bytes key, GError **error)
{
    /* Censuses mostly list their bands in the same order, so a guess spares the search. */
    uint32_t band = collector->next_band;
    if (band >= collector->keys.count || !ff_bytes_equal(ff_collector_key(collector, band), key))
        band = ff_names_add(&collector->keys, key, error);
    collector->next_band = band + 1;
    if (band != collector->heap->band_count)
        return band;
    return ff_heap_add_band(collector->heap, (ff_band){.node = FF_ROOT}, error);
}

bool ff_collector_add(ff_collector *collector, uint32_t band, int64_t bytes, GError **error)
{
    const ff_band_groups *groups = collector->heap->groups;
    if (band == FF_NONE)
        return false;
    if (bytes == 0)
        return true;
    collector->has_rows = true;
    /* A program that is still running may have added bands since they were grouped. */
    if (groups)
        band = band < groups->count ? groups->group_of[band] : FF_NONE;
    return band == FF_NONE || ff_series_add(&collector->heap->censuses, band, bytes, error);
}

static bool is_nearest(const ff_collector *collector, int64_t time)
{
    if (collector->at == FF_NO_TIME)
        return false;
    return collector->nearest.total == 0 ||
           ABS(time - collector->at) < ABS(collector->nearest.time - collector->at);
}

bool ff_collector_close(ff_collector *collector, int64_t time, GError **error)
{
    ff_series *censuses = &collector->heap->censuses;
    if (!collector->has_rows)
        return true;
    collector->met++;
    if (collector->heap->clock == FF_CLOCK_CENSUSES) {
        time = collector->met;
    } else if (!ff_sink_wants(collector->sink, FF_NO_THREAD, time)) {
        ff_collector_discard(collector);
        return true;
    }
    collector->has_rows = false;
    censuses->open.time = time;
    if (is_nearest(collector, time) && !ff_census_copy(&collector->nearest, &censuses->open, error))
        return false;
    return ff_series_close(censuses, time, error);
}

void ff_collector_discard(ff_collector *collector)
{
    collector->has_rows = false;
    ff_series_discard(&collector->heap->censuses);
}

bool ff_collector_plot(ff_collector *collector, ff_series *line, int64_t time, int64_t bytes,
                       GError **error)
{
    if (!collector->sink->options->heap || !ff_sink_wants(collector->sink, FF_NO_THREAD, time))
        return true;
    return ff_series_add(line, 0, bytes, error) && ff_series_close(line, time, error);
}

static bool drop_needless_tags(ff_heap *heap, GError **error)
{
    g_autofree uint32_t *bands_at = FF_NEW(uint32_t, heap->profile->node_count, error);
    if (!bands_at)
        return false;
    for (size_t i = 0; i < heap->band_count; i++)
        if (ff_series_band_peak(&heap->censuses, (uint32_t)i) > 0)
            bands_at[heap->bands[i].node]++;
    for (size_t i = 0; i < heap->band_count; i++)
        if (bands_at[heap->bands[i].node] <= 1)
            heap->bands[i].tag[0] = '\0';
    return true;
}

static const ff_census *chosen_census(const ff_collector *collector)
{
    return collector->at == FF_NO_TIME ? &collector->heap->censuses.peak : &collector->nearest;
}

static bool add_metric(const ff_collector *collector, GError **error)
{
    const ff_heap *heap = collector->heap;
    ff_profile *profile = heap->profile;
    const ff_census *census = chosen_census(collector);
    int column = ff_profile_add_metric(profile, ff_live_metric(), error);
    if (column < 0)
        return false;
    for (size_t i = 0; i < census->count; i++) {
        ff_census_row row = census->rows[i];
        if (!ff_profile_add(profile, heap->bands[row.band].node, column, row.amount, error))
            return false;
    }
    return true;
}

static void caption_census(const ff_collector *collector)
{
    const ff_heap *heap = collector->heap;
    ff_profile *profile = heap->profile;
    bool at_peak = collector->at == FF_NO_TIME;
    const ff_census *census = chosen_census(collector);
    g_autofree char *subject = ff_heap_subject(heap);
    g_autofree char *file = g_path_get_basename(profile->run.input);
    ff_notices_add(profile->notices, FF_NOTICE_CAPTION, "%s: the %s at %s%s, %s of %s censuses.",
                   file, subject, ff_heap_show_time(heap, census->time).text,
                   heap->clock == FF_CLOCK_MUTATOR ? " of mutator time" : "",
                   at_peak ? "the peak" : "one", ff_show_count(heap->censuses.count).text);
}

/* Unless the reader knows better, the heap lasts from 0, or --from, to its last point. */
static void settle_extent(const ff_collector *collector)
{
    ff_heap *heap = collector->heap;
    if (heap->end > 0)
        return;
    if (heap->clock == FF_CLOCK_CENSUSES)
        heap->start = heap->censuses.first.time;
    heap->end = MAX(heap->censuses.latest, heap->live.latest);
    const char *from = collector->sink->options->from;
    if (from && ff_parse_duration(from, &heap->start))
        heap->start = MIN(heap->start, heap->end);
}

bool ff_collector_finish(ff_collector *collector, GError **error)
{
    ff_heap *heap = collector->heap;
    if (heap->censuses.kept_count == 0 && heap->live.kept_count + heap->size.kept_count == 0) {
        /* The sink says it better if it knows the cause. */
        if (!ff_sink_finish(collector->sink, error))
            return false;
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "no census lies in what was asked for" FF_ADVICE "widen it");
    }
    settle_extent(collector);
    if (!heap->groups && !add_metric(collector, error))
        return false;
    if (heap == &collector->own) {
        caption_census(collector);
        return true;
    }
    return ff_series_finish(&heap->censuses, error) && ff_series_finish(&heap->live, error) &&
           ff_series_finish(&heap->size, error) && drop_needless_tags(heap, error);
}
