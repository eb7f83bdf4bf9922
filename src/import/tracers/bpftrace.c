/* The maps that bpftrace prints. A stack in a key takes a line for each frame:
 *
 *     @[
 *         do_syscall_64+59
 *         entry_SYSCALL_64_after_hwframe+110
 *     ,
 *         write+20
 *         main+12
 *     , demo]: 7
 */
#include "base/memory.h"
#include "import/clock.h"
#include "import/format.h"
#include "import/tracers/entry.h"

#define EXAMPLE "bpftrace -e 'profile:hz:99 { @[kstack, ustack, comm] = count(); }'"

typedef struct {
    ff_tracer tracer;
    ff_names maps;      /* each one's value is its column, once it has had a stack */
    int64_t *stackless; /* by map */
    size_t stackless_capacity;
    uint32_t open_map; /* whose entry is being read, or FF_NONE */
} reader;

static void reader_clear(reader *r)
{
    ff_tracer_clear(&r->tracer);
    ff_names_clear(&r->maps);
    g_free(r->stackless);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

/* Removes "@name[". */
static bool take_map(ff_bytes *line, ff_bytes *name)
{
    ff_bytes rest = *line;
    if (!ff_bytes_take(&rest, "@"))
        return false;
    *name = (ff_bytes){rest.data, 0};
    while (name->length < rest.length &&
           (g_ascii_isalnum(rest.data[name->length]) || rest.data[name->length] == '_'))
        name->length++;
    rest = ff_bytes_after(rest, name->length);
    if (!ff_bytes_take(&rest, "["))
        return false;
    *line = rest;
    return true;
}

static bool open_entry(reader *r, ff_bytes name, GError **error)
{
    if (r->tracer.frame_count)
        ff_tracer_skip_entry(&r->tracer);
    ff_tracer_drop_entry(&r->tracer);
    uint32_t count = r->maps.count;
    if (!FF_RESERVE(r->stackless, r->stackless_capacity, (size_t)count + 1, error))
        return false;
    r->stackless[count] = 0;
    r->open_map = ff_names_add(&r->maps, name, error);
    return r->open_map != FF_NONE;
}

/* Nothing says whether a map counts or sums, so a name is taken to tell. */
static int column_of(reader *r, ff_name *map, GError **error)
{
    if (map->value != FF_NONE)
        return (int)map->value;
    ff_metric metric = ff_samples_metric();
    if (map->length && strcmp(map->text, metric.name) != 0)
        metric = ff_metric_make(map->text, "count", FF_DIMENSION_COUNT);
    int column = ff_profile_add_metric(r->tracer.sink->profile, metric, error);
    if (column >= 0)
        map->value = (uint32_t)column;
    return column;
}

static bool close_entry(reader *r, ff_bytes number, GError **error)
{
    uint32_t map = r->open_map;
    r->open_map = FF_NONE;
    int64_t weight;
    bool is_number = ff_bytes_to_number(ff_bytes_trim(number), &weight);
    if (r->tracer.frame_count == 0) {
        if (is_number)
            r->stackless[map] += MIN(weight, INT64_MAX - r->stackless[map]);
        return true;
    }
    if (!is_number) {
        ff_tracer_skip_entry(&r->tracer);
        return true;
    }
    int column = column_of(r, &r->maps.items[map], error);
    return column >= 0 && ff_tracer_end_entry(&r->tracer, column, weight, error);
}

/* What stands between stacks: plain values, and perhaps the entry's end. */
static bool read_values(reader *r, ff_bytes line, GError **error)
{
    ff_tracer_end_stack(&r->tracer);
    const char *colon = line.length ? memrchr(line.data, ':', line.length) : NULL;
    bool is_last = colon && colon > line.data && colon[-1] == ']';
    ff_bytes values = is_last ? ff_bytes_between(line.data, colon - 1) : line;
    while (values.length)
        ff_tracer_add_value(&r->tracer, ff_bytes_split(&values, ','));
    return !is_last || close_entry(r, ff_bytes_between(colon + 1, ff_bytes_end(line)), error);
}

/* "main+12", "[inlined] step", or for ustack(perf), after a tab, "401136 main+12 (/usr/bin/demo)"
 * and "401136 step (inlined)". */
static bool read_frame(reader *r, ff_bytes line, GError **error)
{
    ff_bytes symbol = ff_bytes_trim(line);
    ff_bytes binary = ff_bytes_of("");
    ff_bytes rest = symbol;
    ff_bytes first = ff_bytes_take_word(&rest);
    if (rest.length && line.data[0] == '\t' && g_ascii_isxdigit(first.data[first.length - 1]))
        symbol = ff_bytes_trim_start(rest);
    const char *path = ff_bytes_find(symbol, " (/");
    if (!path)
        path = ff_bytes_find(symbol, " ([");
    if (path && ff_bytes_ends(symbol, ")")) {
        binary = ff_bytes_between(path + 2, ff_bytes_end(symbol) - 1);
        symbol = ff_bytes_between(symbol.data, path);
    }
    ff_bytes_take(&symbol, "[inlined] ");
    if (ff_bytes_ends(symbol, " (inlined)"))
        symbol.length -= strlen(" (inlined)");
    return ff_tracer_add_frame(&r->tracer, binary, symbol, error);
}

/* Outside the maps, a script may print anything. */
static bool read_line(reader *r, ff_bytes line, GError **error)
{
    ff_bytes text = ff_bytes_trim(line);
    ff_bytes name;
    if (take_map(&text, &name))
        return open_entry(r, name, error) && read_values(r, text, error);
    if (r->open_map == FF_NONE || text.length == 0)
        return true;
    if (text.data[0] == ',' || text.data[0] == ']')
        return read_values(r, text, error);
    return read_frame(r, line, error);
}

static bool read_maps(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.tracer = ff_tracer_start(sink, input), .open_map = FF_NONE};
    for (ff_bytes line; ff_input_line(input, &line);)
        if (!read_line(&r, line, error))
            return false;
    for (uint32_t map = 0; map < r.maps.count; map++)
        if (r.maps.items[map].value != FF_NONE)
            ff_tracer_tell_of_stackless(&r.tracer, (int)r.maps.items[map].value, r.stackless[map]);
    return ff_tracer_finish(&r.tracer, EXAMPLE, error);
}

static ff_score probe(ff_bytes head)
{
    while (head.length) {
        ff_bytes line = ff_bytes_trim(ff_bytes_take_line(&head));
        ff_bytes name;
        if (!take_map(&line, &name))
            continue;
        if (line.length == 0 || ff_bytes_ends(line, ",") || ff_bytes_find(line, "]: "))
            return FF_SCORE_SURE;
    }
    return FF_SCORE_NO;
}

const ff_format ff_format_bpftrace = {
    .name = "bpftrace",
    .extensions = {".bpftrace"},
    .abilities = FF_HAS_THREADS,
    .probe = probe,
    .read = read_maps,
};
