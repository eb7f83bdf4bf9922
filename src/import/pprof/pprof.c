/* pprof: samples name locations, which name functions and mappings, which name strings. */
#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"
#include "import/clock.h"
#include "import/format.h"
#include "import/pprof/wire.h"
#include "import/symbols/path.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

#define RECORD_AGAIN FF_ADVICE "record the profile again"

/* One byte can stand for a long name or for many inlined frames, so size alone bounds no work. */
#define MAX_NAME_MIB 512
#define MAX_STACK_FRAMES 500000000

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    const ff_pprof *message;
    ff_names mappings, locations, functions; /* ids, numbered as their lists are */
    uint32_t *frames;                        /* each location's, outermost first */
    size_t *first_frame;                     /* by location, and one more for the end */
    size_t frame_count, frame_capacity;
    uint64_t name_bytes, stack_frames;
    ff_sample_label *labels; /* of the sample being read */
    size_t label_capacity;
    ff_names numbers; /* the values of labels, as text */
} reader;

static void reader_clear(reader *r)
{
    ff_names_clear(&r->mappings);
    ff_names_clear(&r->locations);
    ff_names_clear(&r->functions);
    ff_names_clear(&r->numbers);
    g_free(r->labels);
    g_free(r->frames);
    g_free(r->first_frame);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool find_string(const reader *r, int64_t place, ff_bytes *text, GError **error)
{
    if (place < 0 || (uint64_t)place >= r->message->n_strings)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "string %" PRId64 " is not among the %zu" RECORD_AGAIN, place,
                       r->message->n_strings);
    ProtobufCBinaryData bytes = r->message->strings[place];
    *text = bytes.len ? (ff_bytes){(const char *)bytes.data, bytes.len} : ff_bytes_of("");
    return true;
}

static bool get_string(reader *r, int64_t place, ff_bytes *text, GError **error)
{
    if (!find_string(r, place, text, error))
        return false;
    r->name_bytes += text->length;
    if (r->name_bytes / FF_MIB >= MAX_NAME_MIB)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the locations' names pass %d MiB, which is the limit", MAX_NAME_MIB);
    return true;
}

static bool add_id(ff_names *ids, uint64_t id, const char *noun, GError **error)
{
    uint32_t next = ids->count;
    uint32_t place = ff_names_add(ids, (ff_bytes){(const char *)&id, sizeof id}, error);
    return place == next ||
           (place != FF_NONE &&
            FF_FAIL(error, FF_ERROR_INPUT, "two %ss have the id %" PRIu64 RECORD_AGAIN, noun, id));
}

static uint32_t find_id(const ff_names *ids, uint64_t id, const char *noun, GError **error)
{
    uint32_t place = ff_names_find(ids, (ff_bytes){(const char *)&id, sizeof id});
    if (place == FF_NONE)
        ff_set_error(error, FF_ERROR_INPUT, "there is no %s %" PRIu64 RECORD_AGAIN, noun, id);
    return place;
}

static bool index_ids(reader *r, GError **error)
{
    const ff_pprof *message = r->message;
    bool added = true;
    for (size_t i = 0; added && i < message->n_mappings; i++)
        added = add_id(&r->mappings, message->mappings[i]->id, "mapping", error);
    for (size_t i = 0; added && i < message->n_locations; i++)
        added = add_id(&r->locations, message->locations[i]->id, "location", error);
    for (size_t i = 0; added && i < message->n_functions; i++)
        added = add_id(&r->functions, message->functions[i]->id, "function", error);
    return added;
}

/* Some producers name a mapping that they do not list, which costs only a module's name. */
static bool find_binary(reader *r, uint64_t mapping_id, ff_symbol *symbol, GError **error)
{
    uint32_t mapping = find_id(&r->mappings, mapping_id, "mapping", NULL);
    if (mapping != FF_NONE &&
        !get_string(r, r->message->mappings[mapping]->path, &symbol->binary, error))
        return false;
    symbol->binary_first =
        ff_path_is_library(symbol->binary) || ff_bytes_starts(symbol->binary, "[");
    return true;
}

static bool find_function(reader *r, uint64_t id, ff_symbol *symbol, GError **error)
{
    if (id == 0)
        return true;
    uint32_t place = find_id(&r->functions, id, "function", error);
    if (place == FF_NONE)
        return false;
    const Ff__Pprof__Function *function = r->message->functions[place];
    symbol->line = function->first_line;
    return get_string(r, function->name ? function->name : function->linker_name, &symbol->text,
                      error) &&
           get_string(r, function->path, &symbol->file, error);
}

static bool add_location(reader *r, const Ff__Pprof__Location *location, GError **error)
{
    for (size_t i = MAX(location->n_lines, 1); i-- > 0;) {
        ff_symbol symbol = {0};
        if (!find_binary(r, location->mapping_id, &symbol, error) ||
            !find_function(r, location->n_lines ? location->lines[i]->function_id : 0, &symbol,
                           error) ||
            !FF_RESERVE(r->frames, r->frame_capacity, r->frame_count + 1, error))
            return false;
        uint32_t frame = ff_symbol_add(&r->profile->frames, &symbol, error);
        if (frame == FF_NONE)
            return false;
        r->frames[r->frame_count++] = frame;
    }
    return true;
}

static bool add_locations(reader *r, GError **error)
{
    r->frame_capacity = r->message->n_locations;
    r->frames = FF_NEW(uint32_t, r->frame_capacity, error);
    r->first_frame = r->frames ? FF_NEW(size_t, r->message->n_locations + 1, error) : NULL;
    for (size_t i = 0; r->first_frame && i < r->message->n_locations; i++) {
        if (!add_location(r, r->message->locations[i], error)) {
            g_prefix_error(error, "location %" PRIu64 ": ", r->message->locations[i]->id);
            return false;
        }
        r->first_frame[i + 1] = r->frame_count;
    }
    return r->first_frame != NULL;
}

static uint32_t descend(reader *r, uint32_t node, uint64_t location_id, GError **error)
{
    uint32_t location = find_id(&r->locations, location_id, "location", error);
    if (location == FF_NONE)
        return FF_NONE;
    r->stack_frames += r->first_frame[location + 1] - r->first_frame[location];
    if (r->stack_frames > MAX_STACK_FRAMES) {
        ff_set_error(error, FF_ERROR_LIMIT, "the stacks pass %d frames in all, which is the limit",
                     MAX_STACK_FRAMES);
        return FF_NONE;
    }
    for (size_t i = r->first_frame[location]; i < r->first_frame[location + 1]; i++)
        node = ff_profile_child(r->profile, node, r->frames[i], error);
    return node;
}

static bool read_label(reader *r, const Ff__Pprof__Label *from, ff_sample_label *label,
                       GError **error)
{
    if (!find_string(r, from->key, &label->key, error))
        return false;
    if (from->text)
        return find_string(r, from->text, &label->value, error);
    char digits[sizeof "-9223372036854775808"];
    g_snprintf(digits, sizeof digits, "%" PRId64, from->number);
    uint32_t id = ff_names_add(&r->numbers, ff_bytes_of(digits), error);
    if (id == FF_NONE)
        return false;
    label->value = ff_bytes_of(r->numbers.items[id].text);
    return true;
}

static bool add_sample(reader *r, const Ff__Pprof__Sample *sample, GError **error)
{
    if (sample->n_values != r->message->n_kinds)
        return FF_FAIL(error, FF_ERROR_INPUT, "it has %zu values for %zu sample types" RECORD_AGAIN,
                       sample->n_values, r->message->n_kinds);
    uint32_t node = FF_ROOT;
    for (size_t i = sample->n_location_ids; i-- > 0 && node != FF_NONE;)
        node = descend(r, node, sample->location_ids[i], error);
    if (node == FF_NONE || !FF_RESERVE(r->labels, r->label_capacity, sample->n_labels, error))
        return false;
    for (size_t i = 0; i < sample->n_labels; i++)
        if (!read_label(r, sample->labels[i], &r->labels[i], error))
            return false;
    ff_sample read = {
        .stack = node, .time = FF_NO_TIME, .labels = r->labels, .label_count = sample->n_labels};
    memcpy(read.weights, sample->values, sample->n_values * sizeof *sample->values);
    return ff_sink_sample(r->sink, &read, error);
}

static bool read_kind(reader *r, const Ff__Pprof__Kind *kind, ff_metric *metric, GError **error)
{
    ff_bytes name_bytes;
    ff_bytes unit_bytes;
    if (!get_string(r, kind->name, &name_bytes, error) ||
        !get_string(r, kind->unit, &unit_bytes, error))
        return false;
    g_autofree char *name = name_bytes.length ? ff_text_clean(name_bytes) : g_strdup("samples");
    g_autofree char *unit = unit_bytes.length ? ff_text_clean(unit_bytes) : g_strdup("count");
    int64_t unit_ns = ff_time_unit_length(unit);
    ff_dimension dimension = strcmp(unit, "bytes") == 0 ? FF_DIMENSION_BYTES : FF_DIMENSION_COUNT;
    *metric = unit_ns ? ff_time_metric(name, unit_ns) : ff_metric_make(name, unit, dimension);
    return true;
}

static bool add_metrics(reader *r, GError **error)
{
    const ff_pprof *message = r->message;
    ff_bytes wanted;
    if (message->n_kinds == 0 || message->n_strings == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "it ends before its sample types or strings" FF_ADVICE
                       "copy the file again");
    if (!get_string(r, message->default_kind_name, &wanted, error))
        return false;
    for (size_t i = 0; i < message->n_kinds; i++) {
        ff_metric metric;
        if (!read_kind(r, message->kinds[i], &metric, error) ||
            ff_profile_add_metric(r->profile, metric, error) < 0)
            return false;
    }
    int column = 0;
    while (column + 1 < r->profile->column_count &&
           !ff_bytes_is(wanted, r->profile->columns[column].metric.name))
        column++;
    r->profile->default_column = column;
    return true;
}

/* How many samples are behind a column; 0 if unknown. Without a count of them, the period tells.
 * Heap and lock profiles pair each count with a size or time, and state the period for one. */
static double samples_behind(const reader *r, int column, const ff_metric *period)
{
    const ff_profile *profile = r->profile;
    int counted = ff_profile_find_metric(profile, "samples");
    if (counted >= 0)
        return (double)profile->columns[counted].total;
    const ff_column *own = &profile->columns[column];
    const ff_column *partner = &profile->columns[MIN(column ^ 1, profile->column_count - 1)];
    if (strcmp(own->metric.unit, period->unit) == 0)
        return ff_share(own->total, r->message->period);
    bool paired = (own->metric.dimension == FF_DIMENSION_COUNT) !=
                  (partner->metric.dimension == FF_DIMENSION_COUNT);
    return paired && strcmp(partner->metric.unit, period->unit) == 0
               ? ff_share(partner->total, r->message->period)
               : 0;
}

static bool describe(reader *r, GError **error)
{
    const ff_pprof *message = r->message;
    ff_metric period = {0};
    ff_bytes program = ff_bytes_of("");
    if ((message->period_kind && !read_kind(r, message->period_kind, &period, error)) ||
        (message->n_mappings && !get_string(r, message->mappings[0]->path, &program, error)))
        return false;
    for (int i = 0; i < r->profile->column_count; i++) {
        ff_column *column = &r->profile->columns[i];
        double samples = samples_behind(r, i, &period);
        column->metric.sample_weight = samples > 0 ? (double)column->total / samples : 0;
    }
    if (program.length)
        r->profile->run.program = ff_text_clean(ff_path_base(program));
    if (message->start_ns > 0) {
        g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc(message->start_ns / 1000000000);
        r->profile->run.date = g_date_time_format_iso8601(start);
    }
    return true;
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    ff_bytes bytes;
    g_autoptr(ff_pprof) message =
        ff_input_rest(input, &bytes, error) ? ff_pprof_unpack(bytes, error) : NULL;
    g_auto(reader) r = {.sink = sink, .profile = profile, .message = message};
    if (!message || !add_metrics(&r, error) || !index_ids(&r, error) || !add_locations(&r, error))
        return false;
    for (size_t i = 0; i < message->n_samples; i++) {
        if (!add_sample(&r, message->samples[i], error)) {
            g_prefix_error(error, "sample %zu: ", i + 1);
            return false;
        }
    }
    return describe(&r, error);
}

static ff_score probe(ff_bytes head)
{
    return ff_pprof_probe(head) ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_pprof = {
    .name = "pprof",
    .extensions = {".pprof", ".pb", ".prof"},
    .in_first_release = true,
    .probe = probe,
    .read = read_profile,
};
