/* Folded stacks: "outer;inner;innermost 12", a stack a line. */
#include "base/text.h"
#include "import/decimal.h"
#include "import/folded/stack.h"
#include "import/format.h"

#include <inttypes.h>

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
} reader;

static void reader_clear(reader *r)
{
    ff_folded_stacks_clear(&r->stacks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

/* A JavaScript private method starts with # too, but then a stack follows. */
static bool is_comment(ff_bytes line)
{
    return line.length == 0 ||
           (line.data[0] == '#' &&
            (line.length == 1 || !ff_bytes_find(line, ";") || !g_ascii_isalpha(line.data[1])));
}

static bool take_count(ff_bytes *line, ff_decimal *count)
{
    return ff_decimal_parse(ff_bytes_take_last_word(line), count) && line->length > 0 &&
           !ff_bytes_starts(*line, "// ");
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

static bool add_line(reader *r, ff_bytes stack, counted_line line, GError **error)
{
    size_t first = r->stacks.frame_count;
    uint32_t node = ff_folded_stack_read(&r->stacks, stack, error);
    if (node == FF_NONE)
        return false;
    r->lines[r->waiting] = line;
    r->paths[r->waiting++] = (ff_path){node, first, r->stacks.frame_count};
    return (r->waiting < FF_MAX_PATHS && r->stacks.frame_count < WAITING_FRAMES) ||
           add_waiting_lines(r, error);
}

static bool add_metrics(ff_profile *profile, bool two_counts, GError **error)
{
    ff_metric samples = ff_metric_make("samples", "count", FF_DIMENSION_COUNT);
    samples.sample_weight = 1;
    return ff_profile_add_metric(profile, samples, error) >= 0 &&
           (!two_counts || ff_profile_add_baseline_columns(profile, error));
}

static bool read_stacks(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_auto(reader) r = {.sink = sink, .input = input, .stacks.profile = profile};
    g_autofree char *first_skipped = NULL;
    uint64_t first_skipped_line = 0;
    uint64_t skipped = 0;
    if (!add_metrics(profile, sink->options->two_counts, error))
        return false;
    for (ff_bytes line; ff_input_line(input, &line);) {
        ff_bytes stack = line;
        counted_line counted = {.number = ff_input_line_number(input)};
        if (is_comment(ff_bytes_trim(line)))
            continue;
        if (!take_count(&stack, &counted.counts[0]) ||
            (sink->options->two_counts && !take_count(&stack, &counted.counts[1]))) {
            if (skipped++ == 0) {
                first_skipped_line = counted.number;
                first_skipped = ff_text_excerpt(ff_bytes_take_last_word(&line), 24);
            }
            continue;
        }
        if (!add_line(&r, ff_bytes_trim_end(stack), counted, error))
            return false;
    }
    if (!add_waiting_lines(&r, error))
        return false;
    if (profile->node_count == 1)
        return FF_FAIL(error, FF_ERROR_INPUT, "no line ends in %s",
                       sink->options->two_counts
                           ? "two counts; give `diff` two profiles, or lines like "
                             "`main;work 10 12`"
                           : "a count; folded stacks look like `main;work 10`");
    if (skipped)
        ff_input_damaged(input, profile->notices, first_skipped_line,
                         "the line ends in `%s`, not in %s" FF_ADVICE "skipped %" PRIu64
                         " such line%s",
                         first_skipped, sink->options->two_counts ? "two counts" : "a count",
                         skipped, skipped == 1 ? "" : "s");
    return true;
}

/* Any text may have a line that ends in a number, so it takes a real stack, or a majority. */
static bool fits(ff_bytes head)
{
    size_t counted = 0;
    size_t others = 0;
    ff_decimal count;
    for (ff_bytes rest = head; rest.length;) {
        ff_bytes line = ff_bytes_trim(ff_bytes_take_line(&rest));
        const char *semicolon = ff_bytes_find(line, ";");
        bool has_frames = semicolon && semicolon + 1 < ff_bytes_end(line) && semicolon[1] != ' ';
        bool unfinished = rest.length == 0 && head.length == FF_PROBE_BYTES;
        if (is_comment(line))
            continue;
        if (unfinished && counted + others == 0)
            return has_frames && !memchr(line.data, '\0', line.length) && line.data[0] != '{';
        if (!take_count(&line, &count))
            others++;
        else if (has_frames && others < 100)
            return true;
        else
            counted++;
    }
    return counted > 0 && counted >= others;
}

static ff_score probe(ff_bytes head)
{
    return fits(head) ? FF_SCORE_POSSIBLE : FF_SCORE_NO;
}

const ff_format ff_format_folded = {
    .name = "folded",
    .extensions = {".folded", ".collapsed"},
    .abilities = FF_HAS_TWO_COUNTS | FF_HAS_ORDER,
    .in_first_release = true,
    .probe = probe,
    .read = read_stacks,
};
