#include "layout/flame/shading.h"

#include "base/memory.h"
#include "profile/short_name.h"
#include "profile/summary.h"

#include <math.h>

enum { HAS_AFTER = 1, HAS_BEFORE = 2 };

/* Shares become weights of this many parts. */
#define NORMAL_TOTAL 1e12

/* Both sides' widths together must fit in 63 bits. */
static double width_of_change(const ff_comparison *c)
{
    if (c->normalize)
        return NORMAL_TOTAL;
    return ff_before(c)->total > INT64_MAX / 4 || ff_after(c)->total > INT64_MAX / 4 ? 0.25 : 1;
}

static double larger_side(const ff_comparison *c, int64_t before, int64_t after)
{
    if (c->normalize)
        return MAX(ff_share(before, ff_before(c)->total), ff_share(after, ff_after(c)->total));
    return (double)MAX(before, after);
}

static void find_widths_and_sides(ff_shading *shading)
{
    const ff_comparison *c = shading->comparison;
    const ff_profile *pair = c->pair;
    double scale = width_of_change(c);
    for (uint32_t node = pair->node_count - 1; node > FF_ROOT; node--) {
        shading->own_width[node] =
            llround(scale * larger_side(c, ff_before(c)->self[node], ff_after(c)->self[node]));
        for (int column = 0; column < pair->column_count; column++)
            if (pair->columns[column].self[node])
                shading->sides[node] |= column < pair->pair_offset ? HAS_AFTER : HAS_BEFORE;
        shading->sides[pair->nodes[node].parent] |= shading->sides[node];
    }
}

bool ff_shading_init(ff_shading *shading, const ff_comparison *comparison, GError **error)
{
    const ff_profile *pair = comparison->pair;
    int column = comparison->column;
    ff_shading *s = shading;
    *s = (ff_shading){.comparison = comparison};
    if (!ff_groups_init(&s->functions, pair, FF_BY_FUNCTION, 0, error) ||
        !(s->function_after = ff_group_costs(&s->functions, pair, column, error)) ||
        !(s->function_before =
              ff_group_costs(&s->functions, pair, column + pair->pair_offset, error)) ||
        !(s->before = ff_profile_totals(pair, ff_before(comparison)->self, error)) ||
        !(s->after = ff_profile_totals(pair, ff_after(comparison)->self, error)) ||
        !(s->own_width = FF_NEW(int64_t, pair->node_count, error)) ||
        !(s->sides = FF_NEW(uint8_t, pair->node_count, error)))
        return false;
    find_widths_and_sides(s);
    return (s->width = ff_profile_totals(pair, s->own_width, error)) != NULL;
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
}

ff_presence ff_shading_presence(const ff_shading *shading, uint32_t node)
{
    return ff_presence_of(shading->sides[node] & HAS_BEFORE, shading->sides[node] & HAS_AFTER);
}

static int shade_of(double change, double whole)
{
    double part = fabs(change) / whole;
    int strength = change == 0 ? 0 : 1 + (part >= 0.1) + (part >= 0.3) + (part >= 0.6);
    return change < 0 ? -strength : strength;
}

static ff_change function_change(const ff_shading *shading, uint32_t function)
{
    return ff_change_of(shading->comparison, shading->function_before[function].self,
                        shading->function_after[function].self);
}

int ff_shade_of_function(const ff_shading *shading, uint32_t function)
{
    ff_change change = function_change(shading, function);
    return shade_of(change.noise ? 0 : change.amount,
                    larger_side(shading->comparison, shading->function_before[function].total,
                                shading->function_after[function].total));
}

int ff_shade_of_node(const ff_shading *shading, uint32_t node)
{
    const ff_comparison *c = shading->comparison;
    /* A reversed tree has all self cost at its roots, and the callers say where it arose. */
    bool whole_box = c->pair->reversed || ff_shading_presence(shading, node) != FF_ON_BOTH_SIDES;
    ff_change change = whole_box
                           ? ff_change_of(c, shading->before[node], shading->after[node])
                           : ff_change_of(c, ff_before(c)->self[node], ff_after(c)->self[node]);
    if (change.noise) {
        /* A real change that is spread over many stacks can be within noise on each. */
        ff_change overall =
            function_change(shading, ff_group_of_node(&shading->functions, c->pair, node));
        if (overall.noise || overall.amount * change.amount <= 0)
            return 0;
    }
    return shade_of(change.amount, (double)shading->width[node] / width_of_change(c));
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
    ff_legend_add(key, NULL, "Self cost:", NULL, 0);
    ff_legend_add(key, "fell, or gone", NULL, colours, FF_STRONGEST_SHADE);
    ff_legend_add(key, "same, or noise", NULL, colours + FF_STRONGEST_SHADE, 1);
    ff_legend_add(key, "grew, or new", NULL, colours + FF_STRONGEST_SHADE + 1, FF_STRONGEST_SHADE);
    ff_legend_add(key, NULL, "Stronger: more of the box changed. Underlined: new or gone.", NULL,
                  0);
    return key;
}

static uint32_t most_changed(const ff_shading *shading)
{
    uint32_t best = FF_NONE;
    double largest = 0;
    for (uint32_t function = 0; function < shading->functions.keys.count; function++) {
        const ff_frame *frame =
            ff_group_frame(&shading->functions, shading->comparison->pair, function);
        double size = fabs(function_change(shading, function).amount);
        if (size > largest && !(frame->flags & FF_FRAME_SYNTHETIC)) {
            best = function;
            largest = size;
        }
    }
    return best;
}

const ff_frame *ff_shading_describe(const ff_shading *shading, const ff_style *style,
                                    const ff_notices *notices, ff_heading *heading)
{
    const ff_comparison *c = shading->comparison;
    const ff_profile *pair = c->pair;
    g_autofree char *title = ff_run_title(&pair->run);
    g_autofree char *inputs =
        pair->baseline.input
            ? g_strdup_printf("from %s to %s", pair->baseline.input, pair->run.input)
            : NULL;
    ff_heading_init(heading, style, title, inputs, notices, c->column);
    heading->summary = ff_change_summary(c);
    if (ff_before(c)->metric.estimated || ff_after(c)->metric.estimated)
        ff_notices_add(heading->captions, FF_NOTICE_CAPTION, FF_ESTIMATE_CAVEAT);

    uint32_t function = most_changed(shading);
    heading->lead = g_strdup(function == FF_NONE ? "No function's self cost changed."
                                                 : "Largest change of self cost:");
    if (function == FF_NONE)
        return NULL;
    const ff_frame *frame = ff_group_frame(&shading->functions, pair, function);
    int64_t before = shading->function_before[function].self;
    int64_t after = shading->function_after[function].self;
    heading->lead_name = ff_title_name(frame->full);
    heading->lead_detail =
        g_strdup_printf("%s (%s%s)", ff_change_show(c, before, after).text,
                        ff_change_show_sides(c, before, after).text,
                        ff_change_of(c, before, after).noise ? ", within noise" : "");
    return frame;
}
