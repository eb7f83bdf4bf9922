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
    ff_trace_writer trace;
    ff_trace_lane lane;
    int64_t ns_per_unit; /* of the order's axis */
    uint32_t open;       /* the innermost call that has been entered; FF_ROOT for none */
    uint32_t *path;      /* room for the nodes of one stack */
} writer;

static char *name_of(const writer *w, uint32_t node)
{
    return ff_readable_name(
        ff_bytes_of(ff_frame_recorded_full(ff_profile_frame(w->profile, node))));
}

/* Leaves and enters calls until the stack is that of `node`. */
static void move_to(writer *w, uint32_t node, int64_t position)
{
    const ff_node *nodes = w->profile->nodes;
    int64_t time = position * w->ns_per_unit;
    uint32_t common = ff_common_caller(w->profile, w->open, node);
    for (uint32_t left = w->open; left != common; left = nodes[left].parent) {
        g_autofree char *name = name_of(w, left);
        ff_trace_leave(&w->trace, w->lane, name, time);
    }
    size_t count = 0;
    for (uint32_t entered = node; entered != common; entered = nodes[entered].parent)
        w->path[count++] = entered;
    while (count-- > 0) {
        g_autofree char *name = name_of(w, w->path[count]);
        ff_trace_enter(&w->trace, w->lane, name, time);
    }
    w->open = node;
}

static void write_lane(writer *w, const ff_slice *slices, size_t count)
{
    for (size_t i = 0; i < count && !ff_output_failed(w->trace.output); i++) {
        move_to(w, slices[i].node, slices[i].start);
        if (i + 1 == count || slices[i + 1].start > slices[i].end)
            move_to(w, FF_ROOT, slices[i].end);
    }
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
    writer w = {.profile = profile, .ns_per_unit = order.has_clock ? 1 : NS_PER_WEIGHT};
    if (order.end > INT64_MAX / w.ns_per_unit)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the total is too large to be a trace's time");
    g_autofree uint32_t *path = FF_NEW(uint32_t, profile->node_count, error);
    if (!path)
        return false;
    w.path = path;

    g_autofree char *title = ff_run_title(&profile->run);
    w.trace = ff_trace_begin(output);
    ff_trace_name_group(&w.trace, GROUP, title ? title : "profile");
    for (size_t i = 0; i < order.lane_count; i++) {
        const ff_lane_slices *lane = &order.lanes[i];
        w.lane = (ff_trace_lane){GROUP, (uint32_t)i + 1};
        ff_trace_name_lane(&w.trace, w.lane, lane->title[0] ? lane->title : "samples");
        write_lane(&w, order.slices + lane->first, lane->count);
    }
    write_markers(&w, &order);
    ff_trace_end(&w.trace);
    return true;
}
