/* Java's flight recordings, as the JDK and async-profiler write them: chunks, one after another. */
#include "import/clock.h"
#include "import/command.h"
#include "import/format.h"
#include "import/jfr/stacks.h"

#include <inttypes.h>

#define CHECKPOINT_EVENT 1

/* Each is another way to sample, so they are not added up. The first that has any is the default.
 */
enum { SAMPLES, CPU_SAMPLES, WALL_SAMPLES, ALLOC, ALLOC_TLAB, NATIVE_SAMPLES, COLUMNS };

static const struct {
    const char *name;
    ff_dimension dimension;
} metrics[COLUMNS] = {
    [SAMPLES] = {"samples", FF_DIMENSION_COUNT},
    [CPU_SAMPLES] = {"cpu-samples", FF_DIMENSION_COUNT},
    [WALL_SAMPLES] = {"wall-samples", FF_DIMENSION_COUNT},
    [ALLOC] = {"alloc", FF_DIMENSION_BYTES},
    [ALLOC_TLAB] = {"alloc-tlab", FF_DIMENSION_BYTES},
    [NATIVE_SAMPLES] = {"native-samples", FF_DIMENSION_COUNT},
};

typedef struct {
    const char *type;
    int column;
    const char *thread; /* the names of fields */
    const char *weight; /* NULL if each counts as one */
} sample_kind;

static const sample_kind kinds[] = {
    {"jdk.ExecutionSample", SAMPLES, "sampledThread", NULL},
    {"jdk.CPUTimeSample", CPU_SAMPLES, "eventThread", NULL},
    {"profiler.WallClockSample", WALL_SAMPLES, "sampledThread", "samples"},
    {"jdk.ObjectAllocationSample", ALLOC, "eventThread", "weight"},
    {"jdk.ObjectAllocationInNewTLAB", ALLOC_TLAB, "eventThread", "tlabSize"},
    {"jdk.ObjectAllocationOutsideTLAB", ALLOC_TLAB, "eventThread", "allocationSize"},
    {"jdk.NativeMethodSample", NATIVE_SAMPLES, "sampledThread", NULL},
};

typedef struct {
    ff_sink *sink;
    ff_input *input;
    int64_t origin;          /* the time of the first chunk's first sample, or FF_NO_TIME */
    int64_t counts[COLUMNS]; /* of events, wanted or not */
    double sums[COLUMNS];    /* of their weights */
    bool met_truncated;

    /* Of the chunk at hand. */
    uint32_t types[G_N_ELEMENTS(kinds)];
    bool is_broken;
} reader;

static ff_bytes events_of(const ff_jfr_chunk *chunk)
{
    return ff_bytes_after(chunk->bytes, FF_JFR_HEADER_BYTES);
}

static ff_jfr_value event_value(const ff_jfr_chunk *chunk, uint64_t type_id, ff_jfr_cursor content)
{
    return (ff_jfr_value){
        .chunk = chunk, .type = ff_jfr_type_of(chunk, type_id), .at = content, .constant = FF_NONE};
}

static const sample_kind *kind_of(const reader *r, ff_jfr_value event)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && event.type != FF_NONE; i++)
        if (r->types[i] == event.type)
            return &kinds[i];
    return NULL;
}

/* Since 1970; FF_NO_TIME if it cannot be. */
static int64_t time_of(ff_jfr_value event)
{
    const ff_jfr_chunk *chunk = event.chunk;
    uint64_t ticks =
        (uint64_t)ff_jfr_number(ff_jfr_member(event, "startTime")) - (uint64_t)chunk->start_ticks;
    int64_t passed;
    int64_t time;
    if (!ff_clock_round((double)(int64_t)ticks * 1e9 / (double)chunk->ticks_per_second, &passed))
        return FF_NO_TIME;
    if (__builtin_add_overflow(chunk->start_ns, passed, &time) || time < 0)
        return FF_NO_TIME;
    return time;
}

/* Constants may come after the events that use them, and a chunk's events are not in order. */
static bool look_ahead(reader *r, ff_jfr_chunk *chunk, GError **error)
{
    int64_t first = INT64_MAX;
    ff_bytes events = events_of(chunk);
    uint64_t type_id;
    for (ff_jfr_cursor content; ff_jfr_take_event(&events, &type_id, &content);) {
        if (type_id == CHECKPOINT_EVENT) {
            if (!ff_jfr_read_checkpoint(chunk, &content, error))
                return false;
            r->is_broken |= content.failed;
            continue;
        }
        if (r->origin != FF_NO_TIME)
            continue;
        ff_jfr_value event = event_value(chunk, type_id, content);
        if (kind_of(r, event) && time_of(event) != FF_NO_TIME)
            first = MIN(first, time_of(event));
    }
    r->is_broken |= events.length > 0;
    if (first != INT64_MAX)
        r->origin = first;
    return true;
}

static bool read_sample(reader *r, ff_jfr_stacks *stacks, const sample_kind *kind,
                        ff_jfr_value event, GError **error)
{
    int64_t time = time_of(event);
    int64_t weight = kind->weight ? ff_jfr_number(ff_jfr_member(event, kind->weight)) : 1;
    if (time == FF_NO_TIME || weight < 0) {
        r->is_broken = true;
        return true;
    }
    r->counts[kind->column]++;
    r->sums[kind->column] += (double)weight;
    ff_sample sample = {.thread = ff_jfr_thread(stacks, ff_jfr_member(event, kind->thread), error),
                        .time = MAX(time - r->origin, 0)};
    sample.stack = ff_jfr_stack(stacks, sample.thread, ff_jfr_member(event, "stackTrace"), error);
    sample.weights[kind->column] = weight;
    return ff_sink_sample(r->sink, &sample, error);
}

static void read_program(ff_run *run, ff_jfr_value event)
{
    g_autoptr(GString) command = g_string_new(NULL);
    ff_jfr_append_text(ff_jfr_member(event, "javaArguments"), command);
    ff_note_command(run, (ff_bytes){command->str, command->len});
}

static bool read_events(reader *r, const ff_jfr_chunk *chunk, GError **error)
{
    g_auto(ff_jfr_stacks) stacks = {0};
    if (!ff_jfr_stacks_init(&stacks, r->sink, chunk, error))
        return false;
    uint32_t information = ff_jfr_type_named(chunk, "jdk.JVMInformation");
    ff_bytes events = events_of(chunk);
    uint64_t type_id;
    for (ff_jfr_cursor content; ff_jfr_take_event(&events, &type_id, &content);) {
        ff_jfr_value event = event_value(chunk, type_id, content);
        if (type_id <= CHECKPOINT_EVENT || event.type == FF_NONE)
            continue;
        const sample_kind *kind = kind_of(r, event);
        if (kind && !read_sample(r, &stacks, kind, event, error))
            return false;
        if (event.type == information)
            read_program(&r->sink->profile->run, event);
    }
    r->met_truncated |= stacks.met_truncated;
    return true;
}

/* Sets `is_broken` if some or all of it cannot be read. */
static bool read_chunk(reader *r, GError **error)
{
    g_auto(ff_jfr_chunk) chunk = {0};
    uint64_t size = ff_jfr_read_header(&chunk, ff_input_peek(r->input, FF_JFR_HEADER_BYTES));
    r->is_broken = size == 0;
    if (r->is_broken)
        return true;
    chunk.bytes = ff_input_peek(r->input, MIN(size, FF_MAX_DOCUMENT_BYTES + 1));
    chunk.bytes.length = MIN(chunk.bytes.length, size);
    if (chunk.bytes.length > FF_MAX_DOCUMENT_BYTES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a chunk is larger than %zu MiB, which is the limit" FF_ADVICE
                       "record with a smaller chunk size",
                       FF_MAX_DOCUMENT_BYTES / FF_MIB);
    GError *failure = NULL;
    bool has_metadata = ff_jfr_read_metadata(&chunk, &failure);
    if (failure) {
        g_propagate_error(error, failure);
        return false;
    }
    r->is_broken = !has_metadata || chunk.bytes.length < size;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        r->types[i] = ff_jfr_type_named(&chunk, kinds[i].type);
    if (has_metadata && (!look_ahead(r, &chunk, error) || !read_events(r, &chunk, error)))
        return false;
    ff_input_skip(r->input, chunk.bytes.length);
    return true;
}

static bool add_metrics(ff_profile *profile, GError **error)
{
    for (int column = 0; column < COLUMNS; column++) {
        bool is_bytes = metrics[column].dimension == FF_DIMENSION_BYTES;
        ff_metric metric = ff_metric_make(metrics[column].name, is_bytes ? "bytes" : "count",
                                          metrics[column].dimension);
        if (ff_profile_add_metric(profile, metric, error) < 0)
            return false;
    }
    return true;
}

static void settle_metrics(const reader *r)
{
    ff_profile *profile = r->sink->profile;
    for (int column = COLUMNS - 1; column >= 0; column--) {
        ff_column *own = &profile->columns[column];
        own->metric.sample_weight = 1;
        if (own->metric.dimension == FF_DIMENSION_BYTES)
            own->metric.sample_weight = (double)r->sums[column] / (double)MAX(r->counts[column], 1);
        if (r->counts[column] == 0)
            ff_profile_remove_metric(profile, column);
    }
}

static bool read_recording(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    reader r = {.sink = sink, .input = input, .origin = FF_NO_TIME};
    if (!add_metrics(profile, error))
        return false;
    uint64_t chunks = 0;
    while (!r.is_broken && ff_input_peek(input, 1).length) {
        chunks++;
        if (!read_chunk(&r, error))
            return false;
    }
    settle_metrics(&r);
    if (profile->column_count == 0 && r.is_broken)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "chunk %" PRIu64
                       " of the recording is cut short, broken, or not of version 2" FF_ADVICE
                       "record with OpenJDK 11 or later, and let the recording end",
                       chunks);
    if (profile->column_count == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this recording has no execution or allocation samples" FF_ADVICE
                       "record for longer, with -XX:StartFlightRecording=settings=profile");
    if (r.is_broken)
        ff_input_damaged(input, profile->notices, 0,
                         "chunk %" PRIu64 " of the recording is cut short or broken" FF_ADVICE
                         "showing what came before",
                         chunks);
    if (r.met_truncated)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: the JVM dropped the outermost frames of some stacks" FF_ADVICE
                       "record with -XX:FlightRecorderOptions=stackdepth=2048",
                       ff_input_name(input));
    return true;
}

static ff_score probe(ff_bytes head)
{
    ff_bytes magic = {head.data, MIN(head.length, sizeof FF_JFR_MAGIC)};
    return ff_bytes_equal(magic, (ff_bytes){FF_JFR_MAGIC, sizeof FF_JFR_MAGIC}) ? FF_SCORE_SURE
                                                                                : FF_SCORE_NO;
}

const ff_format ff_format_jfr = {
    .name = "jfr",
    .extensions = {".jfr"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .probe = probe,
    .read = read_recording,
};
