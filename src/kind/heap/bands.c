#include "kind/heap/bands.h"

#include "base/memory.h"
#include "base/text.h"
#include "layout/palette.h"
#include "profile/groups.h"
#include "profile/pattern.h"
#include "profile/short_name.h"

/* Of the highest peak. A thinner band would be less than three pixels high. */
#define SMALLEST_SHARE 0.008
#define MOST_CALLERS_IN_A_LABEL 4
#define CALLERS_IN_A_TOOLTIP 12

/* A band as it is drawn. It may stand for several. */
typedef struct {
    const ff_heap *heap;
    uint32_t band;           /* the first of them */
    const ff_family *family; /* if it stands for that */
    int64_t peaks[FF_MAX_HEAPS];
    bool grows, highlighted;
    uint32_t slot; /* from the top */
    double spread; /* how much it changes */
} candidate;

typedef struct {
    const ff_heap *heaps;
    size_t heap_count;
    const ff_style *style;
    candidate *candidates;
    size_t count;
    uint32_t *candidate_of[FF_MAX_HEAPS];      /* by band */
    candidate *chosen[FF_MAX_DRAWN_BANDS + 1]; /* the largest first */
    size_t chosen_count;
    size_t others;
} chooser;

static void chooser_clear(chooser *c)
{
    g_free(c->candidates);
    for (size_t i = 0; i < FF_MAX_HEAPS; i++)
        g_free(c->candidate_of[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(chooser, chooser_clear)

/* Within one heap each band is its own. Two are matched by function, since a fix may change its
 * callers, and GHC may have cut them at other places. */
static void write_key(GString *key, const chooser *c, const ff_heap *heap, uint32_t band)
{
    const ff_frame *frame = ff_band_frame(heap, band);
    if (c->heap_count == 1)
        g_string_printf(key, "%u", band);
    else
        g_string_printf(key, "%s\t%s", frame->module, frame->key);
}

static bool list_candidates(chooser *c, size_t side, const ff_leaks *leaks, ff_names *keys,
                            GError **error)
{
    const ff_heap *heap = &c->heaps[side];
    c->candidate_of[side] = FF_NEW(uint32_t, heap->band_count, error);
    if (!c->candidate_of[side])
        return false;
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t band = 0; band < heap->band_count; band++) {
        const ff_family *family = ff_family_has(&leaks->family, band) ? &leaks->family : NULL;
        if (family)
            g_string_printf(key, "\n%s", family->name);
        else
            write_key(key, c, heap, band);
        uint32_t number = ff_names_add(keys, (ff_bytes){key->str, key->len}, error);
        if (number == FF_NONE)
            return false;
        if (number == c->count)
            c->candidates[c->count++] = (candidate){heap, band, family, .slot = FF_NONE};
        candidate *own = &c->candidates[number];
        own->peaks[side] = MAX(own->peaks[side], ff_series_band_peak(&heap->censuses, band));
        own->grows |= ff_leaks_have(leaks, band);
        own->highlighted |= (heap->bands[band].flags & FF_BAND_HIGHLIGHTED) != 0;
        c->candidate_of[side][band] = number;
    }
    return true;
}

static int64_t peak_of(const candidate *band)
{
    return MAX(band->peaks[0], band->peaks[1]);
}

static bool outranks(const candidate *a, const candidate *b)
{
    if (a->grows != b->grows)
        return a->grows;
    if (a->highlighted != b->highlighted)
        return a->highlighted;
    return peak_of(a) > peak_of(b);
}

static void choose(chooser *c)
{
    int64_t highest =
        MAX(c->heaps[0].censuses.peak.total, c->heaps[c->heap_count - 1].censuses.peak.total);
    for (candidate *band = c->candidates; band < c->candidates + c->count; band++) {
        if (peak_of(band) == 0)
            continue;
        c->others++;
        if (ff_share(peak_of(band), highest) < SMALLEST_SHARE && !band->grows && !band->highlighted)
            continue;
        size_t place = c->chosen_count;
        for (; place > 0 && outranks(band, c->chosen[place - 1]); place--)
            c->chosen[place] = c->chosen[place - 1];
        c->chosen[place] = band;
        c->chosen_count = MIN(c->chosen_count + 1, FF_MAX_DRAWN_BANDS);
    }
    c->others -= c->chosen_count;
}

/* With the chosen in their slots, and all others in the one after those. */
static double *gather(const chooser *c, size_t side, size_t slot_count, GError **error)
{
    const ff_heap *heap = &c->heaps[side];
    g_autofree uint32_t *slot_of = FF_NEW(uint32_t, heap->band_count, error);
    if (!slot_of)
        return NULL;
    for (uint32_t band = 0; band < heap->band_count; band++)
        slot_of[band] =
            MIN(c->candidates[c->candidate_of[side][band]].slot, (uint32_t)c->chosen_count);
    return ff_series_gather(&heap->censuses, slot_of, slot_count, error);
}

static bool lies_above(const candidate *a, const candidate *b)
{
    return a->grows != b->grows ? a->grows : a->spread > b->spread;
}

static bool measure(chooser *c, GError **error)
{
    size_t count = c->chosen_count;
    for (size_t i = 0; i < count; i++)
        c->chosen[i]->slot = (uint32_t)i;
    for (size_t side = 0; side < c->heap_count; side++) {
        g_autofree double *values = gather(c, side, count, error);
        if (!values)
            return false;
        size_t points = c->heaps[side].censuses.kept_count;
        for (size_t i = 0; i < count; i++) {
            double mean = 0;
            int64_t *peak = &c->chosen[i]->peaks[side];
            for (size_t point = 0; point < points; point++) {
                mean += values[point * count + i] / (double)points;
                *peak = MAX(*peak, (int64_t)MIN(values[point * count + i], 0x1p62));
            }
            for (size_t point = 0; point < points; point++)
                c->chosen[i]->spread += ABS(values[point * count + i] - mean) / (double)points;
        }
    }
    return true;
}

/* A band seems to move with all that lie under it, so the steadiest go to the bottom. */
static void stack(chooser *c)
{
    size_t count = c->chosen_count;
    for (size_t i = 0; i < count; i++) {
        c->chosen[i]->slot = 0;
        for (size_t k = 0; k < count; k++)
            if (k < i ? !lies_above(c->chosen[i], c->chosen[k])
                      : lies_above(c->chosen[k], c->chosen[i]))
                c->chosen[i]->slot++;
    }
}

static bool has_namesake(const chooser *c, const candidate *band, int callers)
{
    g_autofree char *name = ff_band_name(band->heap, band->band, callers);
    for (size_t i = 0; i < c->chosen_count; i++) {
        g_autofree char *other = ff_band_name(c->chosen[i]->heap, c->chosen[i]->band, callers);
        if (c->chosen[i] != band && strcmp(name, other) == 0)
            return true;
    }
    return false;
}

/* NULL if another band would have the same. */
static char *short_name_of(const chooser *c, const candidate *band)
{
    g_autofree char *name = ff_short_name(ff_band_frame(band->heap, band->band)->name);
    for (size_t i = 0; i < c->chosen_count; i++) {
        const candidate *other = c->chosen[i];
        g_autofree char *its = ff_short_name(ff_band_frame(other->heap, other->band)->name);
        if (other != band && strcmp(name, its) == 0)
            return NULL;
    }
    return g_steal_pointer(&name);
}

/* Takes over `text`, which may be NULL. */
static const char *keep(ff_heap_bands *drawn, char *text)
{
    const char *kept = text ? g_string_chunk_insert(drawn->texts, text) : NULL;
    g_free(text);
    return kept;
}

static char *name_of_family(const ff_family *family)
{
    ff_figure count = ff_show_count((int64_t)family->count);
    if (family->trait == FF_SHARE_NOTHING)
        return g_strdup_printf("%s %s", count.text, family->name);
    return g_strdup_printf("%s%s × %s", family->trait == FF_SHARE_CALLER ? "under " : "",
                           family->name, count.text);
}

/* The name by which a finding's badge finds the band. */
static char *subject_of(const candidate *band)
{
    const ff_frame *frame =
        band->family ? band->family->frame : ff_band_frame(band->heap, band->band);
    return frame ? ff_full_name_without_line(frame) : g_strdup(band->family->name);
}

/* A blamed function has the name that a finding would give it, if no other band has that too. */
static char *label_of(const chooser *c, const candidate *band)
{
    g_autofree char *spoken = ff_spoken_name(ff_band_frame(band->heap, band->band));
    bool is_plain = band->heap->breakdown == FF_BANDS_CALL_STACKS;
    for (size_t i = 0; is_plain && i < c->chosen_count; i++) {
        const candidate *other = c->chosen[i];
        g_autofree char *its = ff_spoken_name(ff_band_frame(other->heap, other->band));
        is_plain = other == band || strcmp(spoken, its) != 0;
    }
    if (is_plain)
        return g_steal_pointer(&spoken);
    int callers = 0;
    while (callers < MOST_CALLERS_IN_A_LABEL && has_namesake(c, band, callers))
        callers++;
    return ff_band_name(band->heap, band->band, callers);
}

static ff_area_band describe(ff_heap_bands *drawn, const chooser *c, const candidate *band)
{
    const ff_frame *frame = ff_band_frame(band->heap, band->band);
    ff_figure first = ff_show_bytes((double)band->peaks[0]);
    ff_figure second = ff_show_bytes((double)band->peaks[1]);
    const char *figure =
        keep(drawn, c->heap_count == 1 ? g_strdup(first.text)
                                       : g_strdup_printf("%s → %s", first.text, second.text));
    if (band->family)
        return (ff_area_band){.name = keep(drawn, name_of_family(band->family)),
                              .subject = keep(drawn, subject_of(band)),
                              .figure = figure,
                              .bold = true};
    g_autofree char *whole = ff_band_name(band->heap, band->band, CALLERS_IN_A_TOOLTIP);
    return (ff_area_band){
        .name = keep(drawn, label_of(c, band)),
        .short_name = keep(drawn, short_name_of(c, band)),
        .subject = keep(drawn, subject_of(band)),
        .figure = figure,
        .tooltip = keep(drawn, g_strdup_printf("%s\nat most %s%s%s", whole, figure,
                                               frame->source[0] ? "\n" : "", frame->source)),
        .bold = band->grows || band->highlighted,
    };
}

/* A band with no module, such as a type, has a colour of its own. */
static void colour(ff_heap_bands *drawn, const chooser *c)
{
    const ff_style *style = c->style;
    const char *modules[FF_MAX_DRAWN_BANDS] = {NULL};
    ff_colour colours[FF_MAX_DRAWN_BANDS];
    g_autoptr(GString) key = g_string_new(NULL);
    for (size_t i = 0; i < c->chosen_count; i++) {
        const ff_frame *frame = ff_band_frame(c->chosen[i]->heap, c->chosen[i]->band);
        ff_group_key(key, frame, FF_BY_MODULE, style->module_depth);
        modules[i] = g_string_chunk_insert(drawn->texts, key->len ? key->str : frame->name);
    }
    ff_palette_bands(style, modules, c->chosen_count, colours);
    bool greys_the_rest = style->highlight || style->highlight_modules;
    for (size_t i = 0; i < c->chosen_count; i++) {
        uint32_t slot = c->chosen[i]->slot;
        bool like_others = (c->chosen_count - slot) % 2 == 0;
        if (greys_the_rest && !c->chosen[i]->highlighted)
            colours[i] = like_others ? ff_style_theme(style)->neutral : ff_style_grey(style);
        drawn->bands[slot].colour = colours[i];
    }
}

bool ff_heap_bands_init(ff_heap_bands *drawn, const ff_heaps *all, const ff_style *style,
                        GError **error)
{
    const ff_heap *heaps = all->heaps;
    size_t count = all->count;
    *drawn = (ff_heap_bands){.texts = g_string_chunk_new(1024)};
    g_auto(chooser) c = {.heaps = heaps, .heap_count = count, .style = style};
    c.candidates = FF_NEW(candidate, heaps[0].band_count + heaps[count - 1].band_count, error);
    if (!c.candidates)
        return false;
    g_auto(ff_names) keys = {0};
    for (size_t side = 0; side < count; side++)
        if (!list_candidates(&c, side, &all->leaks[side], &keys, error))
            return false;
    choose(&c);
    if (!measure(&c, error))
        return false;
    stack(&c);

    for (; drawn->count < c.chosen_count; drawn->count++)
        drawn->bands[c.chosen[drawn->count]->slot] = describe(drawn, &c, c.chosen[drawn->count]);
    colour(drawn, &c);
    if (c.others) {
        char *name = g_strdup_printf("%s smaller", ff_show_count((int64_t)c.others).text);
        drawn->bands[drawn->count++] =
            (ff_area_band){.name = keep(drawn, name), .colour = ff_style_theme(style)->neutral};
    }
    for (size_t side = 0; side < count; side++) {
        drawn->values[side] = gather(&c, side, drawn->count, error);
        if (!drawn->values[side])
            return false;
    }
    return true;
}

void ff_heap_bands_clear(ff_heap_bands *drawn)
{
    for (size_t i = 0; i < FF_MAX_HEAPS; i++)
        g_free(drawn->values[i]);
    if (drawn->texts)
        g_string_chunk_free(drawn->texts);
}
