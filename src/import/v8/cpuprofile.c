/* V8's .cpuprofile: a call tree, and a list of `samples` that name its nodes, timed in
 * microseconds. */
#include "base/memory.h"
#include "import/clock.h"
#include "import/document.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/v8/nodes.h"

enum { TIME, SAMPLES };

#define MICROSECOND 1000
#define RECORD_AGAIN FF_ADVICE "record the profile again"

typedef struct {
    int64_t time; /* ns */
    uint32_t entry;
} tick;

/* V8 counts a node's hits by line, but does not say which sample hit which. So the node's samples
 * are dealt out to its lines in turn, each line getting its share. */
typedef struct {
    double samples, hits;
    double samples_dealt, hits_dealt;
    size_t next_line;
    uint32_t node; /* of the line at hand */
} dealer;

typedef struct {
    ff_sink *sink;
    const json_t *document;
    ff_v8_nodes nodes;
    tick *ticks;
    size_t tick_count;
    dealer *dealers; /* by entry */
} reader;

static void reader_clear(reader *r)
{
    ff_v8_nodes_clear(&r->nodes);
    g_free(r->ticks);
    g_free(r->dealers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static int64_t count_at(const json_t *object, const char *key)
{
    return MAX(json_integer_value(json_object_get(object, key)), 0);
}

/* In microseconds. The nested form mostly gives seconds, as its timestamps show. */
static double time_at(const reader *r, const char *key)
{
    const json_t *first = json_array_get(json_object_get(r->document, "timestamps"), 0);
    double end = json_number_value(json_object_get(r->document, "endTime"));
    bool in_seconds = r->nodes.nested && (!first || end < json_number_value(first));
    return json_number_value(json_object_get(r->document, key)) * (in_seconds ? 1e6 : 1);
}

static const json_t *list_of_times(const reader *r)
{
    const json_t *deltas = json_object_get(r->document, "timeDeltas");
    return deltas ? deltas : json_object_get(r->document, "timestamps");
}

static bool to_nanoseconds(double microseconds, size_t place, int64_t *time, GError **error)
{
    if (!ff_clock_round(microseconds * MICROSECOND, time))
        return FF_FAIL(error, FF_ERROR_INPUT, "the time of samples[%zu] is too large" RECORD_AGAIN,
                       place);
    *time -= *time % MICROSECOND;
    return true;
}

/* The ticks' times, and `end`, count from the first in the file. With no times they are evenly
 * spread. */
static bool list_ticks(reader *r, const json_t *samples, int64_t *end, GError **error)
{
    const json_t *times = list_of_times(r);
    bool has_deltas = json_object_get(r->document, "timeDeltas");
    double start = time_at(r, "startTime");
    double length = MAX(time_at(r, "endTime") - start, 0);
    double first = json_number_value(json_array_get(times, 0));
    double now = 0;
    for (size_t i = 0; i < r->tick_count; i++) {
        double value = json_number_value(json_array_get(times, i));
        if (!times)
            now = length * (double)i / (double)r->tick_count;
        else if (!has_deltas)
            now = value - first;
        else if (i > 0)
            now += value;
        r->ticks[i].entry =
            ff_v8_nodes_find(&r->nodes, json_array_get(samples, i), "samples", i, error);
        if (r->ticks[i].entry == FF_NONE || !to_nanoseconds(now, i, &r->ticks[i].time, error))
            return false;
    }
    double wait = times && !has_deltas ? first - start : first;
    return to_nanoseconds(MAX(time_at(r, "endTime") - start - wait, 0), r->tick_count - 1, end,
                          error);
}

static int compare_ticks(const void *a, const void *b, void *unused)
{
    (void)unused;
    const tick *first = a;
    const tick *second = b;
    if (first->time == second->time)
        return 0;
    return first->time < second->time ? -1 : 1;
}

static const json_t *lines_of(const reader *r, uint32_t entry)
{
    /* Within a range, or in order, the lines would be a guess. */
    const ff_import_options *options = r->sink->options;
    if (options->from || options->to || options->ordered)
        return NULL;
    return json_object_get(r->nodes.entries[entry].json, "positionTicks");
}

static bool prepare_dealers(reader *r, GError **error)
{
    r->dealers = FF_NEW(dealer, r->nodes.count, error);
    if (!r->dealers)
        return false;
    for (size_t i = 0; i < r->tick_count; i++)
        r->dealers[r->ticks[i].entry].samples++;
    for (uint32_t entry = 0; entry < r->nodes.count; entry++) {
        const json_t *lines = lines_of(r, entry);
        for (size_t i = 0; i < json_array_size(lines); i++)
            r->dealers[entry].hits += (double)count_at(json_array_get(lines, i), "ticks");
    }
    return true;
}

static uint32_t deal(reader *r, uint32_t entry, GError **error)
{
    dealer *d = &r->dealers[entry];
    const json_t *lines = lines_of(r, entry);
    while (d->node != FF_NONE && d->next_line < json_array_size(lines) &&
           d->hits_dealt * d->samples <= d->samples_dealt * d->hits) {
        const json_t *line = json_array_get(lines, d->next_line++);
        d->hits_dealt += (double)count_at(line, "ticks");
        d->node = ff_v8_nodes_sampled(&r->nodes, entry, count_at(line, "line"), error);
    }
    d->samples_dealt++;
    if (d->node == FF_ROOT)
        d->node = ff_v8_nodes_sampled(&r->nodes, entry, 0, error);
    return d->node;
}

/* Each lasts until the next in time, which need not be the next in the file. */
static bool add_samples(reader *r, const json_t *samples, GError **error)
{
    size_t listed = json_array_size(samples);
    const json_t *times = list_of_times(r);
    r->tick_count = times ? MIN(listed, json_array_size(times)) : listed;
    r->ticks = FF_NEW(tick, r->tick_count, error);
    int64_t end;
    if (!r->ticks || !list_ticks(r, samples, &end, error) || !prepare_dealers(r, error))
        return false;
    ff_sort(r->ticks, r->tick_count, sizeof *r->ticks, compare_ticks, NULL);
    int64_t last = r->ticks[r->tick_count - 1].time;
    end = r->tick_count < listed ? last : MAX(end, last);
    if (r->tick_count < listed)
        ff_notices_add(r->sink->profile->notices, FF_NOTICE_DAMAGE,
                       "%s: there are %zu samples but %zu times" FF_ADVICE
                       "showing those with times",
                       r->sink->profile->run.input, listed, r->tick_count);
    ff_sink_set_clock(r->sink, TIME);
    for (size_t i = 0; i < r->tick_count; i++) {
        int64_t next = i + 1 < r->tick_count ? r->ticks[i + 1].time : end;
        ff_sample sample = {.stack = deal(r, r->ticks[i].entry, error),
                            .time = r->ticks[i].time - r->ticks[0].time,
                            .duration = next - r->ticks[i].time,
                            .weights[SAMPLES] = 1};
        if (!ff_sink_sample(r->sink, &sample, error))
            return false;
    }
    return true;
}

static double all_hits(const reader *r)
{
    double hits = 0;
    for (size_t at = 0; at < r->nodes.count; at++)
        hits += (double)count_at(r->nodes.entries[at].json, "hitCount");
    return hits;
}

/* With no list of samples, each hit gets an equal share of the run. */
static bool add_hits(reader *r, GError **error)
{
    if (r->sink->profile->sequence)
        return FF_FAIL(error, FF_ERROR_INPUT, "it lists no samples, which --order time needs");
    double hits = all_hits(r);
    if (hits == 0 && r->nodes.is_cut)
        return FF_FAIL(error, FF_ERROR_INPUT, "it has no samples" RECORD_AGAIN);
    double length = MAX(time_at(r, "endTime") - time_at(r, "startTime"), 0);
    for (uint32_t at = 0; at < r->nodes.count; at++) {
        int64_t own = count_at(r->nodes.entries[at].json, "hitCount");
        if (own == 0)
            continue;
        ff_sample sample = {.stack = ff_v8_nodes_sampled(&r->nodes, at, 0, error),
                            .time = FF_NO_TIME,
                            .weights[SAMPLES] = own};
        ff_clock_round(length * (double)own / hits, &sample.weights[TIME]);
        if (!ff_sink_sample(r->sink, &sample, error))
            return false;
    }
    return true;
}

static bool has_call_tree(const json_t *document)
{
    const json_t *first = json_array_get(json_object_get(document, "nodes"), 0);
    if (!first)
        first = json_object_get(document, "head");
    const json_t *call = json_object_get(first, "callFrame");
    return json_object_get(call ? call : first, "functionName") &&
           !json_object_get(first, "selfSize");
}

static bool read_document(reader *r, GError **error)
{
    ff_profile *profile = r->sink->profile;
    if (!has_call_tree(r->document))
        return FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                       "this JSON has no call tree of time" FF_ADVICE
                       "`flamefold --help` lists the formats");
    if (ff_profile_add_metric(profile, ff_time_metric("time", MICROSECOND), error) < 0 ||
        ff_profile_add_metric(profile, ff_samples_metric(), error) < 0 ||
        !ff_v8_nodes_read(&r->nodes, r->document, error))
        return false;
    const json_t *samples = json_object_get(r->document, "samples");
    const json_t *times = list_of_times(r);
    /* The hits stand before the samples, so they are whole where the times have been cut off. */
    bool lost_times = json_array_size(times) == 0 && (times || r->nodes.is_cut);
    bool by_samples = json_array_size(samples) && !lost_times;
    if (by_samples ? !add_samples(r, samples, error) : !add_hits(r, error))
        return false;
    ff_column *time = &profile->columns[TIME];
    time->metric.sample_weight = ff_share(time->total, profile->columns[SAMPLES].total);
    return true;
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    ff_notices *notices = sink->profile->notices;
    g_autoptr(json_t) document = ff_document_read(input, notices, error);
    if (!document)
        return false;
    g_auto(reader) r = {.sink = sink,
                        .document = document,
                        .nodes = {.profile = sink->profile,
                                  .nested = !json_object_get(document, "nodes"),
                                  .is_cut = ff_notices_damage(notices) != NULL}};
    return read_document(&r, error) || ff_document_blame(notices, input, error);
}

static ff_score probe(ff_bytes head)
{
    if (ff_json_starts_with_key(head, "nodes") || ff_json_starts_with_key(head, "head")) {
        bool has_calls =
            ff_bytes_find(head, "\"functionName\"") || ff_bytes_find(head, "\"hitCount\"");
        return has_calls ? FF_SCORE_LIKELY : FF_SCORE_NO;
    }
    if (ff_json_starts_with_key(head, "timeDeltas"))
        return FF_SCORE_LIKELY;
    /* The lists of samples and times can fill the head; has_call_tree() then has the last word. */
    bool has_lists =
        ff_json_starts_with_key(head, "samples") || ff_json_starts_with_key(head, "timestamps");
    return has_lists && head.length == FF_PROBE_BYTES ? FF_SCORE_POSSIBLE : FF_SCORE_NO;
}

const ff_format ff_format_cpuprofile = {
    .name = "cpuprofile",
    .extensions = {".cpuprofile", ".json"},
    .abilities = FF_HAS_CLOCK,
    .probe = probe,
    .read = read_profile,
};
