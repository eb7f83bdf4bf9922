/* Java's flight recordings, as the JDK and async-profiler write them: chunks, one after another. */
#include "import/clock.h"
#include "import/command.h"
#include "import/format.h"
#include "import/jfr/allocations.h"
#include "import/jfr/file.h"
#include "import/jfr/old_objects.h"
#include "import/jfr/stacks.h"

#include <inttypes.h>

/* Each is another way to sample, so they are not added up. The first that has any is the default.
 */
enum {
    SAMPLES,
    CPU,
    CPU_SAMPLES,
    WALL_SAMPLES,
    ALLOC,
    ALLOC_TLAB,
    NATIVE_SAMPLES,
    LOCK,
    LIVE,
    OLD_OBJECTS,
    COLUMNS
};

static const struct {
    const char *name;
    ff_dimension dimension;
} metrics[COLUMNS] = {
    [SAMPLES] = {"samples", FF_DIMENSION_COUNT},
    [CPU] = {"cpu", FF_DIMENSION_TIME},
    [CPU_SAMPLES] = {"cpu-samples", FF_DIMENSION_COUNT},
    [WALL_SAMPLES] = {"wall-samples", FF_DIMENSION_COUNT},
    [ALLOC] = {"alloc", FF_DIMENSION_BYTES},
    [ALLOC_TLAB] = {"alloc-tlab", FF_DIMENSION_BYTES},
    [NATIVE_SAMPLES] = {"native-samples", FF_DIMENSION_COUNT},
    [LOCK] = {"lock", FF_DIMENSION_TIME},
    [LIVE] = {"live", FF_DIMENSION_BYTES},
    [OLD_OBJECTS] = {"old-objects", FF_DIMENSION_COUNT},
};

typedef struct {
    const char *type;
    int column;
    const char *thread; /* the names of fields */
    const char *weight; /* NULL if each counts as one */
} sample_kind;

static const sample_kind kinds[] = {
    {"jdk.ExecutionSample", SAMPLES, "sampledThread", NULL},
    {"jdk.CPUTimeSample", CPU, "eventThread", "samplingPeriod"},
    {"profiler.WallClockSample", WALL_SAMPLES, "sampledThread", "samples"},
    {FF_JFR_ALLOCATION_SAMPLE, ALLOC, "eventThread", "weight"},
    {"jdk.ObjectAllocationInNewTLAB", ALLOC_TLAB, "eventThread", "tlabSize"},
    {"jdk.ObjectAllocationOutsideTLAB", ALLOC_TLAB, "eventThread", "allocationSize"},
    {"jdk.NativeMethodSample", NATIVE_SAMPLES, "sampledThread", NULL},
    {"jdk.JavaMonitorEnter", LOCK, "eventThread", "duration"},
    {"jdk.ThreadPark", LOCK, "eventThread", "duration"},
    {"jdk.OldObjectSample", OLD_OBJECTS, "eventThread", NULL},
};

typedef struct {
    ff_sink *sink;
    ff_jfr_file file;
    int64_t origin;          /* the time of the earliest chunk's first sample, or FF_NO_TIME */
    int64_t counts[COLUMNS]; /* of events, wanted or not */
    double sums[COLUMNS];    /* of their weights */
    ff_jfr_allocations allocations;
    ff_jfr_old_objects old_objects;
    bool met_truncated;

    /* Of the chunk at hand. */
    uint32_t types[G_N_ELEMENTS(kinds)];
    bool has_wall_clock; /* async-profiler ran with `wall` */
    bool is_whole;
} reader;

static void reader_clear(reader *r)
{
    ff_jfr_file_clear(&r->file);
    ff_jfr_allocations_clear(&r->allocations);
    g_free(r->old_objects.items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static const sample_kind *kind_of(const reader *r, ff_jfr_value event)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (r->types[i] == event.type)
            return &kinds[i];
    return NULL;
}

/* A wait may have begun long before the recording, so it is the origin only if nothing else is. */
static void find_origin(reader *r, const ff_jfr_chunk *chunk)
{
    int64_t first = INT64_MAX;
    int64_t first_wait = INT64_MAX;
    ff_jfr_events events = ff_jfr_events_of(chunk);
    for (ff_jfr_value event; ff_jfr_next_event(&events, &event);) {
        const sample_kind *kind = kind_of(r, event);
        int64_t time = kind ? ff_jfr_time(event, "startTime") : -1;
        if (time < 0)
            continue;
        int64_t *earliest = kind->column == LOCK ? &first_wait : &first;
        *earliest = MIN(*earliest, time);
    }
    if (MIN(first, first_wait) != INT64_MAX)
        r->origin = first != INT64_MAX ? first : first_wait;
}

/* With `wall`, async-profiler 3 and its `nobatch` mode write both clocks' samples as one type of
 * event. Only those of the wall clock know their thread's state. */
static int column_of(const reader *r, const sample_kind *kind, ff_jfr_value event)
{
    if (kind->column != SAMPLES || !r->has_wall_clock)
        return kind->column;
    return ff_jfr_text_is(ff_jfr_member(event, "state"), "STATE_DEFAULT") ? SAMPLES : WALL_SAMPLES;
}

static int64_t weight_of(const reader *r, const sample_kind *kind, ff_jfr_value event)
{
    if (!kind->weight)
        return 1;
    if (kind->column == ALLOC)
        return ff_jfr_allocations_weigh(&r->allocations, event);
    if (metrics[kind->column].dimension == FF_DIMENSION_TIME)
        return ff_jfr_duration(event, kind->weight);
    return ff_jfr_number(ff_jfr_member(event, kind->weight));
}

static void weigh(reader *r, ff_sample *sample, int column, int64_t weight)
{
    sample->weights[column] = weight;
    r->counts[column]++;
    r->sums[column] += (double)weight;
}

static bool read_sample(reader *r, ff_jfr_stacks *stacks, const sample_kind *kind,
                        ff_jfr_value event, GError **error)
{
    int64_t time = ff_jfr_time(event, "startTime");
    int64_t weight = weight_of(r, kind, event);
    if (time < 0 || weight < 0) {
        r->is_whole = false;
        return true;
    }
    ff_sample sample = {.thread = ff_jfr_thread(stacks, ff_jfr_member(event, kind->thread), error),
                        .time = MAX(time - r->origin, 0)};
    sample.stack = ff_jfr_stack(stacks, sample.thread, ff_jfr_member(event, "stackTrace"), error);
    if (kind->column == OLD_OBJECTS && sample.stack != FF_NONE)
        return ff_jfr_old_objects_add(&r->old_objects, event, sample.thread, sample.stack, error);
    weigh(r, &sample, column_of(r, kind, event), weight);
    if (kind->column == CPU)
        weigh(r, &sample, CPU_SAMPLES, 1);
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
    uint32_t setting = ff_jfr_type_named(chunk, "jdk.ActiveSetting");
    uint32_t heap_summary = ff_jfr_type_named(chunk, "jdk.GCHeapSummary");
    ff_jfr_events events = ff_jfr_events_of(chunk);
    for (ff_jfr_value event; ff_jfr_next_event(&events, &event);) {
        const sample_kind *kind = kind_of(r, event);
        if (kind && !read_sample(r, &stacks, kind, event, error))
            return false;
        if (event.type == information)
            read_program(&r->sink->profile->run, event);
        if (event.type == heap_summary)
            ff_jfr_old_objects_note_heap(&r->old_objects, event);
        /* async-profiler writes its settings before the samples. */
        if (event.type == setting && ff_jfr_text_is(ff_jfr_member(event, "name"), "wall"))
            r->has_wall_clock = true;
    }
    r->met_truncated |= stacks.met_truncated;
    return true;
}

/* Sets `is_whole` if all of it can be read. */
static bool read_chunk(reader *r, ff_jfr_place place, GError **error)
{
    g_auto(ff_jfr_chunk) chunk = {0};
    if (!ff_jfr_file_load(&r->file, place, &chunk, error))
        return false;
    g_autoptr(GError) failure = NULL;
    r->is_whole = r->has_wall_clock = false;
    if (!ff_jfr_read_metadata(&chunk, &failure))
        return !failure || ff_fail_with(error, failure);
    if (!ff_jfr_read_constants(&chunk, &r->is_whole, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        r->types[i] = ff_jfr_type_named(&chunk, kinds[i].type);
    if (r->origin == FF_NO_TIME)
        find_origin(r, &chunk);
    return ff_jfr_allocations_survey(&r->allocations, &chunk, error) &&
           read_events(r, &chunk, error);
}

static bool add_old_objects(reader *r, GError **error)
{
    const ff_jfr_old_objects *objects = &r->old_objects;
    ff_run *run = &r->sink->profile->run;
    run->taken_ns = objects->dump_time;
    run->age = objects->dump_time - objects->jvm_start;
    run->process = (uint64_t)objects->jvm_start / 1000000000;
    for (size_t i = 0; i < objects->count; i++) {
        const ff_jfr_old_object *object = &objects->items[i];
        ff_sample sample = {object->thread, object->stack,
                            .time = MAX(object->time - r->origin, 0)};
        weigh(r, &sample, OLD_OBJECTS, 1);
        if (objects->heap_used)
            weigh(r, &sample, LIVE, objects->heap_used / (int64_t)objects->count);
        if (!ff_sink_sample(r->sink, &sample, error))
            return false;
    }
    return true;
}

static ff_metric metric_of(int column)
{
    const char *name = metrics[column].name;
    ff_dimension dimension = metrics[column].dimension;
    if (dimension == FF_DIMENSION_TIME)
        return ff_time_metric(name, 1);
    return ff_metric_make(name, dimension == FF_DIMENSION_BYTES ? "bytes" : "count", dimension);
}

static void settle_metrics(const reader *r)
{
    ff_profile *profile = r->sink->profile;
    for (int column = COLUMNS - 1; column >= 0; column--) {
        ff_column *own = &profile->columns[column];
        own->metric.sample_weight = 1;
        if (own->metric.dimension != FF_DIMENSION_COUNT)
            own->metric.sample_weight = (double)r->sums[column] / (double)MAX(r->counts[column], 1);
        if (r->counts[column] == 0)
            ff_profile_remove_metric(profile, column);
    }
}

static bool note_flaws(const reader *r, const ff_input *input, GError **error)
{
    ff_profile *profile = r->sink->profile;
    uint64_t broken = r->file.broken;
    if (profile->column_count == 0 && broken)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "chunk %" PRIu64
                       " of the recording is cut short, broken, or not of version 2" FF_ADVICE
                       "record with OpenJDK 11 or later, and let the recording end",
                       broken);
    if (profile->column_count == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this recording has no execution or allocation samples" FF_ADVICE
                       "record for longer, with -XX:StartFlightRecording=settings=profile");
    if (broken)
        ff_input_damaged(input, profile->notices, 0,
                         "chunk %" PRIu64 " of the recording is cut short or broken" FF_ADVICE
                         "showing the rest",
                         broken);
    if (r->met_truncated)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: the JVM dropped the outermost frames of some stacks" FF_ADVICE
                       "record with -XX:FlightRecorderOptions=stackdepth=2048",
                       ff_input_name(input));
    return true;
}

static bool read_recording(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.sink = sink, .origin = FF_NO_TIME};
    if (!ff_jfr_file_open(&r.file, input, error))
        return false;
    for (int column = 0; column < COLUMNS; column++)
        if (ff_profile_add_metric(sink->profile, metric_of(column), error) < 0)
            return false;
    for (size_t i = 0; i < r.file.count; i++) {
        if (!read_chunk(&r, r.file.chunks[i], error))
            return false;
        if (!r.is_whole)
            r.file.broken = r.file.chunks[i].number;
    }
    if (!add_old_objects(&r, error))
        return false;
    settle_metrics(&r);
    return note_flaws(&r, input, error);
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
