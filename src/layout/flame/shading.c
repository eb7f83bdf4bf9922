#include "layout/flame/shading.h"

#include "base/memory.h"
#include "blame/blame.h"
#include "compare/wording.h"
#include "profile/summary.h"

#include <math.h>

/* Shares become weights of this many parts. */
#define NORMAL_TOTAL 1e12

/* Both sides' widths together must fit in 63 bits. */
static double width_of_change(const ff_comparison *c)
{
    if (c->normalize)
        return NORMAL_TOTAL;
    int64_t larger = MAX(ff_before(c)->total, ff_at_baseline_speed(c, ff_after(c)->total));
    return larger > INT64_MAX / 4 ? 0.25 : 1;
}

static double larger_side(const ff_comparison *c, int64_t before, int64_t after)
{
    if (c->normalize)
        return MAX(ff_share(before, ff_before(c)->total), ff_share(after, ff_after(c)->total));
    return (double)MAX(before, ff_at_baseline_speed(c, after));
}

static ff_change function_change(const ff_shading *shading, uint32_t function)
{
    return ff_function_change(shading->comparison, shading->functions.keys.items[function].value,
                              shading->function_before[function].self,
                              shading->function_after[function].self);
}

static ff_change change_of_nodes_function(const ff_shading *shading, uint32_t node)
{
    return function_change(shading,
                           ff_group_of_node(&shading->functions, shading->comparison->pair, node));
}

static bool find_costs(ff_shading *s, GError **error)
{
    const ff_comparison *c = s->comparison;
    const ff_profile *pair = c->pair;
    if (!ff_groups_init(&s->functions, pair, FF_BY_FUNCTION, 0, error))
        return false;
    s->function_after = ff_group_costs(&s->functions, pair, c->column, error);
    if (!s->function_after)
        return false;
    s->function_before = ff_group_costs(&s->functions, pair, c->column + pair->pair_offset, error);
    if (!s->function_before)
        return false;
    s->before = ff_profile_totals(pair, ff_before(c)->self, error);
    if (!s->before)
        return false;
    s->after = ff_profile_totals(pair, ff_after(c)->self, error);
    return s->after != NULL;
}

static bool find_widths(ff_shading *s, GError **error)
{
    const ff_comparison *c = s->comparison;
    s->own_width = FF_NEW(int64_t, c->pair->node_count, error);
    if (!s->own_width)
        return false;
    double scale = width_of_change(c);
    for (uint32_t node = 1; node < c->pair->node_count; node++)
        s->own_width[node] =
            llround(scale * larger_side(c, ff_before(c)->self[node], ff_after(c)->self[node]));
    s->width = ff_profile_totals(c->pair, s->own_width, error);
    return s->width != NULL;
}

/* Blame as the tests had it: an own function that only one side has counts as its caller, unless it
 * was tested. */
static ff_culprit *find_culprits(const ff_shading *s, GError **error)
{
    const ff_comparison *c = s->comparison;
    const ff_frames *frames = &c->pair->frames;
    g_autofree uint8_t *sides = ff_sides_of_frames(c->pair, s->sides, error);
    g_autofree bool *own = sides ? FF_NEW(bool, frames->count, error) : NULL;
    if (!own)
        return NULL;
    for (uint32_t i = 0; i < frames->count; i++)
        own[i] = ff_frame_is_own(frames, &frames->items[i]) &&
                 (sides[i] == FF_BOTH_SIDES || ff_effect_of(c->repeats, i));
    return ff_blame(c->pair, c->column, own, error);
}

/* A node's part in its culprit's change, scaled so that the parts add up to that change. `before`
 * and `after` are the culprit's blame. */
static int64_t part_of_change(const ff_comparison *c, uint32_t node, ff_culprit culprit,
                              int64_t before, int64_t after)
{
    const ff_effect *effect = culprit.node == FF_ROOT
                                  ? ff_effect_of_part(c->repeats, culprit.part)
                                  : ff_effect_of(c->repeats, c->pair->nodes[culprit.node].frame);
    if (!effect || !effect->significant)
        return 0;
    double change = (double)ff_weight_of_cost(&ff_after(c)->metric, effect->change);
    double share = ff_share(ff_after(c)->self[node], after);
    return llround(fmax((double)before + change, 0) * share) - ff_before(c)->self[node];
}

static bool share_out_changes(ff_shading *s, const ff_culprit *culprits, GError **error)
{
    const ff_comparison *c = s->comparison;
    const ff_profile *pair = c->pair;
    g_autofree int64_t *before =
        ff_group_blame(&s->functions, pair, culprits, c->column + pair->pair_offset, error);
    g_autofree int64_t *after =
        before ? ff_group_blame(&s->functions, pair, culprits, c->column, error) : NULL;
    if (!after)
        return false;
    for (uint32_t node = 1; node < pair->node_count; node++) {
        ff_culprit culprit = culprits[node];
        uint32_t group = ff_group_of_culprit(&s->functions, pair, culprit);
        s->own_proven[node] = part_of_change(c, node, culprit, before[group], after[group]);
        s->blamed[node] += s->own_proven[node];
        if (culprit.node != node)
            s->blamed[culprit.node] += s->own_proven[node];
    }
    return true;
}

/* Of repeats, only what the significant functions are blamed for counts as changed. */
static bool find_proven_changes(ff_shading *s, GError **error)
{
    const ff_profile *pair = s->comparison->pair;
    s->own_proven = FF_NEW(int64_t, pair->node_count, error);
    s->blamed = s->own_proven ? FF_NEW(int64_t, pair->node_count, error) : NULL;
    g_autofree ff_culprit *culprits = s->blamed ? find_culprits(s, error) : NULL;
    if (!culprits || !share_out_changes(s, culprits, error))
        return false;
    s->proven = ff_profile_totals(pair, s->own_proven, error);
    return s->proven != NULL;
}

bool ff_shading_init(ff_shading *shading, const ff_comparison *comparison, GError **error)
{
    *shading = (ff_shading){.comparison = comparison};
    if (!find_costs(shading, error) || !find_widths(shading, error))
        return false;
    shading->sides = ff_sides_of_nodes(comparison->pair, error);
    return shading->sides && (!comparison->repeats || find_proven_changes(shading, error));
}

void ff_shading_clear(ff_shading *shading)
{
    ff_groups_clear(&shading->functions);
    g_free(shading->function_before);
    g_free(shading->function_after);
    g_free(shading->own_width);
    g_free(shading->width);
    g_free(shading->before);
    g_free(shading->after);
    g_free(shading->sides);
    g_free(shading->own_proven);
    g_free(shading->proven);
    g_free(shading->blamed);
}

ff_presence ff_shading_presence(const ff_shading *shading, uint32_t node)
{
    return ff_presence_of(shading->sides[node] & FF_SIDE_BEFORE,
                          shading->sides[node] & FF_SIDE_AFTER);
}

static int shade_of(double change, double whole)
{
    static const double least_part[FF_STRONGEST_SHADE] = {0, 0.1, 0.3, 0.6};
    if (change == 0)
        return 0;
    int strength = 1;
    while (strength < FF_STRONGEST_SHADE && fabs(change) / whole >= least_part[strength])
        strength++;
    return change < 0 ? -strength : strength;
}

int ff_shade_of_function(const ff_shading *shading, uint32_t function)
{
    ff_change change = function_change(shading, function);
    return shade_of(change.noise ? 0 : change.amount,
                    larger_side(shading->comparison, shading->function_before[function].total,
                                shading->function_after[function].total));
}

/* The change of a box with all that stands on it, or 0 if that is noise. */
static double box_change(const ff_shading *shading, uint32_t node)
{
    if (shading->proven)
        return (double)shading->proven[node];
    ff_change change =
        ff_change_of(shading->comparison, shading->before[node], shading->after[node]);
    return change.noise ? 0 : change.amount;
}

/* The change that is the frame's own, or 0 if that is noise. */
static double own_change(const ff_shading *shading, uint32_t node)
{
    const ff_comparison *c = shading->comparison;
    /* A reversed tree has all self cost at its roots, and the callers say where it arose. */
    bool whole_box = c->pair->reversed || ff_shading_presence(shading, node) != FF_ON_BOTH_SIDES;
    if (shading->proven)
        return (double)(whole_box ? shading->proven[node] : shading->blamed[node]);
    ff_change change = whole_box
                           ? ff_change_of(c, shading->before[node], shading->after[node])
                           : ff_change_of(c, ff_before(c)->self[node], ff_after(c)->self[node]);
    if (!change.noise)
        return change.amount;
    /* A real change that is spread over many stacks can be within noise on each. */
    ff_change overall = change_of_nodes_function(shading, node);
    return !overall.noise && overall.amount * change.amount > 0 ? change.amount : 0;
}

int ff_shade_of_node(const ff_shading *shading, uint32_t node)
{
    double width = (double)shading->width[node] / width_of_change(shading->comparison);
    int shade = node == FF_ROOT ? 0 : shade_of(own_change(shading, node), width);
    double whole = box_change(shading, node);
    if (ABS(shade) > 1 || whole == 0)
        return shade;
    return whole > 0 ? 1 : -1;
}

/* Blue against red-orange, with lightness for strength, survives every common colour blindness. */
ff_colour ff_shade_colour(const ff_style *style, int shade)
{
    static const ff_colour scales[][2 * FF_STRONGEST_SHADE + 1] = {
        [FF_THEME_LIGHT] = {0x1F63B0, 0x5B9FDB, 0x9CC8EE, 0xCBE1F5, 0xE7E8EA, 0xFBDCC6, 0xF9B78D,
                            0xEE8250, 0xC43A16},
        [FF_THEME_DARK] = {0x6DB6FA, 0x3F8AD2, 0x2F6194, 0x32485F, 0x363A42, 0x5F4438, 0x94502D,
                           0xD2672F, 0xFF9257},
    };
    return scales[style->theme][shade + FF_STRONGEST_SHADE];
}

GArray *ff_shading_key(const ff_style *style)
{
    ff_colour colours[2 * FF_STRONGEST_SHADE + 1];
    for (int shade = -FF_STRONGEST_SHADE; shade <= FF_STRONGEST_SHADE; shade++)
        colours[shade + FF_STRONGEST_SHADE] = ff_shade_colour(style, shade);
    GArray *key = ff_legend_new();
    const ff_colour *same = colours + FF_STRONGEST_SHADE;
    ff_legend_add(key, "fell, or gone", NULL, colours, FF_STRONGEST_SHADE - 1);
    ff_legend_add(key, "fell in callees, or a little", NULL, same - 1, 1);
    ff_legend_add(key, "same, or noise", NULL, same, 1);
    ff_legend_add(key, "grew in callees, or a little", NULL, same + 1, 1);
    ff_legend_add(key, "grew, or new", NULL, same + 2, FF_STRONGEST_SHADE - 1);
    return key;
}

static void describe_repeats(const ff_comparison *c, ff_heading *heading)
{
    g_autofree char *reach = ff_repeats_reach(c);
    g_autofree char *basis = ff_repeats_basis(c->repeats);
    if (reach)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "%s", reach);
    ff_notices_add(heading->captions, FF_NOTICE_CAPTION, "%s", basis);
}

void ff_describe_comparison(const ff_comparison *c, const ff_style *style,
                            const ff_notices *notices, ff_heading *heading)
{
    const ff_profile *pair = c->pair;
    g_autofree char *title = ff_run_title(&pair->run);
    g_autofree char *before = ff_style_side(style, FF_BEFORE, pair->baseline.input);
    g_autofree char *after = ff_style_side(style, FF_AFTER, pair->run.input);
    g_autofree char *inputs = NULL;
    if (style->side_names[FF_BEFORE] || style->side_names[FF_AFTER])
        inputs = g_strdup_printf("%s → %s", before ? before : "before", after);
    else if (before)
        inputs = g_strdup_printf("from %s to %s", before, after);
    ff_heading_init(heading, style, title, inputs, notices, c->column);
    heading->summary = ff_change_summary(c);
    heading->findings = &c->findings;
    if (ff_before(c)->metric.estimated || ff_after(c)->metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);
    if (c->repeats)
        describe_repeats(c, heading);
}
