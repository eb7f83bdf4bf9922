#include "kind/heap/family.h"

#include "base/memory.h"
#include "profile/groups.h"
#include "profile/short_name.h"

/* A band stands out if it has this share of what it and all smaller ones gained. */
#define STANDS_OUT 0.1
/* Of what the small bands gained. */
#define LEAST_SHARE 0.6
#define SHORTEST_STEM 3

typedef struct {
    uint32_t band;
    int64_t gain;
} gainer;

typedef struct {
    const ff_heap *heap;
    gainer *bands; /* those that stand out come first, and the rest are `small` */
    const gainer *small, *end;
    double small_gain;
    GString *key;
} search;

static void search_clear(search *s)
{
    g_free(s->bands);
    g_string_free(s->key, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search, search_clear)

static int greatest_first(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    int64_t first = ((const gainer *)a)->gain;
    int64_t second = ((const gainer *)b)->gain;
    return (first < second) - (first > second);
}

/* From the first census to the last, or to a peak in the second half of the run. */
static void measure_gains(search *s)
{
    const ff_series *series = &s->heap->censuses;
    bool peaks_late = series->peak.time - series->first.time > series->latest - series->peak.time;
    const ff_census *top = peaks_late ? &series->peak : &series->last;
    for (uint32_t band = 0; band < s->heap->band_count; band++)
        s->bands[band].band = band;
    for (size_t i = 0; i < top->count; i++)
        s->bands[top->rows[i].band].gain = top->rows[i].amount;
    for (size_t i = 0; i < series->first.count; i++) {
        int64_t *gain = &s->bands[series->first.rows[i].band].gain;
        *gain = MAX(*gain - series->first.rows[i].amount, 0);
    }
}

static void find_small_bands(search *s)
{
    measure_gains(s);
    ff_sort(s->bands, s->heap->band_count, sizeof *s->bands, greatest_first, NULL);
    s->end = s->bands + s->heap->band_count;
    int64_t rest = 0;
    for (const gainer *band = s->bands; band < s->end; band++)
        rest += band->gain;
    for (s->small = s->bands; rest > 0 && ff_share(s->small->gain, rest) >= STANDS_OUT; s->small++)
        rest -= s->small->gain;
    s->small_gain = (double)rest;
}

/* "handle" of handleLogin, "(*Shop).on" of (*Shop).on_sale. */
static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    const char *word = dot ? dot + 1 : name;
    if (!g_ascii_isalpha(word[0]))
        return 0;
    size_t length = (size_t)(word - name) + 1 + strspn(word + 1, G_CSET_a_2_z);
    return length < SHORTEST_STEM ? 0 : length;
}

/* Sets `key` to what the band has of the trait. False if it has nothing. */
static bool write_key(const search *s, uint32_t band, ff_trait trait)
{
    const ff_frame *frame = ff_band_frame(s->heap, band);
    if (ff_band_is_nameless(s->heap, band))
        return false;
    if (trait == FF_SHARE_CALLER)
        frame = ff_band_caller(s->heap, band);
    g_string_assign(s->key, trait == FF_SHARE_NOTHING ? "*" : "");
    if (trait == FF_SHARE_STEM)
        g_string_append_len(s->key, frame->name, (gssize)stem_length(frame->name));
    else if (frame && trait != FF_SHARE_NOTHING)
        ff_group_key(s->key, frame, trait == FF_SHARE_MODULE ? FF_BY_MODULE : FF_BY_FUNCTION, 0);
    return s->key->len > 0;
}

/* Finds a key that has over half of the gain, if there is one, by Boyer and Moore's vote. */
static GString *elect_key(const search *s, ff_trait trait)
{
    GString *leader = g_string_new(NULL);
    int64_t lead = 0;
    for (const gainer *band = s->small; band < s->end && band->gain > 0; band++) {
        if (!write_key(s, band->band, trait))
            continue;
        lead += g_string_equal(leader, s->key) ? band->gain : -band->gain;
        if (lead < 0)
            g_string_append_len(g_string_truncate(leader, 0), s->key->str, (gssize)s->key->len);
        lead = ABS(lead);
    }
    return leader;
}

/* True if the members have enough of the gain. */
static bool gather(const search *s, ff_family *family)
{
    g_autoptr(GString) key = elect_key(s, family->trait);
    double gain = 0;
    family->count = 0;
    for (const gainer *band = s->small; band < s->end; band++) {
        bool *is_member = &family->members[band->band];
        *is_member = ff_series_band_peak(&s->heap->censuses, band->band) > 0 &&
                     write_key(s, band->band, family->trait) && g_string_equal(key, s->key);
        if (*is_member && family->count++ == 0)
            family->band = band->band;
        gain += *is_member ? (double)band->gain : 0;
    }
    return gain >= LEAST_SHARE * s->small_gain;
}

static char *common_start(const ff_heap *heap, const ff_family *family)
{
    const char *name = ff_band_frame(heap, family->band)->name;
    size_t length = strlen(name);
    for (uint32_t band = 0; band < heap->band_count; band++)
        while (family->members[band] && strncmp(name, ff_band_frame(heap, band)->name, length) != 0)
            length--;
    const char *end;
    g_utf8_validate_len(name, length, &end);
    return g_strdup_printf("%.*s*", (int)(end - name), name);
}

static void name_family(const ff_heap *heap, ff_family *family)
{
    const ff_frame *frame = ff_band_frame(heap, family->band);
    if (family->trait == FF_SHARE_FUNCTION || family->trait == FF_SHARE_CALLER) {
        family->frame =
            family->trait == FF_SHARE_CALLER ? ff_band_caller(heap, family->band) : frame;
        family->name = ff_title_name(family->frame->full);
    } else if (family->trait == FF_SHARE_STEM) {
        family->name = common_start(heap, family);
    } else {
        family->name = g_strdup(family->trait == FF_SHARE_MODULE ? frame->module : "small bands");
    }
}

bool ff_find_family(const ff_heap *heap, ff_family *family, GError **error)
{
    *family = (ff_family){.members = FF_NEW(bool, heap->band_count, error)};
    if (!family->members)
        return false;
    g_auto(search) s = {heap, FF_NEW(gainer, heap->band_count, error), .key = g_string_new(NULL)};
    if (!s.bands)
        return false;
    find_small_bands(&s);
    for (; s.small_gain > 0 && family->trait < FF_TRAITS; family->trait++) {
        if (gather(&s, family)) {
            name_family(heap, family);
            return true;
        }
    }
    ff_family_clear(family);
    return true;
}

void ff_family_clear(ff_family *family)
{
    g_free(family->members);
    g_free(family->name);
    *family = (ff_family){0};
}
