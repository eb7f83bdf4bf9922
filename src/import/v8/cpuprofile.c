/* V8's .cpuprofile: a call tree, either as a list of `nodes` or nested under `head`, and a list of
 * `samples` that name its nodes, timed in microseconds. */
#include "base/json.h"
#include "base/memory.h"
#include "base/names.h"
#include "import/clock.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/symbols/path.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

enum { TIME, SAMPLES };

#define MICROSECOND 1000
#define RECORD_AGAIN FF_ADVICE "record the profile again"

/* Only in minified code do so long lines hold several functions. */
#define MINIFIED_COLUMN 200

typedef struct {
    const json_t *json;
    uint32_t parent; /* among the entries, or FF_NONE */
    uint32_t node;   /* in the profile, or FF_NONE until placed */
} entry;

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    const json_t *document;
    bool nested;
    entry *entries;
    size_t count, capacity;
    ff_names ids; /* each one's value is its entry */
} reader;

static void reader_clear(reader *r)
{
    g_free(r->entries);
    ff_names_clear(&r->ids);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static int64_t integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static bool add_entry(reader *r, const json_t *json, uint32_t parent, GError **error)
{
    if (!json_is_object(json))
        return FF_FAIL(error, FF_ERROR_INPUT, "nodes[%zu] is not an object" RECORD_AGAIN, r->count);
    if (!FF_RESERVE(r->entries, r->capacity, r->count + 1, error))
        return false;
    r->entries[r->count++] = (entry){json, parent, FF_NONE};
    if (!json_is_integer(json_object_get(json, "id")))
        return r->nested ||
               FF_FAIL(error, FF_ERROR_INPUT, "nodes[%zu] has no id" RECORD_AGAIN, r->count - 1);
    int64_t id = integer_at(json, "id");
    uint32_t name = ff_names_add(&r->ids, (ff_bytes){(const char *)&id, sizeof id}, error);
    if (name == FF_NONE)
        return false;
    if (r->ids.items[name].value != FF_NONE)
        return FF_FAIL(error, FF_ERROR_INPUT, "two nodes have the id %" PRId64 RECORD_AGAIN, id);
    r->ids.items[name].value = (uint32_t)r->count - 1;
    return true;
}

/* `list` and `place` say where the id stands, for the message. */
static uint32_t find_entry(const reader *r, const json_t *json, const char *list, size_t place,
                           GError **error)
{
    int64_t id = json_integer_value(json);
    uint32_t name = ff_names_find(&r->ids, (ff_bytes){(const char *)&id, sizeof id});
    if (name != FF_NONE && json_is_integer(json))
        return r->ids.items[name].value;
    ff_set_error(error, FF_ERROR_INPUT,
                 "%s[%zu] names node %" PRId64 ", which is not there" RECORD_AGAIN, list, place,
                 id);
    return FF_NONE;
}

static bool list_nested(reader *r, GError **error)
{
    if (!add_entry(r, json_object_get(r->document, "head"), FF_NONE, error))
        return false;
    for (uint32_t parent = 0; parent < r->count; parent++) {
        const json_t *children = json_object_get(r->entries[parent].json, "children");
        for (size_t i = 0; i < json_array_size(children); i++)
            if (!add_entry(r, json_array_get(children, i), parent, error))
                return false;
    }
    return true;
}

static bool adopt(reader *r, uint32_t parent, uint32_t child, GError **error)
{
    if (parent == FF_NONE || child == FF_NONE)
        return false;
    entry *adopted = &r->entries[child];
    if (adopted->parent != FF_NONE && adopted->parent != parent)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "node %" PRId64
                       " has two parents, so the nodes form a cycle or no tree" RECORD_AGAIN,
                       integer_at(adopted->json, "id"));
    adopted->parent = parent;
    return true;
}

/* A node lists its children or names its parent. */
static bool list_flat(reader *r, GError **error)
{
    const json_t *nodes = json_object_get(r->document, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (!add_entry(r, json_array_get(nodes, i), FF_NONE, error))
            return false;
    for (uint32_t at = 0; at < r->count; at++) {
        const json_t *parent = json_object_get(r->entries[at].json, "parent");
        const json_t *children = json_object_get(r->entries[at].json, "children");
        if (json_is_integer(parent) &&
            !adopt(r, find_entry(r, parent, "nodes", at, error), at, error))
            return false;
        for (size_t i = 0; i < json_array_size(children); i++)
            if (!adopt(r, at, find_entry(r, json_array_get(children, i), "nodes", at, error),
                       error))
                return false;
    }
    return true;
}

static const json_t *call_frame(const json_t *node)
{
    const json_t *frame = json_object_get(node, "callFrame");
    return frame ? frame : node;
}

static char *anonymous_name(const ff_symbol *symbol, int64_t column)
{
    ff_bytes file = ff_path_base(symbol->file);
    if (file.length == 0)
        return g_strdup("(anonymous)");
    g_autofree char *place = column > MINIFIED_COLUMN ? g_strdup_printf(":%" PRId64, column) : NULL;
    return g_strdup_printf("(anonymous %.*s:%" PRId64 "%s)", (int)file.length, file.data,
                           symbol->line, place ? place : "");
}

static uint32_t frame_of(reader *r, const json_t *node, GError **error)
{
    const json_t *call = call_frame(node);
    /* The nested form counts lines from 1, the other from 0. */
    int64_t line = MIN(integer_at(call, "lineNumber"), INT32_MAX) + !r->nested;
    ff_symbol symbol = {.text = ff_json_span(call, "functionName"),
                        .file = ff_json_span(call, "url"),
                        .line = line,
                        .in_script = true};
    ff_bytes_take(&symbol.file, "file://");
    g_autofree char *anonymous =
        symbol.text.length ? NULL : anonymous_name(&symbol, integer_at(call, "columnNumber"));
    symbol.text = anonymous ? ff_bytes_of(anonymous) : symbol.text;
    if (symbol.file.length)
        return ff_symbol_add(&r->profile->frames, &symbol, error);
    bool engine = ff_bytes_starts(symbol.text, "(") && !anonymous;
    bool native = integer_at(call, "lineNumber") < 0;
    ff_frame_spec spec = {.module = ff_bytes_of(engine   ? "V8"
                                                : native ? "native"
                                                         : ""),
                          .name = symbol.text,
                          .full = symbol.text};
    return ff_frames_add(&r->profile->frames, &spec, error);
}

static uint32_t node_of(reader *r, const entry *placed, GError **error)
{
    bool top = placed->parent == FF_NONE;
    if (top && ff_bytes_is(ff_json_span(call_frame(placed->json), "functionName"), "(root)"))
        return FF_ROOT;
    return ff_profile_child(r->profile, top ? FF_ROOT : r->entries[placed->parent].node,
                            frame_of(r, placed->json, error), error);
}

/* Entries come in any order, so each first has its unplaced ancestors placed. */
static bool build_tree(reader *r, GError **error)
{
    g_autofree uint32_t *path = FF_NEW(uint32_t, r->count, error);
    for (uint32_t first = 0; path && first < r->count; first++) {
        size_t length = 0;
        uint32_t at = first;
        for (; at != FF_NONE && r->entries[at].node == FF_NONE; at = r->entries[at].parent) {
            if (length == r->count)
                return FF_FAIL(error, FF_ERROR_INPUT,
                               "node %" PRId64
                               " is its own ancestor, so the nodes form a cycle" RECORD_AGAIN,
                               integer_at(r->entries[at].json, "id"));
            path[length++] = at;
        }
        while (length) {
            entry *next = &r->entries[path[--length]];
            if ((next->node = node_of(r, next, error)) == FF_NONE)
                return false;
        }
    }
    return path != NULL;
}

static bool add_sample(reader *r, uint32_t at, ff_sample sample, GError **error)
{
    if (at == FF_NONE)
        return false;
    sample.stack = r->entries[at].node;
    if (sample.stack == FF_ROOT) {
        uint32_t frame = frame_of(r, r->entries[at].json, error);
        sample.stack = ff_profile_child(r->profile, FF_ROOT, frame, error);
    }
    return ff_sink_sample(r->sink, &sample, error);
}

/* In microseconds. The nested form mostly gives seconds, as its timestamps show. */
static double time_at(const reader *r, const char *key)
{
    const json_t *first = json_array_get(json_object_get(r->document, "timestamps"), 0);
    double end = json_number_value(json_object_get(r->document, "endTime"));
    bool in_seconds = r->nested && (!first || end < json_number_value(first));
    return json_number_value(json_object_get(r->document, key)) * (in_seconds ? 1e6 : 1);
}

/* When each sample was taken and the last ended, in nanoseconds after the first. A clock that steps
 * back waits until it has caught up, so the steps after it add no time twice. */
static bool find_times(const reader *r, int64_t *times, size_t count, GError **error)
{
    const json_t *deltas = json_object_get(r->document, "timeDeltas");
    const json_t *list = deltas ? deltas : json_object_get(r->document, "timestamps");
    if (list && json_array_size(list) < count)
        return FF_FAIL(error, FF_ERROR_INPUT, "there are %zu samples but %zu times" RECORD_AGAIN,
                       count, json_array_size(list));
    double start = time_at(r, "startTime");
    double end = time_at(r, "endTime");
    double first = list ? json_number_value(json_array_get(list, 0)) + (deltas ? start : 0) : start;
    double now = first;
    for (size_t i = 1; i <= count; i++) {
        double value = json_number_value(json_array_get(list, i));
        double evenly = start + (end - start) * (double)i / (double)count;
        now = i == count ? MAX(end, now) : deltas ? now + value : list ? value : evenly;
        if (!ff_clock_round(MAX(now - first, 0) * MICROSECOND, &times[i]))
            return FF_FAIL(error, FF_ERROR_INPUT,
                           "the time of samples[%zu] is too large" RECORD_AGAIN, MIN(i, count - 1));
        times[i] = MAX(times[i] - times[i] % MICROSECOND, times[i - 1]);
    }
    return true;
}

static bool add_samples(reader *r, const json_t *samples, GError **error)
{
    size_t count = json_array_size(samples);
    g_autofree int64_t *times = FF_NEW(int64_t, count + 1, error);
    if (!times || !find_times(r, times, count, error))
        return false;
    ff_sink_set_clock(r->sink, TIME);
    for (size_t i = 0; i < count; i++) {
        uint32_t at = find_entry(r, json_array_get(samples, i), "samples", i, error);
        ff_sample sample = {
            .time = times[i], .duration = times[i + 1] - times[i], .weights[SAMPLES] = 1};
        if (!add_sample(r, at, sample, error))
            return false;
    }
    return true;
}

/* With no list of samples, each hit gets an equal share of the run. */
static bool add_hits(reader *r, GError **error)
{
    if (r->profile->sequence)
        return FF_FAIL(error, FF_ERROR_INPUT, "it lists no samples, which --order time needs");
    double hits = 0;
    for (size_t at = 0; at < r->count; at++)
        hits += (double)integer_at(r->entries[at].json, "hitCount");
    double length = MAX(time_at(r, "endTime") - time_at(r, "startTime"), 0);
    for (uint32_t at = 0; at < r->count; at++) {
        int64_t own = integer_at(r->entries[at].json, "hitCount");
        int64_t time;
        ff_clock_round(hits > 0 ? length * (double)own / hits : 0, &time);
        ff_sample sample = {.time = FF_NO_TIME, .weights = {[TIME] = time, [SAMPLES] = own}};
        if (own && !add_sample(r, at, sample, error))
            return false;
    }
    return true;
}

static bool check_kind(const reader *r, GError **error)
{
    const json_t *first = r->nested ? json_object_get(r->document, "head")
                                    : json_array_get(json_object_get(r->document, "nodes"), 0);
    if (json_object_get(first, "selfSize"))
        return FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                       "this is a V8 heap profile" FF_ADVICE
                       "record a CPU profile with `node --cpu-prof`");
    return json_object_get(call_frame(first), "functionName") ||
           FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                   "this JSON has no call tree" FF_ADVICE "`flamefold --help` lists the formats");
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_autoptr(json_t) document = ff_json_read(input, error);
    g_auto(reader) r = {sink, profile, document, .nested = !json_object_get(document, "nodes")};
    if (!document || !check_kind(&r, error) ||
        ff_profile_add_metric(profile, ff_time_metric("time", MICROSECOND), error) < 0 ||
        ff_profile_add_metric(profile, ff_samples_metric(), error) < 0 ||
        !(r.nested ? list_nested : list_flat)(&r, error) || !build_tree(&r, error))
        return false;
    const json_t *samples = json_object_get(document, "samples");
    if (!(json_array_size(samples) ? add_samples(&r, samples, error) : add_hits(&r, error)))
        return false;
    ff_column *time = &profile->columns[TIME];
    time->metric.sample_weight = ff_share(time->total, profile->columns[SAMPLES].total);
    return true;
}

/* The lists of samples and times can fill the head; check_kind() then has the last word. */
static bool fits(ff_bytes head)
{
    if (ff_json_starts_with_key(head, "nodes") || ff_json_starts_with_key(head, "head"))
        return ff_bytes_find(head, "\"functionName\"") || ff_bytes_find(head, "\"hitCount\"");
    return ff_json_starts_with_key(head, "timeDeltas") ||
           (head.length == FF_PROBE_BYTES && (ff_json_starts_with_key(head, "samples") ||
                                              ff_json_starts_with_key(head, "timestamps")));
}

static ff_score probe(ff_bytes head)
{
    return fits(head) ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_cpuprofile = {
    .name = "cpuprofile",
    .extensions = {".cpuprofile", ".json"},
    .abilities = FF_HAS_CLOCK,
    .in_first_release = true,
    .probe = probe,
    .read = read_profile,
};
