/* Valgrind's massif: snapshots of the heap's size, some with a tree of who allocated it. A tree
 * starts at the allocating functions and goes on to their callers. */
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "import/command.h"
#include "import/format.h"
#include "import/heap/collector.h"
#include "import/skipped.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

/* Massif's own limit is 200. */
#define DEEPEST_TREE 1000

#define NS_PER_MS 1000000

/* Massif marks a peak only when memory is freed, and only if it is this much over the last. */
#define PEAK_INACCURACY 1.01

/* A line of the tree whose callers are being read. */
typedef struct {
    uint32_t frame;
    int64_t callers_left;
    int64_t bytes_left; /* that no caller has accounted for */
} level;

typedef struct {
    int64_t time;
    int64_t heap, overhead, stacks; /* bytes */
} snapshot;

typedef struct {
    ff_collector collector;
    ff_input *input;
    GString *plain_line;
    ff_names frames; /* by their text */
    int64_t time_unit;

    /* The snapshot that is being read. */
    snapshot now;
    bool is_peak, expects_tree;
    level levels[DEEPEST_TREE];
    size_t depth;

    snapshot marked;   /* as the peak */
    ff_census peak;    /* its census */
    snapshot largest;  /* of all, with a tree or not */
    snapshot detailed; /* the last that has a tree */
    ff_census tree;    /* its rows, whatever the options leave out; a band may have several */
    uint64_t snapshots;
    ff_skipped broken; /* counts snapshots, not lines */
} reader;

static void reader_clear(reader *r)
{
    ff_collector_clear(&r->collector);
    g_string_free(r->plain_line, TRUE);
    ff_names_clear(&r->frames);
    g_free(r->peak.rows);
    g_free(r->tree.rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

/* "0x10C9DE: run(int) (index.cpp:30)" or "0x492B4A2: ??? (in /usr/lib/libc.so.6)" */
static ff_symbol symbol_of(ff_bytes text)
{
    if (ff_bytes_starts(text, "0x"))
        ff_bytes_take_word(&text);
    ff_symbol symbol = {.text = ff_bytes_trim(text)};
    const char *open = NULL;
    for (ff_bytes rest = symbol.text; ff_bytes_find(rest, " (");) {
        open = ff_bytes_find(rest, " (");
        rest = ff_bytes_between(open + 1, ff_bytes_end(rest));
    }
    if (open && ff_bytes_ends(symbol.text, ")")) {
        ff_bytes place = ff_bytes_between(open + 2, ff_bytes_end(symbol.text) - 1);
        const char *colon = memrchr(place.data, ':', place.length);
        if (ff_bytes_take(&place, "in "))
            symbol.binary = place;
        else if (colon &&
                 ff_bytes_to_number(ff_bytes_between(colon + 1, ff_bytes_end(place)), &symbol.line))
            symbol.file = ff_bytes_between(place.data, colon);
        if (symbol.binary.length || symbol.file.length)
            symbol.text = ff_bytes_between(symbol.text.data, open);
    }
    if (ff_bytes_is(symbol.text, "???"))
        symbol.text.length = 0;
    return symbol;
}

static uint32_t frame_of(reader *r, ff_bytes text, GError **error)
{
    ff_frames *frames = &r->collector.heap->profile->frames;
    if (ff_bytes_starts(text, "in ") && ff_bytes_find(text, "threshold"))
        return ff_frames_add_synthetic(frames, "(below massif's threshold)", error);
    uint32_t entry = ff_names_add(&r->frames, text, error);
    if (entry == FF_NONE)
        return FF_NONE;
    if (r->frames.items[entry].value == FF_NONE) {
        ff_symbol symbol = symbol_of(text);
        r->frames.items[entry].value = ff_symbol_add(frames, &symbol, error);
    }
    return r->frames.items[entry].value;
}

static int64_t live_bytes(snapshot s)
{
    return s.heap + s.stacks;
}

static int64_t all_bytes(snapshot s)
{
    return s.heap + s.overhead + s.stacks;
}

static bool is_past_the_mark(const reader *r, snapshot s)
{
    return (double)all_bytes(s) > PEAK_INACCURACY * (double)all_bytes(r->marked);
}

/* FF_NONE on failure, and if `node` is. */
static uint32_t band_of(reader *r, uint32_t node, GError **error)
{
    if (node == FF_NONE)
        return FF_NONE;
    uint32_t band =
        ff_collector_band(&r->collector, (ff_bytes){(const char *)&node, sizeof node}, error);
    if (band != FF_NONE)
        r->collector.heap->bands[band].node = node;
    return band;
}

/* Level 0 stands for malloc and its kin, and is on no stack. */
static bool add_innermost(reader *r, GError **error)
{
    ff_profile *profile = r->collector.heap->profile;
    uint32_t node = FF_ROOT;
    for (size_t i = r->depth - 1; i > 0; i--)
        node = ff_profile_child(profile, node, r->levels[i].frame, error);
    uint32_t band = band_of(r, ff_profile_off_root(profile, node, FF_NO_STACK, error), error);
    ff_census *tree = &r->tree;
    if (band == FF_NONE || !FF_RESERVE(tree->rows, tree->capacity, tree->count + 1, error))
        return false;
    tree->rows[tree->count++] = (ff_census_row){r->levels[r->depth - 1].bytes_left, band};
    tree->total += r->levels[r->depth - 1].bytes_left;
    return true;
}

static bool add_stackless(reader *r, const char *name, int64_t bytes, GError **error)
{
    if (bytes == 0)
        return true;
    uint32_t node = ff_profile_off_root(r->collector.heap->profile, FF_ROOT, name, error);
    return ff_collector_add(&r->collector, band_of(r, node, error), bytes, error);
}

/* Opens a census with the rows of `tree`, and what the snapshot has beside them. */
static bool fill_census(reader *r, snapshot s, GError **error)
{
    for (size_t i = 0; i < r->tree.count; i++)
        if (!ff_collector_add(&r->collector, r->tree.rows[i].band, r->tree.rows[i].amount, error))
            return false;
    return add_stackless(r, FF_NO_STACK, s.heap - r->tree.total, error) &&
           add_stackless(r, FF_THREAD_STACKS, s.stacks, error);
}

static void forget_tree(reader *r)
{
    r->tree.count = 0;
    r->tree.total = 0;
}

static bool end_tree(reader *r, GError **error)
{
    ff_collector *collector = &r->collector;
    ff_census *open = &collector->heap->censuses.open;
    r->expects_tree = false;
    r->detailed = r->now;
    if (!fill_census(r, r->now, error))
        return false;
    open->time = r->now.time;
    /* Of a part of the heap, the peak is simply the largest. */
    bool is_peak = r->is_peak && open->total == live_bytes(r->now) &&
                   ff_sink_wants(collector->sink, FF_NO_THREAD, r->now.time);
    if (is_peak && !ff_census_copy(&r->peak, open, error))
        return false;
    return ff_collector_close(collector, r->now.time, error);
}

/* A program that grows until it exits has its peak after the last tree. If that tree is past the
 * mark too, nothing has been freed since, and its stacks still hold what they held. */
static bool add_unmarked_peak(reader *r, GError **error)
{
    if (all_bytes(r->largest) <= all_bytes(r->detailed) || r->largest.time < r->detailed.time)
        return true;
    if (!is_past_the_mark(r, r->detailed) || r->tree.total > r->largest.heap || r->expects_tree)
        forget_tree(r);
    double unknown = ff_share(r->largest.heap - r->tree.total, live_bytes(r->largest));
    if (unknown > 0.1)
        ff_notices_add(r->collector.heap->profile->notices, FF_NOTICE_WARNING,
                       "%s: massif took no stacks for %s of the peak" FF_ADVICE
                       "record with --detailed-freq=1",
                       ff_input_name(r->input), ff_show_share(unknown).text);
    return fill_census(r, r->largest, error) &&
           ff_collector_close(&r->collector, r->largest.time, error);
}

static void note_broken(reader *r)
{
    ff_skipped_add(&r->broken, ff_input_line_number(r->input), 1);
    forget_tree(r);
    r->expects_tree = false;
    r->depth = 0;
}

/* Whether the tree has room for a line of this many bytes; if so, they are taken. */
static bool claim(reader *r, int64_t bytes)
{
    if (r->depth == 0)
        return bytes == r->now.heap;
    level *callee = &r->levels[r->depth - 1];
    if (r->depth == DEEPEST_TREE || bytes > callee->bytes_left)
        return false;
    callee->bytes_left -= bytes;
    callee->callers_left--;
    return true;
}

/* "n2: 187528 0x10C9DE: run(int) (index.cpp:30)", which two callers follow. */
static bool read_branch(reader *r, ff_bytes line, GError **error)
{
    level next = {0};
    if (!ff_bytes_take(&line, "n") || !ff_bytes_take_number(&line, &next.callers_left) ||
        !ff_bytes_take(&line, ":") ||
        !ff_bytes_to_number(ff_bytes_take_word(&line), &next.bytes_left) ||
        !claim(r, next.bytes_left)) {
        note_broken(r);
        return true;
    }
    if (r->depth > 0)
        next.frame = frame_of(r, ff_bytes_trim(line), error);
    if (next.frame == FF_NONE)
        return false;
    r->levels[r->depth++] = next;
    for (; r->depth > 0 && r->levels[r->depth - 1].callers_left == 0; r->depth--)
        if (r->levels[r->depth - 1].bytes_left > 0 && !add_innermost(r, error))
            return false;
    return r->depth > 0 || end_tree(r, error);
}

/* The last of a snapshot's fields. */
static bool read_tree_kind(reader *r, ff_bytes kind, GError **error)
{
    ff_heap *heap = r->collector.heap;
    r->snapshots++;
    r->is_peak = ff_bytes_is(kind, "peak");
    r->expects_tree = !ff_bytes_is(kind, "empty");
    if (r->expects_tree)
        forget_tree(r);
    if (r->is_peak)
        r->marked = r->now;
    if (all_bytes(r->now) > all_bytes(r->largest))
        r->largest = r->now;
    return ff_collector_plot(&r->collector, &heap->live, r->now.time, live_bytes(r->now), error) &&
           ff_collector_plot(&r->collector, &heap->size, r->now.time, all_bytes(r->now), error);
}

static void read_number(reader *r, ff_bytes key, int64_t number)
{
    /* So that the three can be added. */
    int64_t bytes = MIN(number, INT64_MAX / 3);
    if (ff_bytes_is(key, "time"))
        r->now.time = MIN(number, INT64_MAX / 2 / r->time_unit) * r->time_unit;
    else if (ff_bytes_is(key, "mem_heap_B"))
        r->now.heap = bytes;
    else if (ff_bytes_is(key, "mem_heap_extra_B"))
        r->now.overhead = bytes;
    else if (ff_bytes_is(key, "mem_stacks_B"))
        r->now.stacks = bytes;
}

static bool read_line(reader *r, ff_bytes line, GError **error)
{
    if (r->expects_tree)
        return read_branch(r, line, error);
    /* What is left of a broken tree has been counted with it. */
    if (line.data[0] == '#' || line.data[0] == 'n' || ff_bytes_starts(line, "```"))
        return true;
    ff_bytes key = ff_bytes_split(&line, '=');
    int64_t number;
    if (ff_bytes_is(key, "heap_tree"))
        return read_tree_kind(r, line, error);
    if (ff_bytes_to_number(line, &number))
        read_number(r, key, number);
    else
        note_broken(r);
    return true;
}

static bool next_line(reader *r, ff_bytes *line)
{
    while (ff_input_line(r->input, line)) {
        *line = ff_bytes_trim(ff_text_plain_spaces(*line, 0, r->plain_line));
        if (line->length)
            return true;
    }
    return false;
}

static void read_command(ff_run *run, ff_bytes words)
{
    ff_note_command(run, words);
    if (!run->program || ff_program_is_unclear(words))
        return;
    g_autofree char *path = run->program;
    run->program = g_path_get_basename(path);
}

static ff_heap_clock read_header(reader *r, ff_run *run)
{
    ff_bytes line;
    while (next_line(r, &line)) {
        if (!run->program && ff_bytes_take(&line, "cmd:"))
            read_command(run, line);
        else if (ff_bytes_take(&line, "time_unit:"))
            break;
    }
    ff_bytes unit = ff_input_line_number(r->input) ? ff_bytes_trim(line) : ff_bytes_of("");
    if (ff_bytes_is(unit, "ms"))
        return FF_CLOCK_WALL;
    return ff_bytes_is(unit, "B") ? FF_CLOCK_BYTES : FF_CLOCK_INSTRUCTIONS;
}

static bool check_times_asked(reader *r, GError **error)
{
    const ff_import_options *options = r->collector.sink->options;
    const ff_heap *heap = r->collector.heap;
    if (!ff_heap_is_timed(heap) && (options->from || options->to))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "its clock is %s, and --from and --to need time" FF_ADVICE
                       "record with --time-unit=ms",
                       ff_heap_clock_words(heap));
    if (!ff_collector_parse_at(&r->collector))
        return FF_FAIL(error, FF_ERROR_USAGE, "--at takes `peak` or %s here, not '%s'",
                       ff_heap_is_timed(heap) ? "a time like 1.5s" : ff_heap_clock_words(heap),
                       options->at);
    return true;
}

static bool read_snapshots(reader *r, GError **error)
{
    ff_notices *notices = r->collector.heap->profile->notices;
    for (ff_bytes line; next_line(r, &line);) {
        if (ff_bytes_starts(line, "desc:")) {
            ff_input_damaged(r->input, notices, ff_input_line_number(r->input),
                             "a second profile starts here, and needs a file of its own" FF_ADVICE
                             "showing the first");
            break;
        }
        if (!read_line(r, line, error))
            return false;
    }
    if (is_past_the_mark(r, r->largest) && !add_unmarked_peak(r, error))
        return false;
    if (r->collector.met == 0 || r->broken.count > r->snapshots)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "no snapshot has a readable tree of allocations" FF_ADVICE
                       "give the whole file as massif wrote it, of a program that allocates");
    if (r->expects_tree)
        ff_input_damaged(r->input, notices, 0,
                         "the file ends inside a snapshot" FF_ADVICE "showing the finished ones");
    if (r->broken.count)
        ff_input_damaged(r->input, notices, r->broken.first_line,
                         "%" PRIu64 " snapshot%s unreadable or at odds with its total" FF_ADVICE
                         "showing the others",
                         r->broken.count,
                         r->broken.count == 1 ? " is" : "s, the first here, are each");
    return true;
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.input = input, .plain_line = g_string_new(NULL)};
    ff_heap_clock clock = read_header(&r, &sink->profile->run);
    r.time_unit = clock == FF_CLOCK_WALL ? NS_PER_MS : 1;
    if (!ff_collector_init(&r.collector, sink, clock, error) || !check_times_asked(&r, error))
        return false;
    ff_heap *heap = r.collector.heap;
    heap->breakdown = FF_BANDS_CALL_STACKS;
    if (!read_snapshots(&r, error))
        return false;
    bool mark_stands = r.peak.total && !is_past_the_mark(&r, r.largest);
    if (mark_stands && !ff_census_copy(&heap->censuses.peak, &r.peak, error))
        return false;
    return ff_collector_finish(&r.collector, error);
}

static ff_score probe(ff_bytes head)
{
    if (!ff_bytes_find(head, "time_unit:") || !ff_bytes_find(head, "mem_heap_B="))
        return FF_SCORE_NO;
    return ff_bytes_starts(ff_bytes_trim_start(head), "desc:") ? FF_SCORE_SURE : FF_SCORE_LIKELY;
}

const ff_format ff_format_massif = {
    .name = FF_MASSIF,
    .extensions = {".massif"},
    .name_starts = {"massif.out"},
    .abilities = FF_HAS_CLOCK | FF_HAS_CENSUSES,
    .probe = probe,
    .read = read_profile,
};
