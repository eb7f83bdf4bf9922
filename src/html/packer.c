#include "html/packer.h"

#include "base/memory.h"
#include "profile/short_name.h"

static bool *find_weighty_nodes(const ff_profile *profile, GError **error)
{
    bool *weighty = FF_NEW(bool, profile->node_count, error);
    if (!weighty)
        return NULL;
    for (uint32_t node = profile->node_count - 1; node > FF_ROOT; node--) {
        for (int column = 0; column < profile->column_count; column++)
            if (profile->columns[column].self[node] > 0)
                weighty[node] = true;
        if (weighty[node])
            weighty[profile->nodes[node].parent] = true;
    }
    return weighty;
}

static bool choose_nodes(ff_packer *packer, GError **error)
{
    const ff_profile *profile = packer->profile;
    g_autofree bool *weighty = find_weighty_nodes(profile, error);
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

/* [full name, name, source, function, long label, short label]; a label that is the same as its
 * name is "". */
static json_t *pack_frame(const ff_packer *packer, uint32_t place)
{
    const ff_frame *frame = ff_packer_frame(packer, place);
    g_autofree char *readable = ff_readable_name(ff_bytes_of(frame->full));
    g_autofree char *brief = ff_short_name(frame->name);
    return json_pack("[s, s, s, I, s, s]", frame->full, frame->name, frame->source,
                     (json_int_t)ff_packer_function(packer, place),
                     strcmp(readable, frame->full) != 0 ? readable : "",
                     strcmp(brief, frame->name) != 0 ? brief : "");
}

void ff_pack_tree(ff_packer *packer, json_t *data)
{
    json_object_set_new(data, "nodeFrames", pack_node_frames(packer));
    json_object_set_new(data, "nodeReturns", pack_node_returns(packer));
    json_t *frames = json_array();
    for (uint32_t i = 0; i < packer->frame_count; i++)
        json_array_append_new(frames, pack_frame(packer, i));
    json_object_set_new(data, "frames", frames);
}

json_t *ff_pack_by_node(ff_packer *packer, const int64_t *values)
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->node_count);
    for (uint32_t i = 0; i < packer->node_count; i++)
        ff_arrays_put(&packer->arrays, values[packer->nodes[i]]);
    return id;
}

/* Swatches are few, so only a lack of memory could fail; the first then stands in. */
int64_t ff_packer_swatch(ff_packer *packer, ff_colour light, ff_colour dark)
{
    const ff_colour pair[] = {light, dark};
    uint32_t id =
        ff_names_add(&packer->swatches, (ff_bytes){(const char *)pair, sizeof pair}, NULL);
    return id == FF_NONE ? 0 : id;
}

json_t *ff_pack_swatches(const ff_packer *packer)
{
    json_t *list = json_array();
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
    return list;
}
