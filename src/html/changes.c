#include "html/changes.h"

#include "base/memory.h"
#include "blame/blame.h"
#include "compare/wording.h"

/* In the order of MARKS in page/diff.js. */
enum { NO_MARK, MARK_UNTESTED, MARK_NOISE, MARK_GONE, MARK_NEW };

typedef struct {
    ff_packer *packer;
    const ff_shading *shading;
    /* By function. */
    int64_t *blame_before, *blame_after;
    uint8_t *sides;
} change_packer;

static void change_packer_clear(change_packer *p)
{
    g_free(p->blame_before);
    g_free(p->blame_after);
    g_free(p->sides);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(change_packer, change_packer_clear)

static int64_t *blame_of_functions(const ff_packer *packer, int column, GError **error)
{
    g_autofree ff_culprit *culprits = ff_blame(packer->profile, column, NULL, error);
    if (!culprits)
        return NULL;
    return ff_group_blame(&packer->functions, packer->profile, culprits, column, error);
}

static bool survey_functions(change_packer *p, GError **error)
{
    const ff_profile *pair = p->packer->profile;
    int column = p->shading->comparison->column;
    p->blame_after = blame_of_functions(p->packer, column, error);
    if (!p->blame_after)
        return false;
    p->blame_before = blame_of_functions(p->packer, column + pair->pair_offset, error);
    if (!p->blame_before)
        return false;
    p->sides = FF_NEW(uint8_t, p->packer->functions.keys.count, error);
    for (uint32_t node = 1; p->sides && node < pair->node_count; node++)
        p->sides[ff_group_of_node(&p->packer->functions, pair, node)] |= p->shading->sides[node];
    return p->sides != NULL;
}

/* As in `diff`'s table: by blame, or for a function that has none by self cost. */
static int mark_of(const change_packer *p, uint32_t place)
{
    const ff_comparison *c = p->shading->comparison;
    uint32_t frame = p->packer->frames[place];
    uint32_t function = ff_packer_function(p->packer, place);
    if (p->sides[function] != FF_BOTH_SIDES)
        return p->sides[function] == FF_SIDE_AFTER ? MARK_NEW : MARK_GONE;
    int64_t before = p->blame_before[function];
    int64_t after = p->blame_after[function];
    if (before == 0 && after == 0) {
        before = p->shading->function_before[function].self;
        after = p->shading->function_after[function].self;
    }
    if (!ff_function_change(c, frame, before, after).noise)
        return NO_MARK;
    return c->repeats && !ff_effect_of(c->repeats, frame) ? MARK_UNTESTED : MARK_NOISE;
}

static json_t *pack_marks(const change_packer *p)
{
    json_t *id = ff_arrays_begin(&p->packer->arrays, p->packer->frame_count);
    for (uint32_t place = 0; place < p->packer->frame_count; place++)
        ff_arrays_put(&p->packer->arrays, mark_of(p, place));
    return id;
}

static json_t *pack_blame(ff_packer *packer, const int64_t *blame)
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->frame_count);
    for (uint32_t place = 0; place < packer->frame_count; place++)
        ff_arrays_put(&packer->arrays, blame[ff_packer_function(packer, place)]);
    return id;
}

/* The arrays hold no sign, so each change is its size and then whether it is a fall. */
static json_t *pack_node_changes(ff_packer *packer, const int64_t *changes)
{
    json_t *id = ff_arrays_begin(&packer->arrays, 2 * (size_t)packer->node_count);
    for (uint32_t place = 0; place < packer->node_count; place++) {
        int64_t change = changes[packer->nodes[place]];
        ff_arrays_put(&packer->arrays, ABS(change));
        ff_arrays_put(&packer->arrays, change < 0);
    }
    return id;
}

static json_t *pack_effect(const ff_comparison *c, const ff_effect *effect)
{
    const ff_metric *metric = &ff_after(c)->metric;
    return json_pack("{s:I, s:I, s:I, s:s, s:b}", "change",
                     (json_int_t)ff_weight_of_cost(metric, effect->change), "low",
                     (json_int_t)ff_weight_of_cost(metric, effect->change - effect->margin), "high",
                     (json_int_t)ff_weight_of_cost(metric, effect->change + effect->margin), "p",
                     c->repeats->exact ? "" : ff_show_p(effect->p).text, "significant",
                     effect->significant);
}

static json_t *pack_tests(ff_packer *packer, const ff_shading *shading)
{
    const ff_comparison *c = shading->comparison;
    json_t *effects = json_object();
    for (uint32_t place = 0; place < packer->frame_count; place++) {
        const ff_effect *effect = ff_effect_of(c->repeats, packer->frames[place]);
        char function[16];
        g_snprintf(function, sizeof function, "%u", ff_packer_function(packer, place));
        if (effect)
            json_object_set_new(effects, function, pack_effect(c, effect));
    }
    json_t *tests = json_pack("{s:f, s:o}", "slowdown", c->repeats->slowdown, "effects", effects);
    json_object_set_new(tests, "own", pack_node_changes(packer, shading->own_proven));
    json_object_set_new(tests, "blamed", pack_node_changes(packer, shading->blamed));
    return tests;
}

bool ff_pack_changes(ff_packer *packer, const ff_shading *shading, json_t *metric, GError **error)
{
    g_auto(change_packer) p = {packer, .shading = shading};
    if (!survey_functions(&p, error))
        return false;
    json_t *changes = json_pack("{s:o}", "marks", pack_marks(&p));
    json_object_set_new(changes, "blameBefore", pack_blame(packer, p.blame_before));
    json_object_set_new(changes, "blameAfter", pack_blame(packer, p.blame_after));
    if (shading->comparison->repeats)
        json_object_set_new(changes, "tests", pack_tests(packer, shading));
    json_object_set_new(metric, "changes", changes);
    return true;
}
