/* Folded stacks: "outer;inner;innermost 12", a stack a line. */
#include "base/text.h"
#include "import/clock.h"
#include "import/decimal.h"
#include "import/folded/stack.h"
#include "import/format.h"
#include "import/skipped.h"

/* Lines wait, so that their stacks go down the tree together. A deep stack does not wait, so that
 * an error about its depth names its line. */
#define WAITING_FRAMES 512

typedef struct {
    uint64_t number;
    ff_decimal counts[2]; /* by column, so "after" first */
} counted_line;

typedef struct {
    ff_sink *sink;
    ff_input *input;
    ff_folded_stacks stacks;
    counted_line lines[FF_MAX_PATHS];
    ff_path paths[FF_MAX_PATHS];
    size_t waiting;
    bool two_counts;
    bool met_thread;
    uint64_t understood;
    ff_skipped skipped;
} reader;

static void reader_clear(reader *r)
{
    ff_folded_stacks_clear(&r->stacks);
    ff_skipped_clear(&r->skipped);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool take_count(ff_bytes *line, ff_decimal *count)
{
    return ff_decimal_parse(ff_bytes_take_last_word(line), count) && line->length > 0 &&
           !ff_bytes_starts(*line, "// ");
}

/* A private method of JavaScript starts with # too: "#step;parse 12", "#step (a.js:3) 12". */
static bool is_comment(ff_bytes line)
{
    if (!ff_bytes_take(&line, "#"))
        return line.length == 0;
    ff_decimal count;
    if (!take_count(&line, &count))
        return true;
    if (!g_ascii_isalpha(line.data[0]) && line.data[0] != '_' && line.data[0] != '$')
        return true;
    line = ff_bytes_trim_end(line);
    bool is_one_frame = !ff_bytes_find(line, " ") || ff_bytes_ends(line, ")");
    return !is_one_frame && !ff_bytes_find(line, ";");
}

typedef struct {
    size_t counted, others; /* all lines but comments */
    size_t stacks;          /* counted ones with several frames */
    size_t counted_twice;
    size_t closed;      /* counted ones whose stack ends in a semicolon */
    bool endless_stack; /* one line fills the head, and looks like a stack */
} evidence;

static bool has_frames(ff_bytes line)
{
    const char *semicolon = ff_bytes_find(line, ";");
    return semicolon && semicolon + 1 < ff_bytes_end(line) && semicolon[1] != ' ';
}

static evidence survey(ff_bytes head)
{
    evidence seen = {0};
    ff_decimal count;
    bool goes_on = head.length >= FF_PROBE_BYTES;
    for (ff_bytes rest = {head.data, MIN(head.length, FF_PROBE_BYTES)}; rest.length;) {
        ff_bytes line = ff_bytes_trim(ff_bytes_take_line(&rest));
        if (is_comment(line))
            continue;
        if (goes_on && rest.length == 0) {
            seen.endless_stack = seen.counted + seen.others == 0 && has_frames(line) &&
                                 !memchr(line.data, '\0', line.length) && line.data[0] != '{';
            break;
        }
        if (!take_count(&line, &count)) {
            seen.others++;
            continue;
        }
        seen.counted++;
        if (has_frames(line))
            seen.stacks++;
        if (ff_bytes_ends(ff_bytes_trim_end(line), ";"))
            seen.closed++;
        /* A stack may be empty. Old versions of rbspy end each frame in "line 12". */
        if (ff_decimal_parse(ff_bytes_take_last_word(&line), &count) &&
            !ff_bytes_ends(line, " line "))
            seen.counted_twice++;
    }
    return seen;
}

/* An odd line does not decide how the others are read. */
static bool is_the_rule(size_t lines, evidence seen)
{
    return lines > 1 && seen.counted - lines <= MAX(seen.counted / 10, 1);
}

static bool add_sample(ff_sink *sink, uint32_t node, const ff_decimal *counts, GError **error)
{
    ff_profile *profile = sink->profile;
    ff_sample sample = {.stack = node, .time = FF_NO_TIME};
    for (int i = 0; i < profile->column_count; i++)
        if (!ff_decimal_make_room(profile, i, counts[i], error))
            return false;
    for (int i = 0; i < profile->column_count; i++)
        if (!ff_decimal_weight(&profile->columns[i].metric, counts[i], &sample.weights[i], error))
            return false;
    return ff_sink_sample(sink, &sample, error);
}

static bool add_waiting_lines(reader *r, GError **error)
{
    if (!ff_profile_follow(r->sink->profile, r->paths, r->waiting, r->stacks.frames, error))
        return false;
    for (size_t i = 0; i < r->waiting; i++) {
        if (!add_sample(r->sink, r->paths[i].node, r->lines[i].counts, error)) {
            ff_input_set_line_number(r->input, r->lines[i].number);
            return false;
        }
    }
    r->waiting = 0;
    r->stacks.frame_count = 0;
    return true;
}

/* Python's sampling profiler starts each stack with its thread: "tid:2422;". */
static ff_bytes below_root(reader *r, ff_bytes stack)
{
    ff_bytes rest = stack;
    int64_t id;
    if (!ff_bytes_take(&rest, "tid:") || !ff_bytes_take_number(&rest, &id) ||
        !ff_bytes_take(&rest, ";"))
        return stack;
    r->met_thread = true;
    return r->sink->options->threads ? stack : rest;
}

static bool add_line(reader *r, ff_bytes stack, counted_line line, GError **error)
{
    size_t first = r->stacks.frame_count;
    uint32_t node = ff_folded_stack_read(&r->stacks, stack, error);
    if (node == FF_NONE)
        return false;
    r->lines[r->waiting] = line;
    r->paths[r->waiting++] = (ff_path){node, first, r->stacks.frame_count};
    if (r->waiting < FF_MAX_PATHS && r->stacks.frame_count < WAITING_FRAMES)
        return true;
    return add_waiting_lines(r, error);
}

static bool read_line(reader *r, ff_bytes line, GError **error)
{
    if (is_comment(ff_bytes_trim(line)))
        return true;
    ff_bytes stack = line;
    counted_line counted = {.number = ff_input_line_number(r->input)};
    if (!take_count(&stack, &counted.counts[0]) ||
        (r->two_counts && !take_count(&stack, &counted.counts[1]))) {
        ff_skip_line(&r->skipped, r->input, "the line ends in ", ff_bytes_take_last_word(&line),
                     r->two_counts ? ", not in two counts" : ", not in a count");
        return true;
    }
    r->understood++;
    return add_line(r, below_root(r, ff_bytes_trim_end(stack)), counted, error);
}

/* Lines that end in two counts, as difffolded.pl writes them, are "before" and "after". */
static bool add_metrics(reader *r, evidence seen, GError **error)
{
    ff_profile *profile = r->sink->profile;
    const ff_import_options *options = r->sink->options;
    r->two_counts = options->two_counts || is_the_rule(seen.counted_twice, seen);
    bool compares = options->two_counts || (r->two_counts && options->may_compare);
    if (r->two_counts && !options->two_counts)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: each line ends in two counts" FF_ADVICE "%s", ff_input_name(r->input),
                       compares ? "drawing them as before and after, as `flamefold diff` does"
                                : "showing the second, and `flamefold diff FILE` compares them");
    if (ff_profile_add_metric(profile, ff_samples_metric(), error) < 0)
        return false;
    return !compares || ff_profile_add_baseline_columns(profile, error);
}

/* Logs of CI put a time or a colour code before each line, where it joins the outermost frame. */
static void check_roots(const reader *r)
{
    ff_profile *profile = r->sink->profile;
    g_autoptr(GRegex) decoration = g_regex_new(
        "^(␛\\[|[^(]{0,160}\\d\\d:\\d\\d:\\d\\d\\S*\\s|\\[ *\\d+\\.\\d+\\] |\\d{10}[.\\d]*\\s)",
        G_REGEX_RAW, 0, NULL);
    for (uint32_t node = profile->nodes[FF_ROOT].first_child; node;
         node = profile->nodes[node].next_sibling) {
        const char *name = ff_profile_frame(profile, node)->full;
        if (!g_regex_match(decoration, name, 0, NULL))
            continue;
        g_autofree char *excerpt = ff_text_excerpt(ff_bytes_of(name), 48);
        ff_input_damaged(r->input, profile->notices, 0,
                         "a timestamp or colour code stands before the stacks, as in `%s`" FF_ADVICE
                         "it shows as part of their first frame, so remove it",
                         excerpt);
        return;
    }
}

static bool read_stacks(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_auto(reader) r = {.sink = sink, .input = input, .stacks.profile = profile};
    evidence seen = survey(ff_input_peek(input, FF_PROBE_BYTES));
    r.stacks.are_closed = is_the_rule(seen.closed, seen);
    if (!add_metrics(&r, seen, error))
        return false;
    for (ff_bytes line; ff_input_line(input, &line);)
        if (!read_line(&r, line, error))
            return false;
    if (!add_waiting_lines(&r, error))
        return false;
    if (r.understood == 0 && r.two_counts)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "no line ends in two counts" FF_ADVICE
                       "give `diff` two profiles, or lines like `main;work 10 12`");
    if (r.understood == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "no line ends in a count" FF_ADVICE
                       "folded stacks look like `main;work 10`");
    if (sink->options->threads && !r.met_thread)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this is a folded profile" FF_ADVICE
                       "--threads needs one that records threads");
    /* Fractions are no counts of samples, so no change in them is noise. */
    for (int i = 0; i < profile->column_count; i++)
        if (profile->columns[i].metric.decimals)
            profile->columns[i].metric.sample_weight = 0;
    check_roots(&r);
    return ff_skipped_finish(&r.skipped, r.understood, sink, input, error);
}

/* Any text may have a line that ends in a number, so it takes a real stack, or a majority. */
static ff_score probe(ff_bytes head)
{
    const size_t longest_preamble = 100;
    evidence seen = survey(head);
    if (seen.stacks > seen.others && 2 * seen.stacks > seen.counted)
        return FF_SCORE_LIKELY;
    if (seen.endless_stack || (seen.stacks && seen.others < longest_preamble))
        return FF_SCORE_POSSIBLE;
    return seen.counted && seen.counted >= seen.others ? FF_SCORE_POSSIBLE : FF_SCORE_NO;
}

const ff_format ff_format_folded = {
    .name = "folded",
    .extensions = {".folded", ".collapsed"},
    .abilities = FF_HAS_TWO_COUNTS | FF_HAS_ORDER | FF_HAS_THREADS,
    .probe = probe,
    .read = read_stacks,
};
