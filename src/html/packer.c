#include "html/packer.h"

#include "base/memory.h"
#include "compare/change.h"
#include "profile/function.h"
#include "profile/source_url.h"
#include "profile/spellings.h"

static bool choose_nodes(ff_packer *packer, GError **error)
{
    const ff_profile *profile = packer->profile;
    g_autofree bool *weighty = ff_profile_weighty_nodes(profile, error);
    if (!weighty)
        return false;
    packer->nodes = FF_NEW(uint32_t, profile->node_count, error);
    if (!packer->nodes)
        return false;
    packer->nodes[packer->node_count++] = FF_ROOT;
    for (ff_walk walk = {0}; ff_walk_next(profile, &walk);)
        if (!walk.leaving && weighty[walk.node])
            packer->nodes[packer->node_count++] = walk.node;
    return true;
}

static bool choose_frames(ff_packer *packer, GError **error)
{
    const ff_profile *profile = packer->profile;
    packer->frames = FF_NEW(uint32_t, profile->frames.count, error);
    if (!packer->frames)
        return false;
    packer->frame_places = FF_NEW(uint32_t, profile->frames.count, error);
    if (!packer->frame_places)
        return false;
    for (uint32_t i = 1; i < packer->node_count; i++) {
        uint32_t frame = profile->nodes[packer->nodes[i]].frame;
        if (packer->frame_places[frame])
            continue;
        packer->frames[packer->frame_count++] = frame;
        packer->frame_places[frame] = packer->frame_count;
    }
    return true;
}

bool ff_packer_init(ff_packer *packer, const ff_profile *profile, GError **error)
{
    *packer = (ff_packer){.profile = profile};
    ff_arrays_init(&packer->arrays);
    if (!ff_groups_init(&packer->functions, profile, FF_BY_FUNCTION, 0, error))
        return false;
    return choose_nodes(packer, error) && choose_frames(packer, error);
}

void ff_packer_clear(ff_packer *packer)
{
    ff_arrays_clear(&packer->arrays);
    ff_groups_clear(&packer->functions);
    ff_names_clear(&packer->swatches);
    g_free(packer->nodes);
    g_free(packer->frames);
    g_free(packer->frame_places);
    g_clear_error(&packer->failure);
}

static const ff_node *node_at(const ff_packer *packer, uint32_t place)
{
    return &packer->profile->nodes[packer->nodes[place]];
}

static json_t *pack_node_frames(ff_packer *packer)
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->node_count);
    ff_arrays_put(&packer->arrays, 0);
    for (uint32_t i = 1; i < packer->node_count; i++)
        ff_arrays_put(&packer->arrays, packer->frame_places[node_at(packer, i)->frame] - 1);
    return id;
}

/* How many frames of the previous stack to leave: small numbers, which pack well. */
static json_t *pack_node_returns(ff_packer *packer)
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->node_count);
    ff_arrays_put(&packer->arrays, 0);
    for (uint32_t i = 1; i < packer->node_count; i++)
        ff_arrays_put(&packer->arrays,
                      node_at(packer, i - 1)->depth + 1 - node_at(packer, i)->depth);
    return id;
}

/* For each node, the sides on which a stack ends there, in any metric. */
static json_t *pack_sides(ff_packer *packer)
{
    const ff_profile *pair = packer->profile;
    json_t *id = ff_arrays_begin(&packer->arrays, packer->node_count);
    for (uint32_t i = 0; i < packer->node_count; i++) {
        int sides = 0;
        for (int column = 0; column < pair->column_count; column++)
            if (pair->columns[column].self[packer->nodes[i]])
                sides |= column < pair->pair_offset ? FF_SIDE_AFTER : FF_SIDE_BEFORE;
        ff_arrays_put(&packer->arrays, sides);
    }
    return id;
}

static json_t *pack_guesses(ff_packer *packer)
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->node_count);
    for (uint32_t i = 0; i < packer->node_count; i++)
        ff_arrays_put(&packer->arrays, node_at(packer, i)->guessed);
    return id;
}

static int compare_places(const void *first, const void *second, void *packer)
{
    return ff_compare_frames(ff_packer_frame(packer, *(const uint32_t *)first),
                             ff_packer_frame(packer, *(const uint32_t *)second));
}

/* Each frame's place by name. JavaScript would order the names by UTF-16, and not as boxes are. */
static bool pack_ranks(ff_packer *packer, json_t *data, GError **error)
{
    g_autofree uint32_t *order = FF_NEW(uint32_t, packer->frame_count, error);
    if (!order)
        return false;
    g_autofree uint32_t *ranks = FF_NEW(uint32_t, packer->frame_count, error);
    if (!ranks)
        return false;
    for (uint32_t i = 0; i < packer->frame_count; i++)
        order[i] = i;
    ff_sort(order, packer->frame_count, sizeof *order, compare_places, packer);
    for (uint32_t i = 0; i < packer->frame_count; i++)
        ranks[order[i]] = i;
    json_object_set_new(data, "ranks", ff_arrays_begin(&packer->arrays, packer->frame_count));
    for (uint32_t i = 0; i < packer->frame_count; i++)
        ff_arrays_put(&packer->arrays, ranks[i]);
    return true;
}

/* [full name, name, module, source, function, link, own, each spelling]; a spelling that is the
 * same as the one before it, or the first as the full name, is "". */
static json_t *pack_frame(const ff_packer *packer, uint32_t place, const char *source_url)
{
    const ff_frame *frame = ff_packer_frame(packer, place);
    g_autofree char *link = ff_frame_url(source_url, frame);
    json_t *packed =
        json_pack("[s, s, s, s, I, o, b]", frame->full, frame->name, frame->module, frame->source,
                  (json_int_t)ff_packer_function(packer, place), ff_json_text(link ? link : ""),
                  ff_frame_is_own(&packer->profile->frames, frame));
    g_auto(ff_spellings) spellings = ff_spellings_of(frame);
    const char *previous = frame->full;
    for (int i = 0; i < FF_SPELLINGS; i++) {
        const char *text = spellings.texts[i];
        json_array_append_new(packed, json_string(strcmp(text, previous) == 0 ? "" : text));
        previous = text;
    }
    return packed;
}

bool ff_pack_tree(ff_packer *packer, const char *source_url, json_t *data, GError **error)
{
    json_object_set_new(data, "nodeFrames", pack_node_frames(packer));
    json_object_set_new(data, "nodeReturns", pack_node_returns(packer));
    json_object_set_new(data, "guesses", pack_guesses(packer));
    if (packer->profile->pair_offset)
        json_object_set_new(data, "sides", pack_sides(packer));
    json_t *frames = json_array();
    for (uint32_t i = 0; i < packer->frame_count; i++)
        json_array_append_new(frames, pack_frame(packer, i, source_url));
    json_object_set_new(data, "frames", frames);
    return pack_ranks(packer, data, error);
}

int64_t ff_packer_swatch(ff_packer *packer, ff_colour light, ff_colour dark)
{
    if (packer->failure)
        return 0;
    const ff_colour pair[] = {light, dark};
    ff_bytes key = {(const char *)pair, sizeof pair};
    return ff_names_add(&packer->swatches, key, &packer->failure);
}

bool ff_pack_swatches(const ff_packer *packer, json_t *data, GError **error)
{
    if (packer->failure)
        return ff_fail_with(error, packer->failure);
    g_autoptr(json_t) list = json_array();
    json_object_set(data, "swatches", list);
    for (uint32_t i = 0; i < packer->swatches.count; i++) {
        ff_colour pair[2];
        memcpy(pair, packer->swatches.items[i].text, sizeof pair);
        json_t *colours = json_array();
        for (size_t theme = 0; theme < G_N_ELEMENTS(pair); theme++) {
            json_array_append_new(colours, json_sprintf("#%06x", pair[theme]));
            json_array_append_new(colours, json_sprintf("#%06x", ff_colour_ink(pair[theme])));
        }
        json_array_append_new(list, colours);
    }
    return true;
}
