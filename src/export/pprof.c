/* Protobuf messages written one after another read as one, so the profile is streamed in small
 * pieces and its stacks are never all in memory. */
#include "export/export.h"

#include "base/memory.h"
#include "profile/pprof.pb-c.h"

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
#define MEMORY_LEVEL 8
#define PIECE(...)                                                                                 \
    (&(Ff__Pprof__Profile){PROTOBUF_C_MESSAGE_INIT(&ff__pprof__profile__descriptor), __VA_ARGS__})

typedef struct {
    ProtobufCBuffer buffer; /* first, so that append() finds the rest */
    z_stream gzip;
    ff_output *output;
    int64_t string_count;
    int64_t factors[FF_MAX_METRICS]; /* from stored weights to written ones */
} writer;

static void deflate_input(writer *w, int flush)
{
    uint8_t packed[4096];
    do {
        w->gzip.next_out = packed;
        w->gzip.avail_out = sizeof packed;
        (void)deflate(&w->gzip, flush);
        ff_output_write(w->output, packed, sizeof packed - w->gzip.avail_out);
    } while (w->gzip.avail_out == 0);
}

static void append(ProtobufCBuffer *buffer, size_t length, const uint8_t *bytes)
{
    writer *w = (writer *)buffer;
    w->gzip.next_in = bytes;
    w->gzip.avail_in = (uInt)length;
    deflate_input(w, Z_NO_FLUSH);
}

static void write_piece(writer *w, const Ff__Pprof__Profile *piece)
{
    ff__pprof__profile__pack_to_buffer(piece, &w->buffer);
}

/* Returns the string's place in the table. */
static int64_t write_string(writer *w, ff_bytes text)
{
    if (text.length == 0 && w->string_count)
        return 0;
    ProtobufCBinaryData bytes = {text.length, (uint8_t *)text.data};
    write_piece(w, PIECE(.n_strings = 1, .strings = &bytes));
    return w->string_count++;
}

/* The format has only whole numbers, so fractions are written in a smaller unit. */
static char *unit_of(const ff_metric *metric, int64_t *factor)
{
    int64_t scale = ff_power_of_ten(metric->decimals);
    bool in_nanoseconds = metric->unit_ns > 0 && metric->unit_ns % scale == 0;
    *factor = in_nanoseconds ? metric->unit_ns / scale : 1;
    if (in_nanoseconds)
        return g_strdup("nanoseconds");
    return metric->decimals ? g_strdup_printf("1e-%d %s", metric->decimals, metric->unit)
                            : g_strdup(metric->unit);
}

static bool write_kinds(writer *w, const ff_profile *profile, int shown, GError **error)
{
    for (int i = 0; i < ff_profile_metric_count(profile); i++) {
        const ff_metric *metric = &profile->columns[i].metric;
        g_autofree char *unit = unit_of(metric, &w->factors[i]);
        if (profile->columns[i].total > INT64_MAX / w->factors[i])
            return FF_FAIL(error, FF_ERROR_LIMIT, "the total in %s passes 64 bits", unit);
        Ff__Pprof__Kind kind = FF__PPROF__KIND__INIT;
        kind.name = write_string(w, ff_bytes_of(metric->name));
        kind.unit = write_string(w, ff_bytes_of(unit));
        write_piece(w, PIECE(.n_kinds = 1, .kinds = &(Ff__Pprof__Kind *){&kind}));
        double period = metric->sample_weight * (double)w->factors[i];
        if (i == shown)
            write_piece(w, PIECE(.default_kind_name = kind.name, .period_kind = &kind,
                                 .period = period < (double)INT64_MAX ? (int64_t)period : 0));
    }
    return true;
}

/* The mapping names the program, and tells pprof not to look for symbols. */
static void write_mapping(writer *w, const ff_run *run)
{
    Ff__Pprof__Mapping mapping = FF__PPROF__MAPPING__INIT;
    mapping.id = 1;
    mapping.path = write_string(w, ff_bytes_of(run->program ? run->program : ""));
    mapping.has_functions = true;
    write_piece(w, PIECE(.n_mappings = 1, .mappings = &(Ff__Pprof__Mapping *){&mapping}));
}

/* With no linker name, pprof leaves operators such as <|> alone instead of taking them for C++. */
static void write_frame(writer *w, const ff_frame *frame, uint64_t id)
{
    Ff__Pprof__Function function = FF__PPROF__FUNCTION__INIT;
    Ff__Pprof__Line line = FF__PPROF__LINE__INIT;
    Ff__Pprof__Location location = FF__PPROF__LOCATION__INIT;
    Ff__Pprof__Line *lines[] = {&line};
    function.id = location.id = line.function_id = id;
    function.name = write_string(w, ff_bytes_of(ff_frame_recorded_full(frame)));
    function.path = write_string(w, ff_frame_recorded_file(frame));
    function.module = write_string(w, ff_bytes_of(frame->module));
    function.short_name = write_string(w, ff_bytes_of(frame->name));
    function.first_line = frame->location.line;
    line.number = ff_frame_line(frame);
    location.n_lines = 1;
    location.lines = lines;
    write_piece(w, PIECE(.n_functions = 1, .functions = &(Ff__Pprof__Function *){&function},
                         .n_locations = 1, .locations = &(Ff__Pprof__Location *){&location}));
}

/* `ids` has room for the deepest stack. */
static void write_sample(writer *w, const ff_profile *profile, uint32_t node, uint64_t *ids)
{
    int64_t values[FF_MAX_METRICS];
    Ff__Pprof__Sample sample = FF__PPROF__SAMPLE__INIT;
    bool has_weight = false;
    for (int i = 0; i < ff_profile_metric_count(profile); i++) {
        values[sample.n_values++] = profile->columns[i].self[node] * w->factors[i];
        has_weight |= values[i] > 0;
    }
    if (!has_weight)
        return;
    for (; node != FF_ROOT; node = profile->nodes[node].parent)
        ids[sample.n_location_ids++] = (uint64_t)profile->nodes[node].frame + 1;
    sample.values = values;
    sample.location_ids = ids;
    write_piece(w, PIECE(.n_samples = 1, .samples = &(Ff__Pprof__Sample *){&sample}));
}

static bool write_profile(writer *w, const ff_profile *profile, int column, GError **error)
{
    g_autofree uint64_t *ids = FF_NEW(uint64_t, profile->node_count, error);
    write_string(w, ff_bytes_of(""));
    if (!ids || !write_kinds(w, profile, column, error))
        return false;
    write_mapping(w, &profile->run);
    for (uint32_t i = 0; i < profile->frames.count; i++)
        write_frame(w, &profile->frames.items[i], (uint64_t)i + 1);
    for (uint32_t node = 1; node < profile->node_count && !ff_output_failed(w->output); node++)
        write_sample(w, profile, node, ids);
    deflate_input(w, Z_FINISH);
    return true;
}

bool ff_write_pprof(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    if (profile->sequence)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "pprof's format keeps no order" FF_ADVICE
                       "leave out --order time, or write speedscope's");
    writer w = {.buffer = {append}, .output = output};
    if (deflateInit2(&w.gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return FF_FAIL(error, FF_ERROR_LIMIT, "there is no memory left to compress the output");
    bool written = write_profile(&w, profile, column, error);
    deflateEnd(&w.gzip);
    return written;
}
