/* What Python's cProfile and profile save, in the marshal format:
 *
 *     {function: (outermost calls, calls, own seconds, whole seconds, {caller: call})}
 *
 * A function is (file, line, name), and a call is (calls, outermost calls, own seconds, whole
 * seconds), or from `profile` just the number of calls.
 *
 * Python's sampling profiler has a "function" for each line that it saw. It counts samples in the
 * place of calls: first those in which the line ran, then all that hold it. */
#include "import/clock.h"
#include "import/format.h"
#include "import/graph/estimate.h"
#include "import/graph/marshal.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

enum { TIME, COUNT, COLUMNS }; /* the count is of calls, or of samples */

#define SAMPLED_FLAG "__sampled__"

#define BUILT_IN_FILE "~"

typedef struct {
    ff_graph graph;
    ff_marshal_file file;
    GString *key; /* of a function: FILE, NUL, NAME, NUL, LINE */
    bool is_sampled;
} reader;

static void reader_clear(reader *r)
{
    ff_graph_clear(&r->graph);
    ff_marshal_file_clear(&r->file);
    g_string_free(r->key, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static int64_t take_scaled(ff_marshal *cursor, double scale)
{
    int64_t value = 0;
    if (!ff_clock_round(ff_marshal_number(cursor) * scale, &value))
        cursor->file->failed = true;
    return value;
}

static int64_t take_count(ff_marshal *cursor)
{
    return take_scaled(cursor, 1);
}

static int64_t take_time(ff_marshal *cursor)
{
    return take_scaled(cursor, 1e9);
}

/* FF_OUTSIDE if the file is broken here, and FF_NONE on failure. */
static uint32_t take_function(reader *r, ff_marshal *cursor, GError **error)
{
    ff_marshal spare;
    ff_marshal *items = ff_marshal_tuple(cursor, &spare, 3);
    ff_bytes file = ff_marshal_string(items);
    int64_t line = take_count(items);
    ff_bytes name = ff_marshal_string(items);
    if (r->file.failed)
        return FF_OUTSIDE;
    g_string_printf(r->key, "%.*s%c%.*s%c%" PRId64, (int)file.length, file.data, '\0',
                    (int)name.length, name.data, '\0', line);
    return ff_graph_function(&r->graph, (ff_bytes){r->key->str, r->key->len}, error);
}

/* The figures of a function, or of the calls of it by one caller. */
typedef struct {
    int64_t calls, outermost_calls, own, whole;
} figures;

static figures take_call(ff_marshal *cursor, figures function)
{
    figures call = {0};
    if (!ff_marshal_is_tuple(cursor)) {
        call.calls = take_count(cursor);
        double share = MIN(ff_share(call.calls, function.calls), 1);
        call.own = (int64_t)(share * (double)function.own);
        call.whole = (int64_t)(share * (double)function.whole);
        return call;
    }
    ff_marshal spare;
    ff_marshal *items = ff_marshal_tuple(cursor, &spare, 4);
    call.calls = take_count(items);
    call.outermost_calls = take_count(items);
    call.own = take_time(items);
    call.whole = take_time(items);
    return call;
}

static bool add_call(reader *r, ff_call call, figures cost, GError **error)
{
    int64_t costs[COLUMNS] = {MAX(cost.whole, cost.own), cost.calls};
    return ff_graph_add_call(&r->graph, call, costs, cost.own, error);
}

static bool read_callers(reader *r, ff_marshal *cursor, uint32_t function, figures all,
                         GError **error)
{
    figures left = all;
    int64_t nested_calls = all.calls - all.outermost_calls;
    for (ff_marshal_dictionary(cursor); ff_marshal_has_key(cursor);) {
        uint32_t caller = take_function(r, cursor, error);
        if (caller == FF_NONE)
            return false;
        figures call = take_call(cursor, all);
        if (r->file.failed)
            return true;
        if (!add_call(r, (ff_call){caller, function}, call, error))
            return false;
        left.calls -= MIN(call.calls, left.calls);
        left.own -= MIN(call.own, left.own);
        if (caller != function)
            left.whole -= MIN(call.whole, left.whole);
        else
            nested_calls -= MIN(call.calls, nested_calls);
    }
    r->graph.facts[function] =
        (ff_function_facts){all.whole, .never_nested = nested_calls == 0 && !r->is_sampled};
    /* The other calls came from code that was running when the profiler started. */
    if (left.calls == 0 || r->file.failed)
        return true;
    return add_call(r, (ff_call){FF_OUTSIDE, function}, left, error);
}

static bool read_function(reader *r, ff_marshal *cursor, GError **error)
{
    uint32_t function = take_function(r, cursor, error);
    if (function == FF_NONE)
        return false;
    ff_marshal spare;
    ff_marshal *items = ff_marshal_tuple(cursor, &spare, 5);
    figures all;
    all.outermost_calls = take_count(items);
    all.calls = take_count(items);
    all.own = take_time(items);
    all.whole = take_time(items);
    if (r->file.failed)
        return true;
    int64_t own[COLUMNS] = {all.own, r->is_sampled ? all.outermost_calls : all.calls};
    if (!ff_graph_add_self(&r->graph, function, own, error))
        return false;
    return read_callers(r, items, function, all, error);
}

/* The part of a function's key before its line. */
static ff_bytes file_and_name(const ff_name *key)
{
    return ff_bytes_between(key->text, memrchr(key->text, '\0', key->length));
}

static uint32_t add_frame(reader *r, const ff_name *key, bool has_namesake, GError **error)
{
    ff_frames *frames = &r->graph.profile->frames;
    ff_bytes rest = {key->text, key->length};
    ff_symbol symbol = {.file = ff_bytes_split(&rest, '\0'), .in_script = true};
    symbol.text = ff_bytes_split(&rest, '\0');
    ff_bytes_to_number(rest, r->is_sampled ? &symbol.sampled_line : &symbol.line);
    if (ff_bytes_is(symbol.file, BUILT_IN_FILE)) {
        ff_frame_spec spec = {
            .module = ff_bytes_of("built-in"), .name = symbol.text, .full = symbol.text};
        return ff_frames_add(frames, &spec, error);
    }
    g_autofree char *longer = NULL;
    if (has_namesake && !r->is_sampled) {
        longer = g_strdup_printf("%s (line %" PRId64 ")", symbol.text.data, symbol.line);
        symbol.text = ff_bytes_of(longer);
    }
    return ff_symbol_add(frames, &symbol, error);
}

/* Names lack their class, so a file may have many an `__init__`. Those are told apart by line. */
static bool add_frames(reader *r, GError **error)
{
    ff_graph *graph = &r->graph;
    enum { ALONE, SHARED };
    ff_name *functions = graph->functions.items;
    g_auto(ff_names) names = {0};
    for (uint32_t i = FF_OUTSIDE + 1; i < graph->functions.count; i++) {
        uint32_t name = ff_names_add(&names, file_and_name(&functions[i]), error);
        if (name == FF_NONE)
            return false;
        names.items[name].value = names.items[name].value == FF_NONE ? ALONE : SHARED;
    }
    for (uint32_t i = FF_OUTSIDE + 1; i < graph->functions.count; i++) {
        uint32_t name = ff_names_find(&names, file_and_name(&functions[i]));
        functions[i].value = add_frame(r, &functions[i], names.items[name].value == SHARED, error);
        if (functions[i].value == FF_NONE)
            return false;
    }
    return true;
}

static bool start_graph(reader *r, ff_profile *profile, GError **error)
{
    ff_metric count = r->is_sampled ? ff_samples_metric() : ff_calls_metric();
    return ff_profile_add_metric(profile, ff_time_metric("time", 1), error) >= 0 &&
           ff_profile_add_metric(profile, count, error) >= 0 &&
           ff_graph_init(&r->graph, profile, r->is_sampled ? -1 : COUNT, error);
}

static bool read_stats(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_auto(reader) r = {.key = g_string_new(NULL)};
    ff_bytes bytes;
    if (!ff_input_rest(input, &bytes, error))
        return false;
    r.is_sampled = ff_bytes_ends(bytes, SAMPLED_FLAG "T0"); /* the last entry, and true */
    if (!start_graph(&r, profile, error))
        return false;
    ff_marshal cursor = {.file = &r.file, .rest = bytes};
    for (ff_marshal_dictionary(&cursor); ff_marshal_has_key(&cursor);)
        if (!ff_marshal_skip_flag(&cursor) && !read_function(&r, &cursor, error))
            return false;
    if (r.file.lacked_memory)
        return FF_FAIL(error, FF_ERROR_LIMIT, "out of memory");
    if (!add_frames(&r, error) || !ff_graph_estimate_tree(&r.graph, error))
        return false;
    if (r.is_sampled)
        profile->columns[TIME].metric.sample_weight =
            ff_share(profile->columns[TIME].total, profile->columns[COUNT].total);
    size_t offset = bytes.length - cursor.rest.length;
    if (r.file.failed && profile->columns[COUNT].total == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "the statistics are cut short or broken at byte %zu" FF_ADVICE
                       "record with `python -m cProfile -o FILE`",
                       offset);
    if (r.file.failed || cursor.rest.length)
        ff_input_damaged(input, profile->notices, 0,
                         "the statistics are cut short or broken at byte %zu" FF_ADVICE
                         "showing what came before",
                         offset);
    return true;
}

static ff_score probe(ff_bytes head)
{
    ff_marshal_file file = {0};
    if (!ff_bytes_take(&head, "{") && !ff_bytes_take(&head, "\xFB")) /* a dictionary */
        return FF_SCORE_NO;
    /* Nothing refers back this early, so no objects are noted and nothing is allocated. */
    ff_marshal cursor = {.file = &file, .rest = head, .rereads = true};
    ff_marshal spare;
    ff_marshal_string(ff_marshal_tuple(&cursor, &spare, 3));
    ff_marshal_number(&cursor);
    return file.failed ? FF_SCORE_NO : FF_SCORE_SURE;
}

const ff_format ff_format_pstats = {
    .name = "pstats",
    .extensions = {".pstats", ".pstat", ".prof"},
    .probe = probe,
    .read = read_stats,
};
