/* Valgrind's callgrind format, which Cachegrind, Xdebug, rbspy and yappi write too. Lines like
 * `fn=main` say whose costs follow, and the line of costs after `calls=` is the whole cost of that
 * call. */
#include "base/memory.h"
#include "import/format.h"
#include "import/graph/callgrind_header.h"
#include "import/graph/estimate.h"
#include "import/skipped.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

/* A function is also called from outside if its callers leave this much of its cost unexplained.
 * Less is rounding, or the profiler's overhead. */
#define UNEXPLAINED_SHARE 0.05

typedef enum { OBJECT, SOURCE_FILE, NAME, KINDS } name_kind;

/* Numbers in `texts`, by kind; FF_NONE if unknown. It is the function's key in the graph. */
typedef struct {
    uint32_t names[KINDS];
} identity;

static const identity unknown = {{FF_NONE, FF_NONE, FF_NONE}};

typedef struct {
    ff_input *input;
    ff_profile *profile;
    ff_callgrind_header header;
    ff_graph graph; /* its width is 0 until the first cost */
    ff_names texts;
    ff_names short_forms[KINDS]; /* "12" of "(12) main"; the value is the text's number */

    identity current, callee;
    uint32_t inlined_file; /* that the costs are in */
    uint32_t function;     /* the current one in the graph, or FF_NONE if it was not yet needed */
    int64_t calls;         /* that the next line is about; or -1 */
    int64_t last_costs[FF_MAX_METRICS];

    ff_skipped skipped;
} reader;

static void reader_clear(reader *r)
{
    g_free(r->header.events);
    ff_graph_clear(&r->graph);
    ff_names_clear(&r->texts);
    for (int kind = 0; kind < KINDS; kind++)
        ff_names_clear(&r->short_forms[kind]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool skip_line(reader *r)
{
    ff_skipped_add(&r->skipped, ff_input_line_number(r->input), 1);
    return true;
}

static bool take_short_form(ff_bytes *text, ff_bytes *digits)
{
    ff_bytes rest = *text;
    int64_t number;
    if (!ff_bytes_take(&rest, "(") || !ff_bytes_take_number(&rest, &number))
        return false;
    *digits = ff_bytes_between(text->data + 1, rest.data);
    if (!ff_bytes_take(&rest, ")"))
        return false;
    *text = ff_bytes_trim_start(rest);
    return true;
}

/* "main", "(12) main", which also defines a short form, or "(12)". */
static bool read_name(reader *r, name_kind kind, ff_bytes text, uint32_t *name, GError **error)
{
    ff_names *forms = &r->short_forms[kind];
    ff_bytes digits;
    uint32_t form = FF_NONE;
    if (take_short_form(&text, &digits)) {
        form = ff_names_add(forms, digits, error);
        if (form == FF_NONE)
            return false;
    }
    if (form != FF_NONE && text.length == 0) {
        *name = forms->items[form].value;
        return *name != FF_NONE || skip_line(r);
    }
    *name = ff_names_add(&r->texts, text, error);
    if (form != FF_NONE)
        forms->items[form].value = *name;
    return *name != FF_NONE;
}

static bool read_setting(reader *r, ff_bytes key, ff_bytes value, GError **error)
{
    uint32_t unused;
    if (ff_bytes_is(key, "calls"))
        return ff_callgrind_take_number(&value, &r->calls) || skip_line(r);
    if (ff_bytes_is(key, "cfn"))
        return read_name(r, NAME, value, &r->callee.names[NAME], error);
    if (ff_bytes_is(key, "cfi") || ff_bytes_is(key, "cfl"))
        return read_name(r, SOURCE_FILE, value, &r->callee.names[SOURCE_FILE], error);
    if (ff_bytes_is(key, "cob"))
        return read_name(r, OBJECT, value, &r->callee.names[OBJECT], error);
    if (ff_bytes_is(key, "fi") || ff_bytes_is(key, "fe"))
        return read_name(r, SOURCE_FILE, value, &r->inlined_file, error);
    if (ff_bytes_is(key, "jump") || ff_bytes_is(key, "jcnd"))
        return true;
    if (ff_bytes_is(key, "jfi"))
        return read_name(r, SOURCE_FILE, value, &unused, error);
    if (ff_bytes_is(key, "jfn") || ff_bytes_is(key, "frfn"))
        return read_name(r, NAME, value, &unused, error);

    r->function = FF_NONE;
    if (ff_bytes_is(key, "ob"))
        return read_name(r, OBJECT, value, &r->current.names[OBJECT], error);
    r->inlined_file = FF_NONE;
    if (ff_bytes_is(key, "fl"))
        return read_name(r, SOURCE_FILE, value, &r->current.names[SOURCE_FILE], error);
    if (ff_bytes_is(key, "fn"))
        return read_name(r, NAME, value, &r->current.names[NAME], error);
    return ff_bytes_is(key, "rec") || skip_line(r);
}

static ff_bytes text_of(const reader *r, uint32_t name)
{
    if (name == FF_NONE)
        return ff_bytes_of("");
    ff_bytes text = {r->texts.items[name].text, r->texts.items[name].length};
    return ff_bytes_is(text, "???") ? ff_bytes_of("") : text;
}

/* Callgrind adds '2 for a level of recursion, and 'caller under --separate-callers. A quote that
 * follows no word belongs to the name, as in Rust's `&'a str`. */
static ff_bytes without_context(ff_bytes name)
{
    for (size_t i = 1; i < name.length; i++)
        if (name.data[i] == '\'' && !strchr(" <&,(:+", name.data[i - 1]))
            return (ff_bytes){name.data, i};
    return name;
}

/* yappi writes "NAME FILE:LINE". */
static void take_python_location(ff_symbol *symbol)
{
    ff_bytes name = symbol->text;
    const char *colon = name.length ? memrchr(name.data, ':', name.length) : NULL;
    if (!colon ||
        !ff_bytes_to_number(ff_bytes_between(colon + 1, ff_bytes_end(name)), &symbol->line))
        return;
    name = ff_bytes_between(name.data, colon);
    if (name.length > symbol->file.length)
        symbol->text = ff_bytes_trim_end((ff_bytes){name.data, name.length - symbol->file.length});
    symbol->in_script = true;
}

static uint32_t function_of(reader *r, identity who, GError **error)
{
    /* Old versions of Xdebug name no callee's file, and PHP's names need none. */
    identity key = who;
    if (r->header.writer == FF_BY_XDEBUG)
        key.names[SOURCE_FILE] = FF_NONE;
    uint32_t function =
        ff_graph_function(&r->graph, (ff_bytes){(const char *)&key, sizeof key}, error);
    if (function == FF_NONE || r->graph.functions.items[function].value != FF_NONE)
        return function;
    ff_symbol symbol = {.text = text_of(r, who.names[NAME]),
                        .file = text_of(r, who.names[SOURCE_FILE]),
                        .binary = text_of(r, who.names[OBJECT]),
                        .binary_first = true};
    if (r->header.writer == FF_BY_CALLGRIND)
        symbol.text = without_context(symbol.text);
    if (r->header.writer == FF_BY_YAPPI)
        take_python_location(&symbol);
    uint32_t frame = ff_symbol_add(&r->profile->frames, &symbol, error);
    r->graph.functions.items[function].value = frame;
    return frame == FF_NONE ? FF_NONE : function;
}

/* A callee's object and file are those of the code that calls it, unless they were just given. */
static identity take_callee(reader *r)
{
    identity callee = r->callee;
    if (callee.names[OBJECT] == FF_NONE)
        callee.names[OBJECT] = r->current.names[OBJECT];
    if (callee.names[SOURCE_FILE] == FF_NONE)
        callee.names[SOURCE_FILE] = r->inlined_file;
    if (callee.names[SOURCE_FILE] == FF_NONE)
        callee.names[SOURCE_FILE] = r->current.names[SOURCE_FILE];
    r->callee.names[OBJECT] = r->callee.names[SOURCE_FILE] = FF_NONE;
    return callee;
}

/* Some writers shorten costs as the format does positions. For Xdebug, a minus is memory that was
 * freed, which counts as none. */
static bool parse_cost(const reader *r, ff_bytes word, int64_t last, int64_t *cost)
{
    *cost = last;
    if (ff_bytes_is(word, "*"))
        return true;
    bool less = ff_bytes_take(&word, "-");
    bool more = ff_bytes_take(&word, "+");
    if (!ff_callgrind_take_number(&word, cost) || word.length)
        return false;
    if (less)
        *cost = r->header.writer == FF_BY_XDEBUG ? 0 : last - *cost;
    if (more && __builtin_add_overflow(*cost, last, cost))
        return false;
    return *cost >= 0;
}

/* Costs that the line leaves out are zero. */
static bool parse_costs(reader *r, ff_bytes line, int64_t *costs)
{
    for (size_t i = 0; i < MAX(r->header.positions, 1) && line.length; i++)
        ff_bytes_take_word(&line);
    for (size_t i = 0; i < r->header.event_count && line.length; i++) {
        int64_t cost;
        if (!parse_cost(r, ff_bytes_take_word(&line), r->last_costs[i], &cost))
            return false;
        r->last_costs[i] = cost;
        if (__builtin_mul_overflow(cost, r->header.scales[i], &costs[i]))
            return false;
    }
    return true;
}

static bool start_graph(reader *r, GError **error)
{
    if (!r->header.events)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "no `events:` line says what the costs are" FF_ADVICE
                       "give the whole file, from its first line");
    /* What rbspy calls calls are runs of samples. */
    if (r->header.writer == FF_BY_RBSPY)
        return ff_graph_init(&r->graph, r->profile, -1, error);
    int column = ff_profile_add_metric(r->profile, ff_calls_metric(), error);
    return column >= 0 && ff_graph_init(&r->graph, r->profile, column, error);
}

static bool add_call(reader *r, int64_t calls, int64_t *costs, GError **error)
{
    uint32_t callee = function_of(r, take_callee(r), error);
    if (callee == FF_NONE)
        return false;
    int64_t entries[FF_MAX_METRICS] = {0};
    if (r->graph.entries_column >= 0)
        entries[r->graph.entries_column] = costs[r->graph.entries_column] = calls;
    return ff_graph_add_self(&r->graph, callee, entries, error) &&
           ff_graph_add_call(&r->graph, (ff_call){r->function, callee}, costs, 0, error);
}

static bool read_costs(reader *r, ff_bytes line, GError **error)
{
    int64_t calls = r->calls;
    r->calls = -1;
    if (r->graph.width == 0 && !start_graph(r, error))
        return false;
    int64_t costs[FF_MAX_METRICS] = {0};
    if (!parse_costs(r, line, costs))
        return skip_line(r);
    if (r->function == FF_NONE)
        r->function = function_of(r, r->current, error);
    if (r->function == FF_NONE)
        return false;
    if (calls >= 0)
        return add_call(r, calls, costs, error);
    return ff_graph_add_self(&r->graph, r->function, costs, error);
}

static bool read_line(reader *r, ff_bytes line, GError **error)
{
    line = ff_bytes_trim(line);
    if (line.length == 0 || line.data[0] == '#')
        return true;
    char first = line.data[0];
    if (ff_is_digit(first) || first == '+' || first == '-' || first == '*')
        return read_costs(r, line, error);
    ff_bytes key;
    if (ff_callgrind_take_key(&line, &key))
        return ff_callgrind_header_read(&r->header, r->profile, key, line, error);
    if (!ff_bytes_find(line, "="))
        return skip_line(r);
    key = ff_bytes_split(&line, '=');
    /* Xdebug puts a line of equals signs between the runs that it appends. */
    return key.length == 0 || read_setting(r, key, ff_bytes_trim_start(line), error);
}

/* A call's cost is all that the callee spent, so what no call explains came from outside. */
static bool add_calls_from_outside(ff_graph *graph, GError **error)
{
    size_t width = graph->width;
    size_t count = graph->functions.count * width;
    g_autofree double *spent = FF_NEW(double, 2 * count, error);
    if (!spent)
        return false;
    double *explained = spent + count;
    for (size_t i = 0; i < count; i++)
        spent[i] = (double)graph->self[i];
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        ff_call call = ff_graph_call(graph, i);
        for (size_t column = 0; column < width && call.caller != call.callee; column++) {
            spent[call.caller * width + column] += (double)graph->weights[i * width + column];
            explained[call.callee * width + column] += (double)graph->weights[i * width + column];
        }
    }
    for (uint32_t function = FF_OUTSIDE + 1; function < graph->functions.count; function++) {
        size_t at = function * width;
        if (spent[at] - explained[at] <= UNEXPLAINED_SHARE * spent[at])
            continue;
        int64_t costs[FF_MAX_METRICS] = {0};
        for (size_t column = 0; column < width; column++)
            if ((int)column != graph->entries_column)
                costs[column] =
                    (int64_t)CLAMP(spent[at + column] - explained[at + column], 0, 0x1p62);
        if (!ff_graph_add_call(graph, (ff_call){FF_OUTSIDE, function}, costs, 0, error))
            return false;
    }
    return true;
}

static bool read_callgrind(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.input = input,
                        .profile = sink->profile,
                        .current = unknown,
                        .callee = unknown,
                        .inlined_file = FF_NONE,
                        .function = FF_NONE,
                        .calls = -1};
    for (ff_bytes line; ff_input_line(input, &line);)
        if (!read_line(&r, line, error))
            return false;
    if (r.graph.width == 0 && !start_graph(&r, error))
        return false;
    if (!add_calls_from_outside(&r.graph, error) || !ff_graph_estimate_tree(&r.graph, error))
        return false;
    if (r.skipped.count)
        ff_input_damaged(input, r.profile->notices, r.skipped.first_line,
                         "the line is not of the callgrind format" FF_ADVICE "skipped %" PRIu64
                         " such line%s",
                         r.skipped.count, r.skipped.count == 1 ? "" : "s");
    ff_callgrind_check_total(&r.header, r.profile, input);
    /* Cachegrind follows no calls. */
    int entries = r.graph.entries_column;
    if (entries >= 0 && r.profile->columns[entries].total == 0)
        ff_profile_remove_metric(r.profile, entries);
    return true;
}

/* The first line is optional; `events:` is not. */
static ff_score probe(ff_bytes head)
{
    if (ff_bytes_starts(ff_bytes_trim_start(head), "# callgrind format"))
        return FF_SCORE_SURE;
    bool has_events = false;
    while (head.length) {
        ff_bytes line = ff_bytes_trim(ff_bytes_take_line(&head));
        ff_bytes key;
        if (ff_callgrind_take_key(&line, &key))
            has_events |= ff_bytes_is(key, "events");
        else if (has_events && (ff_bytes_starts(line, "fn=") || ff_bytes_starts(line, "fl=")))
            return FF_SCORE_SURE;
    }
    return FF_SCORE_NO;
}

const ff_format ff_format_callgrind = {
    .name = "callgrind",
    .extensions = {".callgrind"},
    .name_starts = {"callgrind.out", "cachegrind.out"},
    .probe = probe,
    .read = read_callgrind,
};
