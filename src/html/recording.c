#include "html/recording.h"

#include "base/memory.h"
#include "profile/order.h"

typedef struct {
    ff_arrays *arrays;
    const ff_order *order;
    const uint32_t *node_places; /* by the profile's node */
} lane_packer;

bool ff_has_order(const ff_profile *profile, int column)
{
    for (size_t i = 0; i < profile->sequence->count; i++)
        if (profile->sequence->steps[i].column == column)
            return true;
    return false;
}

/* A measured time is cut at the ends of a range; any other weight is in it wholly or not at all. */
static bool is_sampled(const ff_profile *profile, int column)
{
    for (size_t i = 0; i < profile->sequence->count; i++) {
        const ff_sequence_step *step = &profile->sequence->steps[i];
        if (step->column == column && step->duration == 0)
            return true;
    }
    return profile->columns[column].metric.dimension != FF_DIMENSION_TIME;
}

/* Where the lane's slice `i` starts; after the last, where the recording ends. */
static int64_t start_of(const ff_order *order, const ff_lane_slices *lane, size_t i)
{
    return i < lane->count ? order->slices[lane->first + i].start : order->end;
}

/* How long nothing ran before that. */
static int64_t pause_before(const ff_order *order, const ff_lane_slices *lane, size_t i)
{
    return start_of(order, lane, i) - (i ? order->slices[lane->first + i - 1].end : order->start);
}

/* The length or the node of each slice. A pause is a slice too, and has the root. */
static json_t *pack_slices(const lane_packer *p, const ff_lane_slices *lane, bool as_nodes)
{
    size_t count = lane->count;
    for (size_t i = 0; i <= lane->count; i++)
        count += pause_before(p->order, lane, i) > 0;
    json_t *id = ff_arrays_begin(p->arrays, count);
    for (size_t i = 0; i <= lane->count; i++) {
        int64_t pause = pause_before(p->order, lane, i);
        if (pause > 0)
            ff_arrays_put(p->arrays, as_nodes ? FF_ROOT : pause);
        if (i == lane->count)
            break;
        const ff_slice *slice = &p->order->slices[lane->first + i];
        ff_arrays_put(p->arrays,
                      as_nodes ? p->node_places[slice->node] : slice->end - slice->start);
    }
    return id;
}

static json_t *pack_lanes(const lane_packer *p)
{
    json_t *lanes = json_array();
    for (size_t i = 0; i < p->order->lane_count; i++) {
        const ff_lane_slices *lane = &p->order->lanes[i];
        json_t *packed = json_pack("{s:o, s:I}", "title", ff_json_text(lane->title), "weight",
                                   (json_int_t)lane->weight);
        json_object_set_new(packed, "lengths", pack_slices(p, lane, false));
        json_object_set_new(packed, "nodes", pack_slices(p, lane, true));
        json_array_append_new(lanes, packed);
    }
    return lanes;
}

static json_t *pack_markers(const ff_order *order, const GArray *markers)
{
    json_t *packed = json_array();
    for (guint i = 0; order->has_clock && i < markers->len; i++) {
        const ff_marker *marker = &g_array_index(markers, ff_marker, i);
        json_array_append_new(packed, json_pack("[I, s]", (json_int_t)marker->time, marker->text));
    }
    return packed;
}

bool ff_pack_recording(ff_packer *packer, int column, json_t *metric, GError **error)
{
    const ff_profile *profile = packer->profile;
    g_auto(ff_order) order = {0};
    g_autofree uint32_t *places = FF_NEW(uint32_t, profile->node_count, error);
    if (!places || !ff_order_init(&order, profile, column, error))
        return false;
    for (uint32_t place = 0; place < packer->node_count; place++)
        places[packer->nodes[place]] = place;
    lane_packer p = {&packer->arrays, &order, places};
    json_t *recording = json_pack("{s:I, s:I, s:b, s:b}", "start", (json_int_t)order.start, "end",
                                  (json_int_t)order.end, "hasClock", order.has_clock, "isSampled",
                                  is_sampled(profile, column));
    json_object_set_new(recording, "markers", pack_markers(&order, profile->sequence->markers));
    json_object_set_new(recording, "lanes", pack_lanes(&p));
    json_object_set_new(metric, "recording", recording);
    return true;
}
