/* speedscope's JSON: shared frames, and profiles, of which those of one dimension are merged. */
#include "base/memory.h"
#include "base/redact.h"
#include "import/clock.h"
#include "import/document.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/speedscope/thread.h"
#include "import/symbols/symbol.h"

#define EXPORT_AGAIN FF_ADVICE "export the profile again"

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    bool is_cut;
    ff_names names;   /* of the profiles so far */
    double origin;    /* when the earliest profile starts, in nanoseconds */
    int64_t coarsest; /* of the profiles' units of time */
    uint32_t *frames;
    size_t frame_count;
    int columns[FF_DIMENSION_BYTES + 1]; /* by dimension; -1 until met */
    int64_t samples[FF_MAX_METRICS];     /* by column */
    size_t flaws;
    char *first_flaw;
} reader;

static void reader_clear(reader *r)
{
    g_free(r->frames);
    g_free(r->first_flaw);
    ff_names_clear(&r->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static int64_t unit_length(const json_t *profile)
{
    return ff_time_unit_length(ff_json_span(profile, "unit").data);
}

static bool read_frames(reader *r, const json_t *document, const json_t *frames, GError **error)
{
    /* These two give the line that was running, and others that of the definition. */
    ff_bytes exporter = ff_json_span(document, "exporter");
    bool lines_are_sampled =
        ff_bytes_starts(exporter, "py-spy") || ff_bytes_starts(exporter, "rbspy");
    r->frame_count = json_array_size(frames);
    r->frames = FF_NEW(uint32_t, r->frame_count, error);
    if (!r->frames)
        return false;
    for (size_t i = 0; i < r->frame_count; i++) {
        const json_t *frame = json_array_get(frames, i);
        int64_t line = json_integer_value(json_object_get(frame, "line"));
        ff_symbol symbol = {.text = ff_json_span(frame, "name"),
                            .file = ff_json_span(frame, "file"),
                            .line = lines_are_sampled ? 0 : line,
                            .sampled_line = lines_are_sampled ? line : 0,
                            .module = ff_json_span(frame, "flamefoldModule"),
                            .name = ff_json_span(frame, "flamefoldName")};
        r->frames[i] = ff_symbol_add(&r->profile->frames, &symbol, error);
        if (r->frames[i] == FF_NONE)
            return false;
    }
    return true;
}

/* The format has no name for what it measures, so our own files add one. */
static int column_of(reader *r, const ff_speedscope_thread *thread, GError **error)
{
    ff_metric metric = ff_samples_metric();
    if (thread->unit_ns)
        metric = ff_time_metric("time", 1);
    else if (!thread->counts_stacks && ff_bytes_is(ff_json_span(thread->json, "unit"), "bytes"))
        metric = ff_metric_make("bytes", "bytes", FF_DIMENSION_BYTES);
    ff_bytes name = ff_json_span(thread->json, "flamefoldMetric");
    if (name.length && !thread->unit_ns)
        metric = ff_metric_make(name.data, metric.unit, metric.dimension);
    int *column = &r->columns[metric.dimension];
    if (*column < 0)
        *column = ff_profile_add_metric(r->profile, metric, error);
    return *column;
}

/* Each profile is a thread, also if another has its name. */
static uint32_t thread_of(reader *r, const json_t *json, size_t number, GError **error)
{
    ff_bytes recorded = ff_json_span(json, "name");
    g_autofree char *redacted = ff_redact_command(recorded);
    ff_bytes name = ff_bytes_of(redacted);
    g_autofree char *numbered =
        g_strdup_printf("%s %zu", name.length ? name.data : "profile", number + 1);
    bool is_new = name.length && ff_names_find(&r->names, name) == FF_NONE;
    ff_thread thread = {
        .title = is_new ? name : ff_bytes_of(numbered), .name = recorded, .own_root = name};
    if (ff_names_add(&r->names, thread.title, error) == FF_NONE)
        return FF_NONE;
    return ff_sink_thread(r->sink, &thread, error);
}

static bool read_one(reader *r, const json_t *json, size_t place, GError **error)
{
    bool is_sampled = ff_bytes_is(ff_json_span(json, "type"), "sampled");
    bool is_evented = ff_bytes_is(ff_json_span(json, "type"), "evented");
    if (!is_sampled && !is_evented && r->is_cut)
        return true;
    if (!is_sampled && !is_evented)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "profiles[%zu] is neither sampled nor evented" EXPORT_AGAIN, place);
    ff_speedscope_thread thread = {.sink = r->sink,
                                   .frames = r->frames,
                                   .frame_count = r->frame_count,
                                   .origin = r->origin,
                                   .json = json,
                                   .place = place};
    /* Our own files merge equal stacks, so counting those would tell nothing. */
    thread.counts_stacks = r->is_cut && is_sampled && !json_object_get(json, "weights") &&
                           !json_object_get(json, "flamefoldMetric");
    thread.unit_ns = thread.counts_stacks ? 0 : unit_length(json);
    thread.column = column_of(r, &thread, error);
    if (thread.column < 0)
        return false;
    thread.number = thread_of(r, json, place, error);
    if (thread.number == FF_NONE)
        return false;
    ff_sink_set_clock(r->sink, thread.unit_ns ? thread.column : -1);
    bool was_read = is_sampled ? ff_speedscope_read_samples(&thread, error)
                               : ff_speedscope_read_events(&thread, error);
    r->samples[thread.column] += thread.samples;
    r->flaws += thread.flaws;
    if (!r->first_flaw)
        r->first_flaw = g_steal_pointer(&thread.first_flaw);
    g_free(thread.first_flaw);
    return was_read;
}

static void find_origin(reader *r, const json_t *profiles)
{
    for (size_t i = 0; i < json_array_size(profiles); i++) {
        const json_t *json = json_array_get(profiles, i);
        double start =
            json_number_value(json_object_get(json, "startValue")) * (double)unit_length(json);
        if (unit_length(json))
            r->origin = r->coarsest ? MIN(r->origin, start) : start;
        r->coarsest = MAX(r->coarsest, unit_length(json));
    }
}

/* Returns to the file's own unit, or to the next finer one in which all weights are whole. */
static void coarsen(ff_profile *profile, int column, int64_t unit_ns)
{
    g_assert(unit_ns > 0); /* only a profile with a unit of time makes a column of time */
    ff_column *time = &profile->columns[column];
    ff_sequence *sequence = profile->sequence;
    for (uint32_t node = 0; node < profile->node_count; node++)
        while (time->self[node] % unit_ns)
            unit_ns /= 1000;
    for (size_t i = 0; sequence && i < sequence->count; i++)
        while (sequence->steps[i].column == column && sequence->steps[i].weight % unit_ns)
            unit_ns /= 1000;
    for (uint32_t node = 0; node < profile->node_count; node++)
        time->self[node] /= unit_ns;
    ff_sequence_rescale(sequence, column, 1, unit_ns);
    time->total /= unit_ns;
    time->metric = ff_time_metric("time", unit_ns);
}

/* Our own files merge equal stacks, so they state what one sample weighed. */
static double sample_weight(const reader *r, int i, const json_t *first)
{
    const ff_column *column = &r->profile->columns[i];
    const json_t *stated = json_object_get(first, "flamefoldSampleWeight");
    double scale = column->metric.unit_ns ? ff_share(unit_length(first), column->metric.unit_ns)
                                          : (double)ff_power_of_ten(column->metric.decimals);
    if (stated)
        return CLAMP(json_number_value(stated) * scale, 0, (double)column->total);
    /* Fractions with no unit are no counts of samples. */
    return column->metric.decimals ? 0 : ff_share(column->total, r->samples[i]);
}

static void describe_metrics(reader *r, const json_t *first)
{
    for (int i = 0; i < r->profile->column_count; i++) {
        ff_column *column = &r->profile->columns[i];
        if (column->metric.dimension == FF_DIMENSION_TIME)
            coarsen(r->profile, i, r->coarsest);
        column->metric.sample_weight = sample_weight(r, i, first);
    }
}

static bool report_flaws(const reader *r, GError **error)
{
    bool has_weight = false;
    for (int i = 0; i < r->profile->column_count; i++)
        has_weight |= r->profile->columns[i].total > 0;
    if (!has_weight && (r->flaws || r->is_cut))
        return FF_FAIL(error, FF_ERROR_INPUT, "%s" EXPORT_AGAIN,
                       r->flaws ? r->first_flaw : "it has no samples");
    if (r->flaws)
        ff_notices_add(r->profile->notices, FF_NOTICE_DAMAGE,
                       "%s: %s" FF_ADVICE "read on past %zu such flaw%s", r->profile->run.input,
                       r->first_flaw, r->flaws, r->flaws == 1 ? "" : "s");
    return true;
}

static bool read_document(reader *r, const json_t *document, GError **error)
{
    const json_t *profiles = json_object_get(document, "profiles");
    const json_t *frames = json_object_get(json_object_get(document, "shared"), "frames");
    bool has_schema = ff_bytes_find(ff_json_span(document, "$schema"), "speedscope");
    if (json_array_size(profiles) == 0 || !json_is_array(frames))
        return FF_FAIL(error, has_schema ? FF_ERROR_INPUT : FF_ERROR_NOT_PROFILE,
                       "this JSON lacks speedscope's `profiles` or `shared.frames`" EXPORT_AGAIN);
    find_origin(r, profiles);
    if (!read_frames(r, document, frames, error))
        return false;
    for (size_t i = 0; i < json_array_size(profiles); i++)
        if (!read_one(r, json_array_get(profiles, i), i, error))
            return false;
    describe_metrics(r, json_array_get(profiles, 0));
    return report_flaws(r, error);
}

static bool read_file(ff_sink *sink, ff_input *input, GError **error)
{
    ff_notices *notices = sink->profile->notices;
    g_autoptr(json_t) document = ff_document_read(input, notices, error);
    if (!document)
        return false;
    g_auto(reader) r = {.sink = sink,
                        .profile = sink->profile,
                        .is_cut = ff_notices_damage(notices) != NULL,
                        .columns = {-1, -1, -1}};
    return read_document(&r, document, error) || ff_document_blame(notices, input, error);
}

static ff_score probe(ff_bytes head)
{
    if (ff_json_starts_with_key(head, "$schema") && ff_bytes_find(head, "speedscope.app/"))
        return FF_SCORE_SURE;
    if (ff_json_starts_with_key(head, "shared") && ff_bytes_find(head, "\"frames\"") &&
        !ff_json_starts_with_key(head, "meta"))
        return FF_SCORE_LIKELY;
    bool has_lists = ff_bytes_find(head, "\"samples\"") || ff_bytes_find(head, "\"weights\"") ||
                     ff_bytes_find(head, "\"events\"");
    return has_lists && ff_json_starts_with_key(head, "profiles") ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_speedscope = {
    .name = "speedscope",
    .extensions = {".json", ".speedscope"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .probe = probe,
    .read = read_file,
};
