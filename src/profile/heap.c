#include "profile/heap.h"

#include "base/memory.h"
#include "base/text.h"
#include "profile/short_name.h"

ff_metric ff_live_metric(void)
{
    return ff_metric_make(FF_LIVE, "bytes", FF_DIMENSION_BYTES);
}

void ff_heap_clear(ff_heap *heap)
{
    ff_profile_unref(heap->profile);
    g_free(heap->bands);
    ff_series_clear(&heap->censuses);
    ff_series_clear(&heap->size);
    ff_series_clear(&heap->live);
    if (heap->markers)
        g_array_unref(heap->markers);
    *heap = (ff_heap){0};
}

uint32_t ff_heap_add_band(ff_heap *heap, ff_band band, GError **error)
{
    if (heap->band_count == FF_MAX_BANDS) {
        ff_set_error(error, FF_ERROR_LIMIT,
                     "more than %u bands, which is the limit" FF_ADVICE
                     "record a coarser breakdown, such as +RTS -hm",
                     FF_MAX_BANDS);
        return FF_NONE;
    }
    if (!FF_RESERVE(heap->bands, heap->band_capacity, heap->band_count + 1, error))
        return FF_NONE;
    heap->bands[heap->band_count] = band;
    return (uint32_t)heap->band_count++;
}

void ff_heap_mark(ff_heap *heap, int64_t time, ff_bytes text)
{
    if (!heap->markers)
        heap->markers = ff_markers_new();
    ff_markers_add(heap->markers, time, text);
}

const ff_census *ff_heap_peak(const ff_heap *heap)
{
    return heap->censuses.count || heap->is_part ? &heap->censuses.peak : &heap->live.peak;
}

ff_between ff_heap_between(const ff_heap *heap, const ff_census *snapshot)
{
    const ff_census *trees = heap->censuses.kept;
    size_t after = 0;
    while (after + 1 < heap->censuses.kept_count && trees[after].time < snapshot->time)
        after++;
    size_t before = after > 0 && trees[after].time > snapshot->time ? after - 1 : after;
    double way = (double)(snapshot->total - trees[before].total) /
                 (double)(trees[after].total - trees[before].total);
    if (!(way >= 0 && way <= 1))
        way = ff_share(snapshot->time - trees[before].time, trees[after].time - trees[before].time);
    return (ff_between){before, after, CLAMP(way, 0, 1)};
}

/* Every stack of GHC's stands on it, so GHC never names it. */
static bool is_main(const ff_profile *profile, uint32_t node)
{
    return profile->nodes[node].parent == FF_ROOT &&
           strcmp(ff_profile_frame(profile, node)->full, "MAIN.MAIN") == 0;
}

bool ff_band_is_nameless(const ff_heap *heap, uint32_t band)
{
    const ff_frame *frame = ff_band_frame(heap, band);
    return heap->breakdown == FF_BANDS_CALL_STACKS && (frame->flags & FF_FRAME_SYNTHETIC) &&
           strcmp(frame->name, FF_THREAD_STACKS) != 0;
}

const ff_frame *ff_band_caller(const ff_heap *heap, uint32_t band)
{
    const ff_profile *profile = heap->profile;
    uint32_t node = profile->nodes[heap->bands[band].node].parent;
    return node == FF_ROOT || is_main(profile, node) ? NULL : ff_profile_frame(profile, node);
}

char *ff_band_callers(const ff_heap *heap, uint32_t band, int most)
{
    const ff_profile *profile = heap->profile;
    GString *text = g_string_new(NULL);
    uint32_t node = profile->nodes[heap->bands[band].node].parent;
    for (int count = 0; node != FF_ROOT && !is_main(profile, node); count++) {
        if (count > 0)
            g_string_append_c(text, '/');
        if (count == most) {
            g_string_append(text, FF_ELLIPSIS);
            break;
        }
        const ff_frame *frame = ff_profile_frame(profile, node);
        g_string_append(text, frame->flags & FF_FRAME_CAF ? frame->full : frame->name);
        node = profile->nodes[node].parent;
    }
    return g_string_free(text, FALSE);
}

char *ff_band_name(const ff_heap *heap, uint32_t band, int most_callers)
{
    const char *full = ff_band_frame(heap, band)->full;
    g_autofree char *own =
        most_callers == FF_ALL_CALLERS ? ff_readable_name(ff_bytes_of(full)) : ff_title_name(full);
    GString *name = g_string_new(own);
    g_autofree char *callers = ff_band_callers(heap, band, most_callers);
    if (most_callers > 0 && callers[0] && heap->breakdown != FF_BANDS_CALL_STACKS)
        g_string_append_printf(name, "/%s", callers);
    if (heap->bands[band].tag[0])
        g_string_append_printf(name, " (%s)", heap->bands[band].tag);
    return g_string_free(name, FALSE);
}

bool ff_band_is_called(const ff_heap *heap, uint32_t band, const char *name)
{
    int callers = 0;
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        callers++;
    g_autofree char *whole = ff_band_name(heap, band, FF_ALL_CALLERS);
    g_autofree char *brief = ff_band_name(heap, band, MAX(callers - 1, 0));
    return strcmp(whole, name) == 0 || strcmp(brief, name) == 0;
}

static const struct {
    const char *name, *words, *unit;
} clocks[] = {
    [FF_CLOCK_MUTATOR] = {"mutator", "mutator time, which leaves out GC and waiting", NULL},
    [FF_CLOCK_WALL] = {"wall", "wall-clock time", NULL},
    [FF_CLOCK_INSTRUCTIONS] = {"instructions", "the number of instructions run", "instructions"},
    [FF_CLOCK_BYTES] = {"bytes", "the number of bytes allocated and freed", "bytes of turnover"},
    [FF_CLOCK_CENSUSES] = {"censuses", "the number of the census", NULL},
};

ff_figure ff_heap_show_time(const ff_heap *heap, int64_t time)
{
    if (ff_heap_is_timed(heap))
        return ff_show_duration((double)time);
    ff_figure figure;
    if (heap->clock == FF_CLOCK_CENSUSES)
        g_snprintf(figure.text, sizeof figure.text, "%s %s",
                   heap->is_of_snapshots ? "snapshot" : "census", ff_show_count(time).text);
    else
        g_snprintf(figure.text, sizeof figure.text, "%s %s", ff_show_count(time).text,
                   clocks[heap->clock].unit);
    return figure;
}

bool ff_heap_parse_time(const ff_heap *heap, const char *text, int64_t *time)
{
    if (!text || strcmp(text, "peak") == 0)
        return true;
    if (ff_heap_is_timed(heap))
        return ff_parse_duration(text, time);
    return ff_bytes_to_number(ff_bytes_of(text), time);
}

const char *ff_heap_clock_name(const ff_heap *heap)
{
    return clocks[heap->clock].name;
}

const char *ff_heap_clock_words(const ff_heap *heap)
{
    if (heap->is_of_snapshots && heap->clock == FF_CLOCK_CENSUSES)
        return "the number of the snapshot";
    return clocks[heap->clock].words;
}

char *ff_heap_subject(const ff_heap *heap)
{
    static const char *const words[] = {
        [FF_BANDS_COST_CENTRES] = "cost centre",
        [FF_BANDS_MODULES] = "module",
        [FF_BANDS_CLOSURES] = "closure",
        [FF_BANDS_TYPES] = "type",
        [FF_BANDS_RETAINERS] = "retainer",
        [FF_BANDS_BIOGRAPHIES] = "biography",
        [FF_BANDS_CLOSURE_TYPES] = "closure type",
        [FF_BANDS_INFO_TABLES] = "info table",
        [FF_BANDS_ERAS] = "era",
        [FF_BANDS_CALL_STACKS] = "function",
    };
    if (!words[heap->breakdown] || heap->band_count == 0)
        return g_strdup("heap");
    return g_strconcat("heap by ", words[heap->breakdown], NULL);
}

char *ff_heap_summary(const ff_heap *heaps, size_t count)
{
    const ff_heap *last = &heaps[count - 1];
    const ff_census *peak = ff_heap_peak(last);
    g_autofree char *subject = ff_heap_subject(last);
    ff_figure bytes = ff_show_bytes((double)peak->total);
    if (count == 1)
        return g_strdup_printf("%s, peak %s at %s", subject, bytes.text,
                               ff_heap_show_time(last, peak->time).text);
    int64_t before = ff_heap_peak(heaps)->total;
    if (before == 0)
        return g_strdup_printf("%s, peak 0 → %s", subject, bytes.text);
    return g_strdup_printf("%s, peak %s → %s (%s)", subject, ff_show_bytes((double)before).text,
                           bytes.text, ff_show_growth(ff_share(peak->total - before, before)).text);
}
