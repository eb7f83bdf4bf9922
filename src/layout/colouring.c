#include "layout/colouring.h"

#include "base/memory.h"
#include "layout/palette.h"
#include "profile/spellings.h"

/* A group is worth a place in the legend for its self cost, or with less for its wide boxes. */
#define SMALLEST_SELF_SHARE 0.005
#define SMALLEST_SELF_SHARE_IF_WIDE 0.001
#define WIDE_SHARE 0.02

/* So many of the widest own groups lead the legend, however little self cost they have. */
#define OWN_GROUPS_FIRST 5
#define SMALLEST_OWN_FIGURE 0.01

/* How far own code that the legend leaves out goes towards grey. */
#define UNLISTED_DULLNESS 0.4

static bool is_function(const ff_frame *frame)
{
    return !(frame->flags & FF_FRAME_SYNTHETIC);
}

static bool is_ghc_root(const ff_frame *frame)
{
    return strcmp(frame->module, "MAIN") == 0;
}

/* Replaces `key` with the bytes that the frame's group is known by. A C++ program is one module, so
 * its namespaces stand in, unless the module's colour was asked for. */
static void find_key(const ff_colouring *colouring, const ff_frame *frame, GString *key)
{
    ff_group_key(key, frame, colouring->by, colouring->style->module_depth);
    if (colouring->by != FF_BY_MODULE || ff_palette_pinned(colouring->style, key->str))
        return;
    ff_bytes namespace = ff_frame_namespace(frame);
    if (namespace.length)
        g_string_printf(key, "%.*s" FF_IN_NAMESPACE, (int)namespace.length, namespace.data);
}

static bool find_groups(const ff_colouring *colouring, const ff_profile *profile, ff_groups *groups,
                        GError **error)
{
    groups->of_frame = FF_NEW(uint32_t, profile->frames.count, error);
    if (!groups->of_frame)
        return false;
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t frame = 0; frame < profile->frames.count; frame++) {
        find_key(colouring, &profile->frames.items[frame], key);
        uint32_t group = ff_names_add(&groups->keys, (ff_bytes){key->str, key->len}, error);
        if (group == FF_NONE)
            return false;
        /* A group with any own code is own. */
        uint32_t *sample = &groups->keys.items[group].value;
        if (*sample == FF_NONE ||
            (profile->frames.items[frame].own && !profile->frames.items[*sample].own))
            *sample = frame;
        groups->of_frame[frame] = group;
    }
    return true;
}

typedef struct {
    const ff_name *key;
    const char *name; /* as the legend spells it */
    int64_t self, total;
    bool is_own, leads;
} candidate;

static bool is_worth_listing(const ff_frame *frame, bool is_own, ff_cost cost, int64_t whole)
{
    if (!is_function(frame))
        return false;
    bool is_wide = ff_share(cost.total, whole) >= WIDE_SHARE && !is_ghc_root(frame);
    if (is_wide && is_own)
        return true;
    return ff_share(cost.self, whole) >=
           (is_wide ? SMALLEST_SELF_SHARE_IF_WIDE : SMALLEST_SELF_SHARE);
}

/* Ties go by name, so that the order of the input does not matter. */
static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first;
    const candidate *b = second;
    if (a->leads != b->leads)
        return a->leads ? -1 : 1;
    if (a->self != b->self)
        return a->self > b->self ? -1 : 1;
    return strcmp(a->name, b->name);
}

static int compare_totals(const void *first, const void *second)
{
    const candidate *a = first;
    const candidate *b = second;
    if (a->total != b->total)
        return a->total > b->total ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void choose_leaders(GArray *candidates)
{
    g_array_sort(candidates, compare_totals);
    guint count = 0;
    for (guint i = 0; i < candidates->len && count < OWN_GROUPS_FIRST; i++) {
        candidate *c = &g_array_index(candidates, candidate, i);
        c->leads = c->is_own;
        count += c->leads;
    }
}

/* Of candidates, in the legend's order. NULL on failure. */
static GArray *choose_listed(const ff_colouring *colouring, const ff_profile *profile, int column,
                             const ff_groups *groups, GError **error)
{
    int64_t whole = profile->columns[column].total;
    /* Totals only tell which groups have wide boxes. */
    int64_t thinnest_box = MAX(whole / colouring->style->width, 1);
    g_autofree ff_cost *costs = ff_group_rough_costs(groups, profile, column, thinnest_box, error);
    if (!costs)
        return NULL;
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(candidate));
    for (uint32_t group = 0; group < groups->keys.count; group++) {
        const ff_frame *frame = ff_group_frame(groups, profile, group);
        const ff_name *key = &groups->keys.items[group];
        candidate c = {key, colouring->by == FF_BY_MODULE ? key->text : frame->full,
                       costs[group].self, costs[group].total,
                       .is_own = colouring->has_libraries && frame->own};
        if (is_worth_listing(frame, c.is_own, costs[group], whole))
            g_array_append_val(chosen, c);
    }
    choose_leaders(chosen);
    g_array_sort(chosen, compare_candidates);
    return g_array_set_size(chosen, MIN(chosen->len, FF_LEGEND_SIZE));
}

static const char *caption_for(const ff_colouring *colouring, const char *const *names,
                               size_t count)
{
    if (colouring->by != FF_BY_MODULE)
        return "Self cost by function:";
    for (size_t i = 0; i < count && colouring->style->module_depth == 0; i++)
        if (g_str_has_suffix(names[i], FF_IN_NAMESPACE))
            return "Self cost by module or namespace:";
    return "Self cost by module:";
}

static ff_tones tones_of(const ff_colouring *colouring)
{
    return colouring->has_libraries ? FF_STRONG_TONES : FF_ALL_TONES;
}

static ff_colour pale_unless_own(const ff_colouring *colouring, ff_colour colour, bool is_own)
{
    return is_own || !colouring->has_libraries ? colour
                                               : ff_style_washed_out(colouring->style, colour);
}

static ff_colour fixed_colour(const ff_colouring *colouring, const char *name, bool is_own)
{
    ff_colour colour =
        ff_palette_usual(colouring->style, is_own ? tones_of(colouring) : FF_ALL_TONES, name);
    return ff_palette_pinned(colouring->style, name) ? colour
                                                     : pale_unless_own(colouring, colour, is_own);
}

/* Own groups and libraries cannot be mistaken for each other, so each has all the hues. */
static void assign_colours(const ff_colouring *colouring, const GArray *chosen, bool own,
                           ff_colour *colours)
{
    const candidate *items = (const void *)chosen->data;
    const char *names[FF_LEGEND_SIZE];
    ff_colour assigned[FF_LEGEND_SIZE];
    size_t count = 0;
    for (guint i = 0; i < chosen->len; i++)
        if (items[i].is_own == own)
            names[count++] = items[i].name;
    ff_tones tones = own || !colouring->has_libraries ? tones_of(colouring) : FF_ONE_TONE;
    ff_palette_assign(colouring->style, tones, names, count, assigned);
    for (guint i = 0, next = 0; i < chosen->len; i++)
        if (items[i].is_own == own)
            colours[i] = assigned[next++];
}

static bool build_legend(ff_colouring *colouring, const GArray *chosen, int64_t whole,
                         GError **error)
{
    const ff_style *style = colouring->style;
    const char *names[FF_LEGEND_SIZE] = {NULL};
    ff_colour colours[FF_LEGEND_SIZE] = {0};
    for (guint i = 0; i < chosen->len; i++)
        names[i] = g_array_index(chosen, candidate, i).name;
    assign_colours(colouring, chosen, true, colours);
    assign_colours(colouring, chosen, false, colours);

    int64_t unlisted = whole;
    ff_legend_add(colouring->legend, NULL, caption_for(colouring, names, chosen->len), NULL, 0);
    for (guint i = 0; i < chosen->len; i++) {
        const candidate *c = &g_array_index(chosen, candidate, i);
        ff_bytes key = {c->key->text, c->key->length};
        if (ff_names_add(&colouring->listed, key, error) == FF_NONE)
            return false;
        colouring->listed.items[i].value = colours[i];
        ff_colour swatch = ff_palette_is_fixed(style, c->name)
                               ? fixed_colour(colouring, c->name, c->is_own)
                               : pale_unless_own(colouring, colours[i], c->is_own);
        ff_legend_add_share(colouring->legend, c->name[0] ? c->name : FF_NO_MODULE,
                            ff_share(c->self, whole), swatch);
        /* Own code may cause much and do little itself, and a figure would make light of it. */
        if (c->is_own && ff_share(c->self, whole) < SMALLEST_OWN_FIGURE)
            g_array_index(colouring->legend, ff_legend_entry, i + 1).figure[0] = '\0';
        unlisted -= c->self;
    }
    if (ff_share(unlisted, whole) >= SMALLEST_SELF_SHARE_IF_WIDE)
        ff_legend_add_other(colouring->legend, style, ff_share(unlisted, whole));
    return true;
}

static bool has_modules(const ff_profile *profile)
{
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (profile->frames.items[i].module[0])
            return true;
    return false;
}

/* GHC lists libraries' constants that cost nothing, and these do not count. */
static bool has_libraries(const ff_profile *profile, int column)
{
    for (uint32_t node = 1; profile->frames.has_own && node < profile->node_count; node++) {
        const ff_frame *frame = ff_profile_frame(profile, node);
        bool is_seen = profile->nodes[node].first_child || profile->columns[column].self[node] > 0;
        if (!frame->own && is_seen && is_function(frame) && !is_ghc_root(frame))
            return true;
    }
    return false;
}

bool ff_colouring_init(ff_colouring *colouring, const ff_profile *profile, int column,
                       const ff_style *style, GError **error)
{
    bool by_module = style->colour_by == FF_COLOUR_BY_MODULE && has_modules(profile);
    *colouring = (ff_colouring){.style = style,
                                .by = by_module ? FF_BY_MODULE : FF_BY_FUNCTION,
                                .has_libraries = has_libraries(profile, column),
                                .legend = ff_legend_new()};
    if (style->colour_by == FF_COLOUR_BY_NONE)
        return true;
    g_auto(ff_groups) groups = {0};
    if (!find_groups(colouring, profile, &groups, error))
        return false;
    g_autoptr(GArray) chosen = choose_listed(colouring, profile, column, &groups, error);
    if (!chosen)
        return false;
    return build_legend(colouring, chosen, profile->columns[column].total, error);
}

void ff_colouring_clear(ff_colouring *colouring)
{
    ff_names_clear(&colouring->listed);
    g_clear_pointer(&colouring->legend, g_array_unref);
}

uint32_t ff_colouring_place(const ff_colouring *colouring, const ff_frame *frame)
{
    g_autoptr(GString) key = g_string_new(NULL);
    find_key(colouring, frame, key);
    return ff_names_find(&colouring->listed, (ff_bytes){key->str, key->len});
}

/* It keeps its hue, but cannot pass for a group of the legend. */
static ff_colour unlisted_fill(const ff_colouring *colouring, const ff_frame *frame,
                               ff_colour usual)
{
    const ff_style *style = colouring->style;
    if (is_ghc_root(frame))
        return ff_style_grey(style);
    if (frame->own)
        return ff_colour_mix(usual, ff_style_theme(style)->neutral, UNLISTED_DULLNESS);
    return ff_style_washed_out(style, colouring->has_libraries ? ff_style_washed_out(style, usual)
                                                               : usual);
}

static ff_colour fill_of(const ff_colouring *colouring, const ff_frame *frame, bool vivid)
{
    const ff_style *style = colouring->style;
    bool is_strong = vivid || frame->own;
    if (!is_function(frame))
        return ff_style_theme(style)->neutral;
    if (style->colour_by == FF_COLOUR_BY_NONE)
        return pale_unless_own(colouring, FF_PLAIN_COLOUR, is_strong);
    g_autoptr(GString) key = g_string_new(NULL);
    find_key(colouring, frame, key);
    const char *name = colouring->by == FF_BY_MODULE ? key->str : frame->full;
    /* What is highlighted must stand out from the grey of the rest. */
    if (vivid && !name[0])
        return FF_PLAIN_COLOUR;
    if (ff_palette_is_fixed(style, name))
        return fixed_colour(colouring, name, is_strong);

    uint32_t place = ff_names_find(&colouring->listed, (ff_bytes){key->str, key->len});
    ff_colour colour = place == FF_NONE ? ff_palette_usual(style, tones_of(colouring), name)
                                        : colouring->listed.items[place].value;
    if (place == FF_NONE && !vivid)
        return unlisted_fill(colouring, frame, colour);
    if (colouring->by == FF_BY_MODULE)
        colour = ff_palette_vary(colour, frame->name);
    return pale_unless_own(colouring, colour, is_strong);
}

ff_colour ff_colouring_fill(const ff_colouring *colouring, const ff_frame *frame)
{
    return fill_of(colouring, frame, false);
}

ff_colour ff_colouring_vivid_fill(const ff_colouring *colouring, const ff_frame *frame)
{
    return fill_of(colouring, frame, true);
}
