/* The text of `perf script`: for each sample a heading, then its frames, innermost first. */
#include "base/text.h"
#include "import/clock.h"
#include "import/format.h"
#include "import/perf/line.h"
#include "import/perf/stack.h"

#include <inttypes.h>

#define SAMPLES 0 /* the column; those of the events follow */

typedef enum {
    BETWEEN_SAMPLES,
    AFTER_HEADING, /* the stack holds at most the heading's own frame */
    IN_STACK,
    IGNORING, /* frames of a record that is no sample, or is out of range */
} reader_state;

typedef struct {
    int64_t samples;
    bool has_period;
} event_tally;

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    ff_input *input;
    GString *plain_line;
    GString *title;
    bool marked_headings; /* they have a time or an event */
    bool has_sample;
    int64_t first_time;

    ff_names events; /* in the order of their columns */
    event_tally tallies[FF_MAX_METRICS];
    ff_names thread_names;

    reader_state state;
    ff_perf_stack stack;
    uint32_t thread;
    int64_t time;
    int column;
    int64_t period;
    uint64_t heading_line;

    uint64_t skipped, first_skipped_line;
    char *first_skipped;
} reader;

static void reader_clear(reader *r)
{
    ff_names_clear(&r->events);
    ff_names_clear(&r->thread_names);
    ff_perf_stack_clear(&r->stack);
    g_string_free(r->plain_line, TRUE);
    g_string_free(r->title, TRUE);
    g_free(r->first_skipped);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool in_sample(const reader *r)
{
    return r->state == AFTER_HEADING || r->state == IN_STACK;
}

static bool end_sample(reader *r, GError **error)
{
    bool had_sample = in_sample(r);
    r->state = BETWEEN_SAMPLES;
    if (!had_sample)
        return true;
    uint32_t root = ff_sink_root(r->sink, r->thread, error);
    ff_sample sample = {
        .thread = r->thread, .stack = ff_perf_stack_node(&r->stack, root, error), .time = r->time};
    sample.weights[r->column] = r->period >= 0 ? r->period : 1;
    sample.weights[SAMPLES] = 1;
    r->tallies[r->column].samples++;
    r->tallies[r->column].has_period |= r->period >= 0;
    r->has_sample = true;
    if (ff_sink_sample(r->sink, &sample, error))
        return true;
    ff_input_set_line_number(r->input, r->heading_line);
    return false;
}

static int column_of(reader *r, const ff_perf_heading *heading, GError **error)
{
    if (heading->event.length == 0 && heading->period < 0)
        return SAMPLES;
    ff_bytes event = heading->event.length ? heading->event : ff_bytes_of("period");
    uint32_t id = ff_names_add(&r->events, event, error);
    if (id == FF_NONE)
        return -1;
    int column = (int)id + 1;
    if (column < r->profile->column_count)
        return column;
    if (column < FF_MAX_METRICS)
        return ff_profile_add_metric(r->profile, (ff_metric){0}, error);
    ff_set_error(error, FF_ERROR_LIMIT,
                 "more than %d events, which is the limit" FF_ADVICE
                 "`perf script --per-event-dump` writes a file for each",
                 FF_MAX_METRICS - 1);
    return -1;
}

static uint32_t thread_of(reader *r, const ff_perf_heading *heading, GError **error)
{
    if (r->thread_names.count < 2 &&
        ff_names_add(&r->thread_names, heading->thread, error) == FF_NONE)
        return FF_NONE;
    g_string_truncate(r->title, 0);
    g_string_append_len(r->title, heading->thread.data, (gssize)heading->thread.length);
    g_string_append_c(r->title, ' ');
    g_string_append_len(r->title, heading->ids.data, (gssize)heading->ids.length);
    ff_thread thread = {.title = ff_bytes_trim((ff_bytes){r->title->str, r->title->len}),
                        .name = heading->thread,
                        .id = heading->ids,
                        .usual_root = heading->thread};
    if (ff_bytes_find(thread.id, "/"))
        thread.process_id = ff_bytes_split(&thread.id, '/');
    return ff_sink_thread(r->sink, &thread, error);
}

static int64_t time_of(reader *r, const ff_perf_heading *heading)
{
    if (heading->time < 0)
        return FF_NO_TIME;
    if (r->first_time < 0)
        r->first_time = heading->time;
    return heading->time - r->first_time;
}

static bool start_sample(reader *r, const ff_perf_heading *heading, GError **error)
{
    if (!end_sample(r, error))
        return false;
    r->state = IGNORING;
    if (ff_bytes_starts(heading->event, "PERF_RECORD_"))
        return true;
    if ((r->column = column_of(r, heading, error)) < 0)
        return false;
    r->thread = thread_of(r, heading, error);
    if (r->thread == FF_NONE)
        return false;
    r->time = time_of(r, heading);
    if (!ff_sink_wants(r->sink, r->thread, r->time)) {
        r->has_sample = true;
        return true;
    }
    r->state = AFTER_HEADING;
    r->period = heading->period;
    r->heading_line = ff_input_line_number(r->input);
    r->stack.stack.count = 0;
    if (heading->frame.length == 0)
        return true;
    uint32_t place = ff_perf_stack_learn(&r->stack, heading->frame, error);
    return ff_perf_stack_push(&r->stack, place, error);
}

static bool skip(reader *r, ff_bytes line)
{
    if (r->skipped++ == 0) {
        r->first_skipped_line = ff_input_line_number(r->input);
        r->first_skipped = ff_text_excerpt(ff_bytes_trim(line), 32);
    }
    return true;
}

static bool add_frame(reader *r, ff_bytes line, uint32_t place, GError **error)
{
    if (place == FF_NONE)
        return false;
    if (r->state == BETWEEN_SAMPLES && r->marked_headings)
        return skip(r, line);
    if (r->state == BETWEEN_SAMPLES) {
        ff_perf_heading none = ff_perf_bare_heading(ff_bytes_of(""));
        if (!start_sample(r, &none, error))
            return false;
    }
    if (r->state == IGNORING)
        return true;
    if (r->state == AFTER_HEADING)
        r->stack.stack.count = 0;
    r->state = IN_STACK;
    return ff_perf_stack_push(&r->stack, place, error);
}

/* With -F comm,tid,ip,sym or less, only its place shows that a line is a heading. */
static bool is_bare_heading(const reader *r, ff_bytes line, ff_perf_heading *heading)
{
    if (r->marked_headings || ff_bytes_starts(line, "\t") || r->state == IN_STACK)
        return false;
    *heading = ff_perf_bare_heading(line);
    return r->state == BETWEEN_SAMPLES || heading->frame.length;
}

static void read_remark(ff_run *run, ff_bytes line)
{
    if (!run->date && ff_bytes_take(&line, "# captured on")) {
        ff_bytes_split(&line, ':');
        run->date = ff_text_clean(ff_bytes_trim(line));
    }
}

static ff_perf_evidence survey(ff_bytes head)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    head.length = MIN(head.length, FF_PROBE_BYTES);
    return ff_perf_survey(ff_text_plain_spaces(head, 0, plain));
}

static bool read_line(reader *r, ff_bytes line, GError **error)
{
    uint32_t place = ff_perf_stack_find(&r->stack, line);
    if (place != FF_NONE)
        return add_frame(r, line, place, error);
    line = ff_text_plain_spaces(line, 0, r->plain_line);
    if (ff_bytes_trim_start(line).length == 0)
        return (r->state == AFTER_HEADING && r->marked_headings) || end_sample(r, error);
    if (ff_perf_is_remark(line)) {
        read_remark(&r->profile->run, line);
        return true;
    }
    ff_perf_heading heading;
    ff_perf_frame frame;
    if (ff_perf_parse_heading(line, &heading) || is_bare_heading(r, line, &heading))
        return start_sample(r, &heading, error);
    if (ff_perf_parse_frame(line, &frame))
        return add_frame(r, line, ff_perf_stack_learn(&r->stack, line, error), error);
    return r->state == IGNORING || (in_sample(r) && ff_perf_is_annotation(line)) || skip(r, line);
}

/* Without its outer frames a stack would hang from the wrong place. */
static void drop_cut_sample(reader *r)
{
    const ff_perf_places *known = &r->stack.known;
    const ff_perf_places *stack = &r->stack.stack;
    if (!in_sample(r) || stack->count == 0 || stack->items[stack->count - 1].complete ||
        !known->items[0].complete)
        return;
    r->state = BETWEEN_SAMPLES;
    ff_input_damaged(r->input, r->profile->notices, r->heading_line,
                     "the file ends in the middle of this sample" FF_ADVICE
                     "showing those before it");
}

/* Modifiers stay only where they tell two events apart. */
static char *metric_name(const ff_names *events, uint32_t id)
{
    ff_bytes name = ff_perf_without_modifiers(ff_bytes_of(events->items[id].text));
    for (uint32_t other = 0; other < events->count; other++)
        if (other != id &&
            ff_bytes_equal(name, ff_perf_without_modifiers(ff_bytes_of(events->items[other].text))))
            return g_strdup(events->items[id].text);
    return ff_bytes_is(name, "samples") ? g_strdup("samples event") : ff_text_clean(name);
}

static void describe_event(reader *r, uint32_t id)
{
    ff_column *column = &r->profile->columns[id + 1];
    event_tally tally = r->tallies[id + 1];
    g_autofree char *name = metric_name(&r->events, id);
    g_autofree char *noun = g_strconcat(name, " samples", NULL);
    bool is_clock = g_str_has_prefix(name, "cpu-clock") || g_str_has_prefix(name, "task-clock");
    bool counts_samples = !tally.has_period && strlen(noun) < sizeof column->metric.unit;
    column->metric =
        is_clock && tally.has_period
            ? ff_time_metric(name, 1)
            : ff_metric_make(name, counts_samples ? noun : "count", FF_DIMENSION_COUNT);
    column->metric.sample_weight = ff_share(column->total, tally.samples);
}

static bool finish(reader *r, GError **error)
{
    ff_profile *profile = r->profile;
    drop_cut_sample(r);
    if (!end_sample(r, error))
        return false;
    if (!r->has_sample)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "there is no whole sample in this output of `perf script`" FF_ADVICE
                       "record for longer, or more often with `perf record -F 999 -g`");
    for (uint32_t id = 0; id < r->events.count; id++)
        describe_event(r, id);
    profile->default_column = r->events.count ? SAMPLES + 1 : SAMPLES;
    if (r->thread_names.count == 1 && r->thread_names.items[0].length)
        profile->run.program = ff_text_line(r->thread_names.items[0].text);
    if (r->skipped)
        ff_input_damaged(r->input, profile->notices, r->first_skipped_line,
                         "`%s` is no part of a sample" FF_ADVICE "skipped %" PRIu64 " such line%s",
                         r->first_skipped, r->skipped, r->skipped == 1 ? "" : "s");
    return ff_perf_split_programs(profile, error);
}

static bool has_header(ff_bytes head)
{
    return ff_bytes_starts(ff_bytes_trim_start(head), "# ========") &&
           ff_bytes_find(head, "# captured on");
}

static bool read_samples(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    ff_perf_evidence seen = survey(ff_input_peek(input, FF_PROBE_BYTES));
    g_auto(reader) r = {.sink = sink,
                        .profile = profile,
                        .input = input,
                        .plain_line = g_string_new(NULL),
                        .title = g_string_new(NULL),
                        .marked_headings = seen.marked_heading || seen.frames == 0,
                        .first_time = -1,
                        .stack = {.profile = profile}};
    if (ff_profile_add_metric(profile, ff_samples_metric(), error) < 0)
        return false;
    for (ff_bytes line; ff_input_line(input, &line);)
        if (!read_line(&r, line, error))
            return false;
    return finish(&r, error);
}

static bool fits(ff_bytes head)
{
    ff_perf_evidence seen = survey(head);
    return seen.marked_heading || (seen.frames > 0 && seen.frames >= seen.others) ||
           (has_header(head) && seen.others == 0);
}

static ff_score probe(ff_bytes head)
{
    return fits(head) ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_perf = {
    .name = "perf",
    .extensions = {".perf", ".perf.txt", ".perf-script"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .in_first_release = true,
    .probe = probe,
    .read = read_samples,
};
