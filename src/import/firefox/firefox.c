/* The Firefox Profiler's processed format, which samply writes too. A sample names a stack, a stack
 * a frame and the stack above it, and a frame a function. */
#include "base/memory.h"
#include "base/text.h"
#include "import/clock.h"
#include "import/firefox/symbols.h"
#include "import/firefox/tables.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/stack_table.h"
#include "import/symbols/symbol.h"
#include "import/thread_title.h"

#include <inttypes.h>

#define ONE_WEIGHT 1000000
#define MAX_TIME ((int64_t)1 << 61)

typedef struct {
    ff_sink *sink;
    ff_fx_document document;
    ff_samply_symbols symbols;
    const ff_fx_tables *thread;
    ff_stack_table stacks; /* of `stacks_from` */
    const ff_fx_cells *stacks_from;
    int64_t origin;
    int cpu_column; /* or -1 */
    int64_t sample_count;
    uint64_t bad_samples;
    size_t functions, nameless_functions;
} reader;

static void reader_clear(reader *r)
{
    ff_fx_document_clear(&r->document);
    ff_samply_symbols_clear(&r->symbols);
    ff_stack_table_clear(&r->stacks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static size_t row_count(const reader *r, ff_fx_column column)
{
    return ff_fx_cells_of(&r->document, r->thread, column)->count;
}

static int64_t cell(const reader *r, ff_fx_column column, int64_t row)
{
    const ff_fx_cells *cells = ff_fx_cells_of(&r->document, r->thread, column);
    return row >= 0 && (uint64_t)row < cells->count ? cells->cells[row] : FF_NO_CELL;
}

static ff_bytes text_in(const reader *r, ff_fx_column column, int64_t row)
{
    int64_t number = cell(r, FF_FX_STRINGS, cell(r, column, row));
    if (number == FF_NO_CELL)
        return ff_bytes_of("");
    const ff_name *text = &r->document.texts.items[number];
    return (ff_bytes){text->text, text->length};
}

static uint32_t add_function(reader *r, int64_t function, GError **error)
{
    ff_symbol symbol = {.text = text_in(r, FF_FX_FUNCTION_NAME, function),
                        .file = text_in(r, FF_FX_FUNCTION_FILE, function),
                        .line = MAX(cell(r, FF_FX_FUNCTION_LINE, function), 0)};
    if (symbol.file.length == 0)
        symbol.file = text_in(r, FF_FX_SOURCE_FILE, cell(r, FF_FX_FUNCTION_SOURCE, function));
    if (cell(r, FF_FX_FUNCTION_IS_JS, function) == 1) {
        symbol.in_script = symbol.file.length > 0;
    } else {
        int64_t resource = cell(r, FF_FX_FUNCTION_RESOURCE, function);
        int64_t library = cell(r, FF_FX_RESOURCE_LIBRARY, resource);
        symbol.binary = text_in(r, FF_FX_RESOURCE_NAME, resource);
        symbol.binary_first = true;
        if ((uint64_t)library < r->document.library_count)
            ff_samply_name(&r->symbols, r->document.library_ids[library], &symbol);
    }
    r->functions++;
    if (ff_bytes_starts(symbol.text, "0x"))
        r->nameless_functions++;
    return ff_symbol_add(&r->sink->profile->frames, &symbol, error);
}

/* A stack comes after the one above it. */
static uint32_t parent_of(const reader *r, int64_t stack)
{
    int64_t offset = cell(r, FF_FX_STACK_PREFIX_OFFSET, stack);
    int64_t parent = offset > 0 ? stack - offset : cell(r, FF_FX_STACK_PREFIX, stack);
    return parent >= 0 && parent < stack ? (uint32_t)parent : FF_NONE;
}

/* A stack whose function or name is not there, as in a cut file, gets no frame. */
static bool load_stacks(reader *r, GError **error)
{
    const ff_fx_cells *source = ff_fx_cells_of(&r->document, r->thread, FF_FX_STACK_FRAME);
    if (source == r->stacks_from)
        return true;
    r->stacks_from = source;
    ff_stack_table_clear(&r->stacks);
    g_auto(ff_names) frames = {0}; /* by function */
    for (int64_t stack = 0; (size_t)stack < source->count; stack++) {
        int64_t function = cell(r, FF_FX_FRAME_FUNCTION, source->cells[stack]);
        uint32_t known =
            ff_names_add(&frames, (ff_bytes){(const char *)&function, sizeof function}, error);
        if (known == FF_NONE)
            return false;
        uint32_t *frame = &frames.items[known].value;
        bool has_name =
            cell(r, FF_FX_STRINGS, cell(r, FF_FX_FUNCTION_NAME, function)) != FF_NO_CELL;
        if (*frame == FF_NONE && has_name) {
            *frame = add_function(r, function, error);
            if (*frame == FF_NONE)
                return false;
        }
        if (ff_stack_table_add(&r->stacks, *frame, parent_of(r, stack), error) == FF_NONE)
            return false;
    }
    return true;
}

/* `previous` is the time of the sample before, or 0. FF_NO_TIME if there is none. */
static int64_t time_of(const reader *r, int64_t sample, int64_t previous)
{
    int64_t delta = cell(r, FF_FX_SAMPLE_TIME_DELTA, sample);
    if (delta == FF_NO_CELL)
        return cell(r, FF_FX_SAMPLE_TIME, sample);
    return previous != FF_NO_TIME && ABS(previous + delta) < MAX_TIME ? previous + delta
                                                                      : FF_NO_TIME;
}

static ff_metric metric_of(ff_bytes weight_type)
{
    if (ff_bytes_is(weight_type, "tracing-ms"))
        return ff_time_metric("time", 1);
    if (ff_bytes_is(weight_type, "bytes"))
        return ff_metric_make("bytes", "bytes", FF_DIMENSION_BYTES);
    return ff_samples_metric();
}

static int find_or_add_metric(ff_profile *profile, ff_metric metric, GError **error)
{
    for (int column = 0; column < profile->column_count; column++)
        if (strcmp(profile->columns[column].metric.name, metric.name) == 0)
            return column;
    return ff_profile_add_metric(profile, metric, error);
}

/* Windows counts "variable CPU cycles", which are no time. */
static bool add_cpu_metric(reader *r, GError **error)
{
    bool in_nanoseconds = ff_bytes_is(r->document.cpu_unit, "ns");
    r->cpu_column = -1;
    if (row_count(r, FF_FX_SAMPLE_CPU) == 0 ||
        (!in_nanoseconds && !ff_bytes_is(r->document.cpu_unit, "µs")))
        return true;
    r->cpu_column = find_or_add_metric(r->sink->profile,
                                       ff_time_metric("cpu", in_nanoseconds ? 1 : 1000), error);
    return r->cpu_column >= 0;
}

static bool send_sample(reader *r, ff_sample *sample, int column, int64_t row, GError **error)
{
    ff_profile *profile = r->sink->profile;
    int64_t stack = cell(r, FF_FX_SAMPLE_STACK, row);
    int64_t weight = cell(r, FF_FX_SAMPLE_WEIGHT, row);
    if (stack == FF_NO_CELL) /* the thread had none, and the profiler does not count it */
        return true;
    if (weight == FF_NO_CELL)
        weight = ONE_WEIGHT;
    bool has_stack = (uint64_t)stack < r->stacks.count && r->stacks.entries[stack].frame != FF_NONE;
    if (!has_stack || weight < 0 || sample->time == FF_NO_TIME) {
        r->bad_samples++;
        return true;
    }
    bool is_time = profile->columns[column].metric.dimension == FF_DIMENSION_TIME;
    sample->weights[column] = is_time ? weight : (weight + ONE_WEIGHT / 2) / ONE_WEIGHT;
    /* The first is what the thread used before it was sampled. */
    if (r->cpu_column >= 0 && row > 0)
        sample->weights[r->cpu_column] = MAX(cell(r, FF_FX_SAMPLE_CPU, row), 0);
    uint32_t root = ff_sink_root(r->sink, sample->thread, error);
    sample->stack = ff_stack_table_node(&r->stacks, (uint32_t)stack, profile, root, error);
    r->sample_count++;
    return ff_sink_sample(r->sink, sample, error);
}

static bool send_thread(reader *r, GError **error)
{
    const ff_fx_tables *own = r->thread;
    ff_thread described = {
        .name = own->name, .id = own->id, .process = own->process, .process_id = own->process_id};
    uint32_t thread = ff_add_titled_thread(r->sink, described, error);
    if (thread == FF_NONE || !load_stacks(r, error))
        return false;
    int column = find_or_add_metric(r->sink->profile, metric_of(own->weight_type), error);
    if (column < 0 || !add_cpu_metric(r, error))
        return false;
    int64_t time = 0;
    for (int64_t row = 0; (size_t)row < own->columns[FF_FX_SAMPLE_STACK].count; row++) {
        time = time_of(r, row, time);
        ff_sample sample = {.thread = thread, .time = FF_NO_TIME};
        if (time != FF_NO_TIME)
            sample.time = MAX(time - r->origin, 0);
        if (!send_sample(r, &sample, column, row, error))
            return false;
    }
    return true;
}

static bool send_threads(reader *r, GError **error)
{
    const ff_fx_tables *end = r->document.threads + r->document.thread_count;
    r->origin = MAX_TIME;
    for (r->thread = r->document.threads; r->thread < end; r->thread++)
        if (time_of(r, 0, 0) != FF_NO_TIME)
            r->origin = MIN(r->origin, time_of(r, 0, 0));
    for (r->thread = r->document.threads; r->thread < end; r->thread++)
        if (r->thread->columns[FF_FX_SAMPLE_STACK].count && !send_thread(r, error))
            return false;
    return true;
}

static void describe_run(const reader *r, const ff_input *input)
{
    ff_profile *profile = r->sink->profile;
    if (r->document.product.length)
        profile->run.program = ff_text_clean(r->document.product);
    for (int column = 0; column < profile->column_count; column++)
        if (strcmp(profile->columns[column].metric.name, "cpu") == 0)
            profile->columns[column].metric.sample_weight =
                ff_share(profile->columns[column].total, r->sample_count);
    if (r->bad_samples)
        ff_input_damaged(input, profile->notices, 0,
                         "%" PRIu64 " of the samples had an unknown stack, no time or a negative "
                         "weight" FF_ADVICE "they are left out",
                         r->bad_samples);
    if (r->nameless_functions > r->functions / 2)
        ff_notices_add(
            profile->notices, FF_NOTICE_WARNING,
            "%s: most functions have an address for a name" FF_ADVICE
            "record with --unstable-presymbolicate and keep its .syms.json beside the profile, or "
            "open it with `samply load` and give what the Download button saves",
            ff_input_name(input));
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.sink = sink, .document.scan = ff_scan_start(input)};
    if (!ff_fx_scan_document(&r.document, error))
        return false;
    if (r.document.library_count &&
        !ff_samply_symbols_read(&r.symbols, ff_input_path(input), error))
        return false;
    if (r.document.thread_count && !send_threads(&r, error))
        return false;
    if (!ff_scan_finish(&r.document.scan, r.sample_count > 0, sink->profile->notices, error))
        return false;
    if (r.sample_count == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "no thread has a sample with a stack" FF_ADVICE "record for longer");
    describe_run(&r, input);
    return true;
}

static ff_score probe(ff_bytes head)
{
    if (ff_json_starts_with_key(head, "meta") &&
        ff_bytes_find(head, "\"preprocessedProfileVersion\""))
        return FF_SCORE_SURE;
    bool has_tables =
        ff_json_starts_with_key(head, "threads") || ff_json_starts_with_key(head, "shared");
    return has_tables && ff_bytes_find(head, "\"funcTable\"") ? FF_SCORE_SURE : FF_SCORE_NO;
}

const ff_format ff_format_firefox = {
    .name = "firefox",
    .extensions = {".json"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .probe = probe,
    .read = read_profile,
};
