/* Folded stacks: "outer;inner;innermost 12", a stack a line. */
#include "base/names.h"
#include "base/text.h"
#include "import/decimal.h"
#include "import/format.h"
#include "import/symbol.h"

#include <inttypes.h>

/* Stacks repeat one another for most of their length, in whatever order the lines come. So they are
 * taken in stretches of several frames, and where a recent stretch led is remembered. */
#define STRETCH_BYTES 240
#define RECENT_STRETCHES 2048

typedef struct {
    uint32_t from, to; /* nodes */
    uint32_t length;   /* of the whole frames in `text`; 0 in a free slot */
    char text[STRETCH_BYTES];
} stretch;

typedef struct {
    ff_profile *profile;
    ff_names frame_of_text;
    stretch *recent;
} reader;

static void reader_clear(reader *r)
{
    ff_names_clear(&r->frame_of_text);
    g_free(r->recent);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

/* A JavaScript private method starts with # too, but then a stack follows. */
static bool is_comment(ff_span line)
{
    return line.length == 0 ||
           (line.data[0] == '#' &&
            (line.length == 1 || !ff_span_find(line, ";") || !g_ascii_isalpha(line.data[1])));
}

static bool take_count(ff_span *line, ff_decimal *count)
{
    return ff_decimal_parse(ff_span_take_last_word(line), count) && line->length > 0 &&
           !ff_span_starts(*line, "// ");
}

static bool has_open_bracket(ff_span text)
{
    ptrdiff_t open = 0;
    for (size_t i = 0; i < text.length; i++)
        open += (text.data[i] == '[') - (text.data[i] == ']');
    return open > 0;
}

/* The end of the frame that starts at `start`. The semicolon in Rust's "[u8; 4]" ends none. */
static size_t frame_end(ff_span stack, size_t start)
{
    const size_t longest_type = 4096;
    for (size_t from = start;;) {
        const char *semicolon = memchr(stack.data + from, ';', stack.length - from);
        if (!semicolon)
            return stack.length;
        size_t end = (size_t)(semicolon - stack.data);
        if (end + 1 == stack.length || semicolon[1] != ' ' || end - start > longest_type ||
            !has_open_bracket((ff_span){stack.data + start, end - start}))
            return end;
        from = end + 1;
    }
}

static uint32_t frame_of(reader *r, ff_span text, GError **error)
{
    uint32_t id = ff_names_add(&r->frame_of_text, text, error);
    if (id == FF_NONE)
        return FF_NONE;
    uint32_t *frame = &r->frame_of_text.items[id].value;
    if (*frame == FF_NONE)
        *frame = ff_symbol_frame(&r->profile->frames, text, error);
    return *frame;
}

/* Where the frames in `text` lead from `node`. */
static uint32_t follow(reader *r, uint32_t node, ff_span text, GError **error)
{
    for (size_t start = 0, end; start < text.length && node != FF_NONE; start = end + 1) {
        end = frame_end(text, start);
        ff_span name = ff_span_trim((ff_span){text.data + start, end - start});
        if (name.length)
            node = ff_profile_child(r->profile, node, frame_of(r, name, error), error);
    }
    return node;
}

/* Takes the whole frames in the next STRETCH_BYTES of `stack`, or else one longer frame. */
static uint32_t take_stretch(reader *r, uint32_t node, ff_span *stack, GError **error)
{
    const char *text = stack->data;
    /* Stacks that differ earlier in the stretch hardly ever agree at its end. */
    const size_t hashed = 32;
    stretch *known =
        &r->recent[(XXH3_64bits(text + STRETCH_BYTES - hashed, hashed) + node) % RECENT_STRETCHES];
    if (!known->length || known->from != node || memcmp(known->text, text, STRETCH_BYTES) != 0) {
        size_t length = STRETCH_BYTES - 1;
        while (length > 0 && (text[length - 1] != ';' || text[length] == ' '))
            length--;
        if (length == 0) {
            length = MIN(frame_end(*stack, 0) + 1, stack->length);
            *stack = ff_span_after(*stack, length);
            return follow(r, node, (ff_span){text, length}, error);
        }
        known->from = node;
        known->to = follow(r, node, (ff_span){text, length}, error);
        known->length = (uint32_t)length;
        memcpy(known->text, text, STRETCH_BYTES);
    }
    *stack = ff_span_after(*stack, known->length);
    return known->to;
}

static uint32_t node_of(reader *r, ff_span stack, GError **error)
{
    uint32_t node = FF_ROOT;
    while (stack.length >= STRETCH_BYTES && node != FF_NONE)
        node = take_stretch(r, node, &stack, error);
    node = follow(r, node, stack, error);
    if (node != FF_ROOT)
        return node;
    uint32_t frame = ff_frames_add_synthetic(&r->profile->frames, "(no stack)", error);
    return ff_profile_child(r->profile, FF_ROOT, frame, error);
}

static bool add_metrics(ff_profile *profile, bool two_counts, GError **error)
{
    ff_metric samples = ff_metric_make("samples", "count", FF_DIMENSION_COUNT);
    samples.sample_weight = 1;
    return ff_profile_add_metric(profile, samples, error) >= 0 &&
           (!two_counts || ff_profile_add_baseline_columns(profile, error));
}

static bool read_stacks(ff_profile *profile, ff_input *input, const ff_import_options *options,
                        GError **error)
{
    g_auto(reader) r = {.profile = profile, .recent = g_new0(stretch, RECENT_STRETCHES)};
    g_autofree char *first_skipped = NULL;
    uint64_t first_skipped_line = 0;
    uint64_t skipped = 0;
    if (!add_metrics(profile, options->two_counts, error))
        return false;
    for (ff_span line; ff_input_line(input, &line);) {
        ff_span stack = line;
        ff_decimal counts[2]; /* by column, so "after" first */
        if (is_comment(ff_span_trim(line)))
            continue;
        if (!take_count(&stack, &counts[0]) ||
            (options->two_counts && !take_count(&stack, &counts[1]))) {
            if (skipped++ == 0) {
                first_skipped_line = ff_input_line_number(input);
                first_skipped = ff_text_excerpt(ff_span_take_last_word(&line), 24);
            }
            continue;
        }
        uint32_t node = node_of(&r, ff_span_trim_end(stack), error);
        if (!ff_decimal_add(profile, node, 0, counts[0], error) ||
            (options->two_counts && !ff_decimal_add(profile, node, 1, counts[1], error)))
            return false;
    }
    if (profile->node_count == 1)
        return FF_FAIL(error, FF_ERROR_INPUT, "no line ends in %s",
                       options->two_counts ? "two counts; give `diff` two profiles, or lines like "
                                             "`main;work 10 12`"
                                           : "a count; folded stacks look like `main;work 10`");
    if (skipped)
        ff_input_damaged(input, profile->notices, first_skipped_line,
                         "the line ends in `%s`, not in %s; skipped %" PRIu64 " such line%s",
                         first_skipped, options->two_counts ? "two counts" : "a count", skipped,
                         skipped == 1 ? "" : "s");
    return true;
}

/* Any text may have a line that ends in a number, so it takes a real stack, or a majority. */
static bool probe(ff_span head)
{
    char newline = ff_span_find(ff_span_trim_end(head), "\n") ? '\n' : '\r';
    size_t counted = 0;
    size_t others = 0;
    ff_decimal count;
    for (ff_span rest = head; rest.length;) {
        ff_span line = ff_span_trim(ff_span_split(&rest, newline));
        const char *semicolon = ff_span_find(line, ";");
        bool has_frames = semicolon && semicolon + 1 < ff_span_end(line) && semicolon[1] != ' ';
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

const ff_format ff_format_folded = {
    .name = "folded",
    .extensions = {".folded", ".collapsed"},
    .abilities = FF_HAS_TWO_COUNTS,
    .probe = probe,
    .read = read_stacks,
};
