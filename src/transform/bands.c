#include "transform/bands.h"

#include "base/memory.h"
#include "blame/holders.h"
#include "profile/groups.h"
#include "profile/pattern.h"
#include "transform/copier.h"

static bool flag_by_name(ff_heap *heap, const char *pattern, unsigned flag)
{
    /* A name with neither is a frame's, and means every band that goes through it. */
    if (!strchr(pattern, '/') && !g_str_has_suffix(pattern, ")"))
        return false;
    bool any = false;
    for (uint32_t band = 0; band < heap->band_count; band++) {
        if (ff_band_is_called(heap, band, pattern)) {
            heap->bands[band].flags |= flag;
            any = true;
        }
    }
    return any;
}

static bool flag_by_frames(ff_heap *heap, const char *option, const char *pattern, unsigned flag,
                           GError **error)
{
    const ff_profile *profile = heap->profile;
    g_autofree bool *chosen = FF_NEW(bool, profile->frames.count, error);
    if (!chosen || !ff_pattern_choose(profile, option, pattern, chosen, error))
        return false;
    g_autofree bool *inside = FF_NEW(bool, profile->node_count, error);
    if (!inside)
        return false;
    for (uint32_t node = 1; node < profile->node_count; node++)
        inside[node] = inside[profile->nodes[node].parent] || chosen[profile->nodes[node].frame];
    for (uint32_t band = 0; band < heap->band_count; band++)
        if (inside[heap->bands[band].node])
            heap->bands[band].flags |= flag;
    return true;
}

/* A band that a fix removed is in only one of two heaps. */
static bool flag_pattern(ff_heap *heaps, size_t count, const char *option, const char *pattern,
                         unsigned flag, GError **error)
{
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= flag_by_name(&heaps[i], pattern, flag);
    if (any)
        return true;
    g_autoptr(GError) miss = NULL;
    for (size_t i = 0; i < count; i++) {
        g_clear_error(&miss);
        any |= flag_by_frames(&heaps[i], option, pattern, flag, &miss);
        if (miss && miss->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, miss);
    }
    return any || ff_fail_with(error, miss);
}

bool ff_bands_flag(ff_heap *heaps, size_t count, const char *option, GStrv patterns, unsigned flag,
                   bool lenient, GError **error)
{
    for (char **pattern = patterns; pattern && *pattern; pattern++) {
        g_autoptr(GError) failure = NULL;
        if (flag_pattern(heaps, count, option, *pattern, flag, &failure))
            continue;
        if (!lenient || failure->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, failure);
    }
    return true;
}

/* A band's whole name, such as "bump/go/main", stands for its innermost frame. */
static void choose_to_hide(const ff_heap *heap, const char *pattern, bool *chosen)
{
    ff_pattern_choose(heap->profile, "--hide", pattern, chosen, NULL);
    for (uint32_t band = 0; band < heap->band_count; band++)
        if (ff_band_is_called(heap, band, pattern))
            chosen[heap->profile->nodes[heap->bands[band].node].frame] = true;
}

static bool hide_frames(ff_heap *heap, const bool *chosen, GError **error)
{
    const ff_profile *profile = heap->profile;
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error))
        return false;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t target = ff_copier_parent(&copier, node);
        if (!chosen[profile->nodes[node].frame])
            target = ff_copier_child(&copier, target, node, error);
        if (!ff_copier_place(&copier, node, target, error))
            return false;
    }
    for (ff_band *band = heap->bands; band < heap->bands + heap->band_count; band++) {
        band->node = ff_profile_off_root(copier.to, copier.nodes[band->node], "(hidden)", error);
        if (band->node == FF_NONE)
            return false;
    }
    ff_profile_unref(heap->profile);
    heap->profile = ff_profile_ref(copier.to);
    return true;
}

bool ff_bands_hide(ff_heap *heaps, size_t count, const ff_view *view, GError **error)
{
    if (!view->hide)
        return true;
    if (!ff_bands_flag(heaps, count, "--hide", view->hide, 0, view->lenient, error))
        return false;
    for (ff_heap *heap = heaps; heap < heaps + count; heap++) {
        g_autofree bool *chosen = FF_NEW(bool, heap->profile->frames.count, error);
        if (!chosen)
            return false;
        for (char **pattern = view->hide; *pattern; pattern++)
            choose_to_hide(heap, *pattern, chosen);
        if (!hide_frames(heap, chosen, error))
            return false;
    }
    return true;
}

bool ff_view_changes_bands(const ff_view *view)
{
    return view->focus || view->exclude || view->hide || view->by_module;
}

static bool is_left_out(const ff_view *view, const ff_band *band)
{
    if (band->flags & FF_BAND_EXCLUDED)
        return true;
    return view->focus && !(band->flags & FF_BAND_FOCUSED);
}

typedef struct {
    ff_heap *heap;
    const ff_view *view;
    ff_heap grouped; /* only for its bands */
    ff_names keys;   /* in the order of those */
    GString *key;
    uint32_t *holders; /* by node, if the bands are call stacks */
    int64_t *heaviest; /* by group: the peak of the band that it takes its callers from */
} regrouping;

static void regrouping_clear(regrouping *r)
{
    ff_heap_clear(&r->grouped);
    ff_names_clear(&r->keys);
    g_string_free(r->key, TRUE);
    g_free(r->holders);
    g_free(r->heaviest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(regrouping, regrouping_clear)

static uint32_t node_of_module(const regrouping *r, GError **error)
{
    ff_profile *profile = r->heap->profile;
    ff_bytes module = {r->key->str, r->key->len};
    ff_frame_spec spec = {.module = module, .name = module, .full = module};
    if (module.length == 0)
        spec = (ff_frame_spec){.name = ff_bytes_of(FF_NO_MODULE), .flags = FF_FRAME_SYNTHETIC};
    return ff_profile_child(profile, FF_ROOT, ff_frames_add(&profile->frames, &spec, error), error);
}

/* Hiding frames can give several bands one stack. */
static uint32_t group_of_stack(regrouping *r, uint32_t node, GError **error)
{
    uint32_t group = ff_names_add(&r->keys, (ff_bytes){(const char *)&node, sizeof node}, error);
    if (group != r->grouped.band_count)
        return group;
    return ff_heap_add_band(&r->grouped, (ff_band){.node = node}, error);
}

/* Massif cuts each snapshot's stacks at other places, so only a function can be followed in time.
 */
static uint32_t group_of(regrouping *r, uint32_t band, GError **error)
{
    const ff_heap *heap = r->heap;
    bool by_module = r->view->by_module;
    if (!r->holders && !by_module)
        return r->view->hide ? group_of_stack(r, heap->bands[band].node, error)
                             : ff_heap_add_band(&r->grouped, heap->bands[band], error);
    uint32_t node = r->holders ? r->holders[heap->bands[band].node] : heap->bands[band].node;
    ff_group_key(r->key, ff_profile_frame(heap->profile, node),
                 by_module ? FF_BY_MODULE : FF_BY_FUNCTION, r->view->module_depth);
    uint32_t group = ff_names_add(&r->keys, (ff_bytes){r->key->str, r->key->len}, error);
    if (group == r->grouped.band_count) {
        ff_band first = {.node = by_module ? node_of_module(r, error) : node};
        group = first.node == FF_NONE ? FF_NONE : ff_heap_add_band(&r->grouped, first, error);
    }
    int64_t peak = ff_series_band_peak(&heap->censuses, band);
    if (group != FF_NONE && !by_module && peak > r->heaviest[group]) {
        r->heaviest[group] = peak;
        r->grouped.bands[group].node = node;
    }
    return group;
}

static bool find_holders(regrouping *r, GError **error)
{
    const ff_profile *profile = r->heap->profile;
    int column = ff_profile_find_metric(profile, FF_LIVE);
    g_autofree bool *own = ff_own_but_allocators(profile, error);
    if (!own || !ff_disown_wrappers(profile, column, own, error))
        return false;
    r->holders = ff_holders(profile, column, own, error);
    r->heaviest = r->holders ? FF_NEW(int64_t, r->heap->band_count, error) : NULL;
    return r->heaviest != NULL;
}

/* The bare MAIN of a .hp file has one, but tells nothing. */
static bool has_modules(const ff_heap *heap)
{
    for (uint32_t band = 0; band < heap->band_count; band++) {
        const ff_frame *frame = ff_band_frame(heap, band);
        if (frame->module[0] && !(frame->flags & FF_FRAME_CAF) &&
            strcmp(frame->module, "MAIN") != 0)
            return true;
    }
    return false;
}

bool ff_bands_regroup(ff_heap *heap, const ff_view *view, ff_band_groups *groups, GError **error)
{
    if (view->by_module && !has_modules(heap))
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "its bands name no modules" FF_ADVICE
                       "record with +RTS -hm, or with -hc -l and give the eventlog");
    *groups = (ff_band_groups){FF_NEW(uint32_t, heap->band_count, error), heap->band_count};
    if (!groups->group_of)
        return false;
    g_auto(regrouping) r = {heap, view, .key = g_string_new(NULL)};
    if (heap->breakdown == FF_BANDS_CALL_STACKS && !find_holders(&r, error))
        return false;
    for (uint32_t band = 0; band < heap->band_count; band++) {
        groups->group_of[band] = FF_NONE;
        if (is_left_out(view, &heap->bands[band]))
            continue;
        groups->group_of[band] = group_of(&r, band, error);
        if (groups->group_of[band] == FF_NONE)
            return false;
    }
    g_free(heap->bands);
    heap->bands = g_steal_pointer(&r.grouped.bands);
    heap->band_count = r.grouped.band_count;
    heap->band_capacity = r.grouped.band_capacity;
    if (view->by_module)
        heap->breakdown = FF_BANDS_MODULES;
    return true;
}
