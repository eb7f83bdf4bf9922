#include "layout/colouring.h"

#include "layout/palette.h"

#define PLAIN_COLOUR 0xF2B270

/* Less than this is not worth a place in the legend. */
#define SMALLEST_SELF_SHARE 0.001
#define SMALLEST_TOTAL_SHARE 0.02

static bool find_pinned(const ff_style *style, const char *name, ff_colour *colour)
{
    const ff_colour *pinned = style->palette ? g_hash_table_lookup(style->palette, name) : NULL;
    if (pinned)
        *colour = *pinned;
    return pinned != NULL;
}

/* Groups outside the legend keep their hue, washed out so as not to pass for one inside it. */
static ff_colour washed_out(const ff_style *style, ff_colour colour)
{
    const ff_theme *theme = ff_style_theme(style);
    return ff_colour_mix(colour, ff_colour_mix(theme->neutral, theme->background, 0.6), 0.76);
}

static bool is_function(const ff_frame *frame)
{
    return !(frame->flags & FF_FRAME_SYNTHETIC);
}

static bool is_ghc_root(const ff_frame *frame)
{
    return strcmp(frame->module, "MAIN") == 0;
}

/* By self cost; groups with next to none follow, by total, if their boxes are wide. */
static double rank_of(const ff_frame *frame, ff_cost cost, int64_t whole)
{
    double self = ff_share(cost.self, whole);
    double total = ff_share(cost.total, whole);
    if (self >= SMALLEST_SELF_SHARE)
        return 1 + self;
    return total >= SMALLEST_TOTAL_SHARE && !is_ghc_root(frame) ? total : 0;
}

typedef struct {
    uint32_t group;
    double rank;
} candidate;

static size_t choose_listed(const ff_profile *profile, int column, const ff_groups *groups,
                            const ff_cost *costs, candidate best[FF_LEGEND_SIZE + 1])
{
    size_t count = 0;
    for (uint32_t group = 0; group < groups->keys.count; group++) {
        const ff_frame *frame = ff_group_frame(groups, profile, group);
        double rank = rank_of(frame, costs[group], profile->columns[column].total);
        if (rank == 0 || !is_function(frame))
            continue;
        /* Ties go by name, so that the order of the input does not matter. */
        size_t place = count;
        for (; place > 0 && (best[place - 1].rank < rank ||
                             (best[place - 1].rank == rank &&
                              strcmp(groups->keys.items[best[place - 1].group].text,
                                     groups->keys.items[group].text) > 0));
             place--)
            best[place] = best[place - 1];
        best[place] = (candidate){group, rank};
        count = MIN(count + 1, FF_LEGEND_SIZE);
    }
    return count;
}

static void add_other(ff_colouring *colouring, int64_t self, int64_t whole)
{
    static const char *const samples[] = {"a", "b", "d"};
    ff_colour swatches[G_N_ELEMENTS(samples)];
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        swatches[i] = washed_out(colouring->style, ff_palette_usual(samples[i]));
    ff_legend_add(colouring->legend, "other", ff_show_share(ff_share(self, whole)).text, swatches,
                  G_N_ELEMENTS(swatches));
}

static bool build_legend(ff_colouring *colouring, const ff_profile *profile, int column,
                         const ff_groups *groups, const ff_cost *costs, GError **error)
{
    candidate best[FF_LEGEND_SIZE + 1];
    size_t count = choose_listed(profile, column, groups, costs, best);
    const char *names[FF_LEGEND_SIZE] = {NULL};
    ff_colour colours[FF_LEGEND_SIZE];
    for (size_t i = 0; i < count; i++) {
        const ff_name *key = &groups->keys.items[best[i].group];
        if (ff_names_add(&colouring->listed, (ff_bytes){key->text, key->length}, error) == FF_NONE)
            return false;
        names[i] = colouring->by == FF_BY_MODULE
                       ? key->text
                       : ff_group_frame(groups, profile, best[i].group)->full;
    }
    ff_palette_assign(names, count, colours);

    int64_t whole = profile->columns[column].total;
    int64_t unlisted = whole;
    ff_legend_add(
        colouring->legend, NULL,
        colouring->by == FF_BY_MODULE ? "Self cost by module:" : "Self cost by function:", NULL, 0);
    for (size_t i = 0; i < count; i++) {
        int64_t self = costs[best[i].group].self;
        find_pinned(colouring->style, names[i], &colours[i]);
        colouring->listed.items[i].value = colours[i];
        ff_legend_add(colouring->legend, names[i][0] ? names[i] : FF_NO_MODULE,
                      ff_show_share(ff_share(self, whole)).text, &colours[i], 1);
        unlisted -= self;
    }
    if (unlisted > 0)
        add_other(colouring, unlisted, whole);
    return true;
}

static bool has_modules(const ff_profile *profile)
{
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (profile->frames.items[i].module[0])
            return true;
    return false;
}

bool ff_colouring_init(ff_colouring *colouring, const ff_profile *profile, int column,
                       const ff_style *style, GError **error)
{
    bool by_module = style->colour_by == FF_COLOUR_BY_MODULE && has_modules(profile);
    *colouring = (ff_colouring){
        .style = style, .by = by_module ? FF_BY_MODULE : FF_BY_FUNCTION, .legend = ff_legend_new()};
    if (style->colour_by == FF_COLOUR_BY_NONE)
        return true;
    g_auto(ff_groups) groups = {0};
    if (!ff_groups_init(&groups, profile, colouring->by, style->module_depth, error))
        return false;
    /* Totals only tell which groups have wide boxes. */
    int64_t thinnest_box = MAX(profile->columns[column].total / style->width, 1);
    g_autofree ff_cost *costs = ff_group_rough_costs(&groups, profile, column, thinnest_box, error);
    return costs && build_legend(colouring, profile, column, &groups, costs, error);
}

void ff_colouring_clear(ff_colouring *colouring)
{
    ff_names_clear(&colouring->listed);
    g_clear_pointer(&colouring->legend, g_array_unref);
}

uint32_t ff_colouring_place(const ff_colouring *colouring, const ff_frame *frame)
{
    g_autoptr(GString) key = g_string_new(NULL);
    ff_group_key(key, frame, colouring->by, colouring->style->module_depth);
    return ff_names_find(&colouring->listed, (ff_bytes){key->str, key->len});
}

static ff_colour fill_of(const ff_colouring *colouring, const ff_frame *frame, bool vivid)
{
    const ff_style *style = colouring->style;
    if (!is_function(frame))
        return ff_style_theme(style)->neutral;
    if (style->colour_by == FF_COLOUR_BY_NONE)
        return PLAIN_COLOUR;
    uint32_t place = ff_colouring_place(colouring, frame);
    if (place != FF_NONE)
        return colouring->listed.items[place].value;
    g_autoptr(GString) key = g_string_new(NULL);
    ff_group_key(key, frame, FF_BY_MODULE, style->module_depth);
    const char *name = colouring->by == FF_BY_MODULE ? key->str : frame->full;
    ff_colour colour;
    if (find_pinned(style, name, &colour))
        return colour;
    if (!vivid && is_ghc_root(frame))
        return ff_style_grey(style);
    return vivid ? ff_palette_usual(name) : washed_out(style, ff_palette_usual(name));
}

ff_colour ff_colouring_fill(const ff_colouring *colouring, const ff_frame *frame)
{
    return fill_of(colouring, frame, false);
}

ff_colour ff_colouring_vivid_fill(const ff_colouring *colouring, const ff_frame *frame)
{
    return fill_of(colouring, frame, true);
}
