#include "export/calls.h"

#include "base/memory.h"
#include "export/trace.h"
#include "profile/order.h"
#include "profile/short_name.h"

#define GROUP 1

/* A trace must have times, so with no clock each unit of weight lasts this long. */
#define NS_PER_WEIGHT 1000

typedef struct {
    const ff_profile *profile;
    ff_trace trace;
    ff_trace_lane lane;
    int64_t ns_per_unit; /* of the order's axis */
    const ff_slice *slices;
    size_t count;
    uint32_t *path; /* by depth: the nodes of the stack being written */
    int64_t *ends;  /* by depth: when the call that is open there ends */
} writer;

static void writer_clear(writer *w)
{
    g_free(w->path);
    g_free(w->ends);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(writer, writer_clear)

/* How many outer frames a slice takes over from the one before it. */
static uint32_t depth_continued(const writer *w, size_t place)
{
    if (place == 0 || w->slices[place - 1].end != w->slices[place].start)
        return 0;
    uint32_t common =
        ff_common_caller(w->profile, w->slices[place - 1].node, w->slices[place].node);
    return w->profile->nodes[common].depth;
}

/* Writes the calls that start with this slice, the outermost first. Each ends with the last slice
 * that continues it, which `continued` tells. */
static void write_new_calls(writer *w, size_t place, const uint32_t *continued)
{
    const ff_node *nodes = w->profile->nodes;
    const ff_slice *slice = &w->slices[place];
    size_t last = place;
    for (uint32_t node = slice->node; nodes[node].depth > continued[place];
         node = nodes[node].parent) {
        uint32_t depth = nodes[node].depth;
        while (last + 1 < w->count && continued[last + 1] >= depth)
            last++;
        w->path[depth] = node;
        w->ends[depth] = w->slices[last].end;
    }
    for (uint32_t depth = continued[place] + 1; depth <= nodes[slice->node].depth; depth++) {
        const ff_frame *frame = ff_profile_frame(w->profile, w->path[depth]);
        g_autofree char *name = ff_readable_name(ff_bytes_of(frame->full));
        ff_trace_slice(&w->trace, w->lane, name, slice->start * w->ns_per_unit,
                       w->ends[depth] * w->ns_per_unit);
    }
}

static bool write_lane(writer *w, GError **error)
{
    g_autofree uint32_t *continued = FF_NEW(uint32_t, w->count, error);
    if (!continued)
        return false;
    for (size_t place = 0; place < w->count; place++)
        continued[place] = depth_continued(w, place);
    for (size_t place = 0; place < w->count && !ff_output_failed(w->trace.output); place++)
        write_new_calls(w, place, continued);
    return true;
}

static void write_markers(writer *w, const ff_order *order)
{
    const GArray *markers = w->profile->sequence->markers;
    for (guint i = 0; order->has_clock && i < markers->len; i++) {
        const ff_marker *marker = &g_array_index(markers, ff_marker, i);
        if (marker->time >= order->start && marker->time <= order->end)
            ff_trace_marker(&w->trace, marker->text, marker->time);
    }
}

bool ff_write_calls(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    g_auto(ff_order) order = {0};
    if (!ff_order_init(&order, profile, column, error))
        return false;
    g_auto(writer) w = {.profile = profile, .ns_per_unit = order.has_clock ? 1 : NS_PER_WEIGHT};
    if (order.end > INT64_MAX / w.ns_per_unit)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the total is too large to be a trace's time");
    w.path = FF_NEW(uint32_t, profile->node_count, error);
    if (!w.path)
        return false;
    w.ends = FF_NEW(int64_t, profile->node_count, error);
    if (!w.ends)
        return false;

    g_autofree char *title = ff_run_title(&profile->run);
    w.trace = ff_trace_begin(output);
    ff_trace_name_group(&w.trace, GROUP, title ? title : "profile");
    for (size_t i = 0; i < order.lane_count; i++) {
        const ff_lane_slices *lane = &order.lanes[i];
        w.lane = (ff_trace_lane){GROUP, (uint32_t)i + 1};
        w.slices = order.slices + lane->first;
        w.count = lane->count;
        ff_trace_name_lane(&w.trace, w.lane, lane->title[0] ? lane->title : "samples");
        if (!write_lane(&w, error))
            return false;
    }
    write_markers(&w, &order);
    ff_trace_end(&w.trace);
    return true;
}
