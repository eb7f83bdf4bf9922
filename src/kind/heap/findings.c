#include "kind/heap/findings.h"

#include "profile/rise.h"

#define CALLERS_NAMED 3

/* "by 9.51 MiB in 310 ms (30.7 MiB/s)" */
static char *gain_words(const ff_heap *heap, const ff_leak *leak)
{
    int64_t length = leak->to - leak->from;
    GString *words = g_string_new(NULL);
    g_string_printf(words, "by %s ", ff_show_bytes((double)leak->gain).text);
    if (heap->is_of_snapshots || heap->clock == FF_CLOCK_CENSUSES)
        g_string_append_printf(words, "over %s %s", ff_show_count(leak->censuses).text,
                               ff_heap_moments(heap));
    else
        g_string_append_printf(words, "in %s", ff_heap_show_time(heap, length).text);
    if (ff_heap_is_timed(heap) && !heap->is_of_snapshots)
        g_string_append_printf(words, " (%s/s)",
                               ff_show_bytes((double)leak->gain * 1e9 / (double)length).text);
    return g_string_free(words, FALSE);
}

static ff_finding *begin_with_family(ff_findings *findings, const ff_heap *heap,
                                     const ff_family *family, int64_t gain, const char *opening)
{
    static const char *const kinds[FF_TRAITS] = {[FF_SHARE_FUNCTION] = "bands of ",
                                                 [FF_SHARE_STEM] = "bands named ",
                                                 [FF_SHARE_CALLER] = "bands called from ",
                                                 [FF_SHARE_MODULE] = "bands in ",
                                                 [FF_SHARE_NOTHING] = ""};
    ff_finding *finding =
        family->frame ? ff_findings_add(findings, &heap->profile->frames, family->frame, gain)
                      : ff_findings_add_named(findings, family->name, gain);
    ff_finding_say(finding, "%s%s %s", opening, ff_show_count((int64_t)family->count).text,
                   kinds[family->trait]);
    ff_finding_say_name(finding, family->name);
    ff_finding_say(finding, " together");
    return finding;
}

static ff_finding *begin_with_band(ff_findings *findings, const ff_heap *heap, const ff_leak *leak,
                                   const char *opening)
{
    const ff_frame *frame = ff_band_frame(heap, leak->band);
    ff_finding *finding = ff_findings_add(findings, &heap->profile->frames, frame, leak->gain);
    ff_finding_say(finding, "%s", opening);
    ff_finding_say_function(finding, frame);
    /* A function's band holds what it made for any caller. */
    g_autofree char *callers = ff_band_callers(heap, leak->band, CALLERS_NAMED);
    if (callers[0] && heap->breakdown != FF_BANDS_CALL_STACKS)
        ff_finding_say(finding, ", called from %s,", callers);
    return finding;
}

static bool is_same_leak(const ff_heaps *all, const ff_leak *before, const ff_leak *after)
{
    if (before->band == FF_NONE || after->band == FF_NONE)
        return before->band == after->band;
    const ff_frame *was = ff_band_frame(&all->heaps[0], before->band);
    const ff_frame *is = ff_band_frame(&all->heaps[1], after->band);
    return strcmp(was->module, is->module) == 0 && strcmp(was->key, is->key) == 0;
}

/* The same leak on the other side, or NULL. */
static const ff_leak *twin_of(const ff_heaps *all, size_t side, const ff_leak *leak)
{
    const ff_leaks *others = &all->leaks[1 - side];
    for (const ff_leak *other = others->items; other < others->items + others->count; other++)
        if (side == 0 ? is_same_leak(all, leak, other) : is_same_leak(all, other, leak))
            return other;
    return NULL;
}

/* A leak that both sides have gets one finding, since there is one band to carry its badge. */
static void state_leak(const ff_heaps *all, size_t side, const ff_leak *leak, ff_findings *findings)
{
    const ff_heap *heap = &all->heaps[side];
    const ff_leak *twin = twin_of(all, side, leak);
    if (twin && side == 0)
        return;
    const char *opening = side == 0 ? "Before, " : "After, ";
    if (all->count == 1)
        opening = "";
    ff_finding *finding =
        leak->band == FF_NONE
            ? begin_with_family(findings, heap, &all->leaks[side].family, leak->gain, opening)
            : begin_with_band(findings, heap, leak, opening);
    g_autofree char *words = gain_words(heap, leak);
    ff_finding_say(finding, " grew %s%s", words, leak->never_fell ? ", and never fell" : "");
    if (twin)
        ff_finding_say(finding, "; before, it grew by %s", ff_show_bytes((double)twin->gain).text);
}

static char *remark_on_nameless(const ff_heap *heap, const ff_leak *leak)
{
    const char *name = ff_band_frame(heap, leak->band)->name;
    g_autofree char *words = gain_words(heap, leak);
    bool is_cut = strstr(name, "threshold") != NULL;
    return g_strdup_printf("The band %s grew %s, but names no function.%s", name, words,
                           is_cut ? " Record with --threshold=0." : "");
}

/* Of the last heap. NULL if its findings say it all. */
static char *remark_on(const ff_heaps *all)
{
    const ff_heap *heap = &all->heaps[all->count - 1];
    const ff_leaks *leaks = &all->leaks[all->count - 1];
    if (leaks->nameless.gain > (leaks->count ? leaks->items[0].gain : 0))
        return remark_on_nameless(heap, &leaks->nameless);
    if (leaks->count)
        return NULL;
    if (heap->censuses.count == 0)
        return g_strdup("There are no censuses, so no band can be named.");
    if (heap->censuses.count < FF_FEWEST_CENSUSES)
        return g_strdup_printf("It takes %d %s to tell a leak from a jump.", FF_FEWEST_CENSUSES,
                               ff_heap_moments(heap));
    return g_strdup(all->count > 1 ? "After, no band keeps growing." : "No band keeps growing.");
}

bool ff_heaps_diagnose(ff_heaps *all, ff_findings *findings, GError **error)
{
    size_t last = all->count - 1;
    for (size_t side = 0; side <= last; side++)
        if (!ff_find_leaks(&all->heaps[side], &all->leaks[side], error))
            return false;
    /* What still leaks comes first. */
    for (size_t side = all->count; side-- > 0;) {
        int most = side > 0 && all->leaks[0].count ? FF_MOST_FINDINGS - 1 : FF_MOST_FINDINGS;
        for (int i = 0; i < all->leaks[side].count && findings->count < most; i++)
            state_leak(all, side, &all->leaks[side].items[i], findings);
    }
    findings->remark = remark_on(all);
    return true;
}

char *ff_name_of_leak(const ff_heap *heap, const ff_leaks *leaks)
{
    if (leaks->count == 0)
        return NULL;
    uint32_t band = leaks->items[0].band;
    return band == FF_NONE ? g_strdup(leaks->family.name)
                           : ff_band_name(heap, band, FF_ALL_CALLERS);
}
