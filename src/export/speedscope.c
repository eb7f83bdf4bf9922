/* One sampled profile, with a sample for each stack. Stacks can be hundreds of times larger than
 * the tree, so they are streamed and only the small parts go through jansson. */
#include "export/export.h"

#include "base/json.h"
#include "base/memory.h"

#include <stdlib.h>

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
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    ff_output_printf(output, "%s%s", before, text ? text : "null");
    free(text);
    json_decref(value);
}

static void write_frames(const ff_frames *frames, ff_output *output)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_bytes file = frames->items[i].location.file;
        uint32_t line = frames->items[i].location.line;
        json_t *frame = json_pack("{ss}", "name", frames->items[i].full);
        if (file.length)
            json_object_set_new(frame, "file", json_stringn(file.data, file.length));
        if (line)
            json_object_set_new(frame, "line", json_integer(line));
        write_value(output, i ? ",\n" : "\n", frame);
    }
}

static bool write_stacks(const ff_profile *profile, const int64_t *self, ff_output *output,
                         GError **error)
{
    const size_t longest = sizeof "4294967295,";
    g_autofree size_t *ends = FF_NEW(size_t, profile->node_count, error); /* of text, by depth */
    g_autofree char *text = ends ? FF_NEW(char, profile->node_count *longest, error) : NULL;
    const char *separator = "\n[";
    for (ff_walk walk = {0}; text && ff_walk_next(profile, &walk) && !ff_output_failed(output);) {
        const ff_node *node = &profile->nodes[walk.node];
        if (walk.leaving)
            continue;
        size_t start = ends[node->depth - 1];
        ends[node->depth] = start + (size_t)g_snprintf(text + start, longest, "%u,", node->frame);
        if (self[walk.node] == 0)
            continue;
        ff_output_text(output, separator);
        ff_output_write(output, text, ends[node->depth] - 1);
        ff_output_text(output, "]");
        separator = ",\n[";
    }
    return text != NULL;
}

static void write_weights(const ff_profile *profile, const ff_column *weights, int64_t factor,
                          ff_output *output)
{
    const char *separator = "";
    for (ff_walk walk = {0}; ff_walk_next(profile, &walk);) {
        if (walk.leaving || weights->self[walk.node] == 0)
            continue;
        ff_output_printf(output, "%s%s", separator,
                         ff_show_raw(&weights->metric, weights->self[walk.node] * factor).text);
        separator = ",";
    }
}

bool ff_write_speedscope(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    const ff_column *weights = &profile->columns[column];
    const ff_metric *metric = &weights->metric;
    unit shown = unit_of(metric);
    if (weights->total > INT64_MAX / shown.factor)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the total in %s passes 64 bits", shown.name);
    g_autofree char *title = ff_run_title(&profile->run);
    double sample_weight =
        metric->sample_weight * (double)shown.factor / (double)ff_power_of_ten(metric->decimals);
    ff_output_text(output, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
                           "\"exporter\":\"flamefold@" PACKAGE_VERSION "\"");
    write_value(output, ",\"name\":", ff_json_text(title ? title : metric->name));
    ff_output_text(output, ",\n\"shared\":{\"frames\":[");
    write_frames(&profile->frames, output);
    write_value(output,
                "]},\n\"profiles\":[{\"type\":\"sampled\",\"name\":", ff_json_text(metric->name));
    write_value(output, ",\"flamefoldMetric\":", ff_json_text(metric->name));
    write_value(output, ",\"flamefoldSampleWeight\":", json_real(sample_weight));
    ff_output_printf(output, ",\"unit\":\"%s\",\"startValue\":0,\"endValue\":%s,\n\"samples\":[",
                     shown.name, ff_show_raw(metric, weights->total * shown.factor).text);
    if (!write_stacks(profile, weights->self, output, error))
        return false;
    ff_output_text(output, "],\n\"weights\":[");
    write_weights(profile, weights, shown.factor, output);
    ff_output_text(output, "]}]}\n");
    return true;
}
