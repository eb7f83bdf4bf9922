/* One sampled profile with a sample for each stack, or if order was kept one for each lane. Stacks
 * can be hundreds of times larger than the tree, so they are streamed and only the small parts go
 * through jansson. */
#include "export/export.h"

#include "base/json.h"
#include "base/memory.h"
#include "profile/order.h"

typedef struct {
    const char *name;
    int64_t factor; /* from the metric's raw unit */
} unit;

static unit unit_of(const ff_metric *metric)
{
    static const char *const names[] = {"nanoseconds", "microseconds", "milliseconds", "seconds"};
    if (metric->dimension != FF_DIMENSION_TIME || metric->unit_ns == 0)
        return (unit){metric->dimension == FF_DIMENSION_BYTES ? "bytes" : "none", 1};
    size_t step = 0;
    int64_t factor = metric->unit_ns;
    for (; factor % 1000 == 0 && step + 1 < G_N_ELEMENTS(names); step++)
        factor /= 1000;
    return (unit){names[step], factor};
}

/* Writes `before`, then the value, which it releases. */
static void write_value(ff_output *output, const char *before, json_t *value)
{
    ff_output_text(output, before);
    ff_json_dump(value, JSON_COMPACT, output);
    json_decref(value);
}

static void write_frames(const ff_frames *frames, ff_output *output)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_bytes file = ff_frame_recorded_file(&frames->items[i]);
        uint32_t line = frames->items[i].location.line;
        json_t *frame = json_pack("{ssssss}", "name", ff_frame_recorded_full(&frames->items[i]),
                                  "flamefoldModule", frames->items[i].module, "flamefoldName",
                                  frames->items[i].name);
        if (file.length)
            json_object_set_new(frame, "file", json_stringn(file.data, file.length));
        if (line)
            json_object_set_new(frame, "line", json_integer(line));
        write_value(output, i ? ",\n" : "\n", frame);
    }
}

typedef struct {
    const ff_profile *profile;
    const int64_t *self;
    const ff_metric *metric;
    unit shown;
    ff_output *output;
    uint32_t *path; /* room for the frames of one stack */
} writer;

static void write_stack(const writer *w, uint32_t leaf)
{
    const ff_node *nodes = w->profile->nodes;
    size_t count = 0;
    for (uint32_t node = leaf; node != FF_ROOT; node = nodes[node].parent)
        w->path[count++] = nodes[node].frame;
    ff_output_text(w->output, "\n[");
    while (count-- > 0)
        ff_output_printf(w->output, "%u%c", w->path[count], count ? ',' : ']');
}

static ff_figure amount(const writer *w, int64_t weight)
{
    return ff_show_raw(w->metric, weight * w->shown.factor);
}

static int64_t weight_of(const writer *w, const ff_slice *slice)
{
    const ff_sequence *sequence = w->profile->sequence;
    return sequence ? sequence->steps[slice->step].weight : w->self[slice->node];
}

static void write_lane(const writer *w, const ff_order *order, const ff_lane_slices *lane)
{
    const ff_metric *metric = w->metric;
    ff_output *output = w->output;
    double sample_weight =
        metric->sample_weight * (double)w->shown.factor / (double)ff_power_of_ten(metric->decimals);
    write_value(output, "{\"type\":\"sampled\",\"name\":",
                ff_json_text(lane->title[0] ? lane->title : metric->name));
    write_value(output, ",\"flamefoldMetric\":", ff_json_text(metric->name));
    write_value(output, ",\"flamefoldSampleWeight\":", json_real(sample_weight));
    ff_output_printf(output, ",\"unit\":\"%s\",\"startValue\":0,\"endValue\":%s,\n\"samples\":[",
                     w->shown.name, amount(w, lane->weight).text);
    const ff_slice *slices = order->slices + lane->first;
    for (size_t i = 0; i < lane->count && !ff_output_failed(output); i++) {
        ff_output_text(output, i ? "," : "");
        write_stack(w, slices[i].node);
    }
    ff_output_text(output, "],\n\"weights\":[");
    for (size_t i = 0; i < lane->count; i++)
        ff_output_printf(output, "%s%s", i ? "," : "", amount(w, weight_of(w, &slices[i])).text);
    ff_output_text(output, "]}");
}

/* With no sequence, one lane has each stack once. */
static bool order_by_tree(ff_order *order, const ff_profile *profile, int column, GError **error)
{
    const ff_column *weights = &profile->columns[column];
    order->lanes = FF_NEW(ff_lane_slices, 1, error);
    if (!order->lanes)
        return false;
    order->slices = FF_NEW(ff_slice, profile->node_count, error);
    if (!order->slices)
        return false;
    for (ff_walk walk = {0}; ff_walk_next(profile, &walk);)
        if (!walk.leaving && weights->self[walk.node])
            order->slices[order->count++] = (ff_slice){.node = walk.node};
    order->lanes[order->lane_count++] = (ff_lane_slices){0, order->count, weights->total, ""};
    return true;
}

bool ff_write_speedscope(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    const ff_column *weights = &profile->columns[column];
    writer w = {profile, weights->self, &weights->metric, unit_of(&weights->metric), output, NULL};
    if (weights->total > INT64_MAX / w.shown.factor)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the total in %s passes 64 bits", w.shown.name);
    g_autofree uint32_t *path = FF_NEW(uint32_t, profile->node_count, error);
    if (!path)
        return false;
    w.path = path;
    g_auto(ff_order) order = {0};
    bool ordered = profile->sequence ? ff_order_init(&order, profile, column, error)
                                     : order_by_tree(&order, profile, column, error);
    if (!ordered)
        return false;

    g_autofree char *title = ff_run_title(&profile->run);
    ff_output_text(output, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
                           "\"exporter\":\"flamefold@" PACKAGE_VERSION "\"");
    write_value(output, ",\"name\":", ff_json_text(title ? title : w.metric->name));
    ff_output_text(output, ",\n\"shared\":{\"frames\":[");
    write_frames(&profile->frames, output);
    ff_output_text(output, "]},\n\"profiles\":[");
    for (size_t i = 0; i < order.lane_count; i++) {
        ff_output_text(output, i ? ",\n" : "");
        write_lane(&w, &order, &order.lanes[i]);
    }
    ff_output_text(output, "]}\n");
    return true;
}
