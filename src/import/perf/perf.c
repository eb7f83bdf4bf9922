/* The text of `perf script`: for each sample a heading, then its frames, innermost first. */
#include "import/perf/perf.h"

#include "base/text.h"
#include "import/clock.h"
#include "import/perf/events.h"
#include "import/perf/stack.h"
#include "import/skipped.h"

typedef enum {
    BETWEEN_SAMPLES,
    AFTER_HEADING, /* the stack holds at most the heading's own frame */
    IN_STACK,
    IGNORING, /* frames of a record that is no sample, or is not wanted */
} reader_state;

typedef struct {
    ff_sink *sink;
    ff_input *input;
    GString *plain_line, *title;
    bool marked_headings; /* they have a time or an event */
    int64_t first_time;
    ff_perf_events events;
    ff_names thread_names; /* the first two */
    ff_names processes;    /* their ids; each one's value is its name in `process_names` */
    ff_names process_names;

    reader_state state;
    ff_perf_stack stack;
    uint32_t thread;
    int column;
    int64_t time, period;
    uint64_t heading_line;

    int64_t samples; /* also those not wanted */
    int64_t lost;
    uint64_t lines;
    ff_skipped skipped;
} reader;

static void reader_clear(reader *r)
{
    ff_names_clear(&r->events.names);
    ff_names_clear(&r->thread_names);
    ff_names_clear(&r->processes);
    ff_names_clear(&r->process_names);
    ff_perf_stack_clear(&r->stack);
    ff_skipped_clear(&r->skipped);
    g_string_free(r->plain_line, TRUE);
    g_string_free(r->title, TRUE);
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
    sample.weights[FF_PERF_SAMPLES] = 1;
    r->events.tallies[r->column].samples++;
    if (r->period >= 0)
        r->events.tallies[r->column].with_period++;
    r->samples++;
    if (ff_sink_sample(r->sink, &sample, error))
        return true;
    ff_input_set_line_number(r->input, r->heading_line);
    return false;
}

/* A process has the name of its main thread, or of any thread until that one is met. */
static bool name_process(reader *r, ff_thread *thread, GError **error)
{
    thread->process = thread->name;
    if (thread->process_id.length == 0)
        return true;
    uint32_t process = ff_names_add(&r->processes, thread->process_id, error);
    if (process == FF_NONE)
        return false;
    uint32_t *name = &r->processes.items[process].value;
    if (*name == FF_NONE || ff_bytes_equal(thread->id, thread->process_id))
        *name = ff_names_add(&r->process_names, thread->name, error);
    if (*name == FF_NONE)
        return false;
    thread->process = ff_bytes_of(r->process_names.items[*name].text);
    return true;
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
    if (!name_process(r, &thread, error))
        return FF_NONE;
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
    if (ff_bytes_starts(heading->event, "PERF_RECORD_LOST"))
        r->lost++;
    if (ff_bytes_starts(heading->event, "PERF_RECORD_") || ff_bytes_is(heading->event, "metric"))
        return true;
    r->column = ff_perf_event_column(&r->events, heading, r->sink->profile, error);
    if (r->column < 0)
        return false;
    r->thread = thread_of(r, heading, error);
    if (r->thread == FF_NONE)
        return false;
    r->time = time_of(r, heading);
    if (!ff_sink_wants(r->sink, r->thread, r->time)) {
        r->samples++;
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

static void skip(reader *r, ff_bytes line)
{
    ff_skip_line(&r->skipped, r->input, "", ff_bytes_trim(line), " is no part of a sample");
}

static bool add_frame(reader *r, ff_bytes line, uint32_t place, GError **error)
{
    if (place == FF_NONE)
        return false;
    if (r->state == BETWEEN_SAMPLES && r->marked_headings) {
        skip(r, line);
        return true;
    }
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

static bool read_blank_line(reader *r, GError **error)
{
    if (r->state == AFTER_HEADING && r->marked_headings)
        return true;
    return end_sample(r, error);
}

/* A line below a heading: a frame, something about a frame, or the fields that end the sample. */
static bool read_detail(reader *r, ff_bytes whole, GError **error)
{
    ff_bytes line = ff_perf_without_trailer(whole);
    ff_perf_frame frame;
    ff_perf_annotation annotation;
    if (line.length == 0)
        return read_blank_line(r, error);
    if (ff_perf_is_instruction(whole))
        return true;
    if (ff_perf_parse_frame(line, &frame))
        return add_frame(r, line, ff_perf_stack_learn(&r->stack, line, error), error);
    if (ff_perf_parse_annotation(line, &annotation) && (in_sample(r) || r->samples))
        return !in_sample(r) || ff_perf_stack_annotate(&r->stack, &annotation, error);
    if (r->state != IGNORING)
        skip(r, whole);
    return true;
}

static bool read_line(reader *r, ff_bytes line, GError **error)
{
    r->lines++;
    uint32_t place = ff_perf_stack_find(&r->stack, line);
    if (place != FF_NONE)
        return add_frame(r, line, place, error);
    line = ff_text_plain_spaces(line, 0, r->plain_line);
    if (ff_bytes_trim_start(line).length == 0) {
        r->lines--;
        return read_blank_line(r, error);
    }
    if (ff_perf_is_remark(line)) {
        read_remark(&r->sink->profile->run, line);
        return true;
    }
    ff_perf_heading heading;
    if (ff_perf_parse_heading(line, &heading) || is_bare_heading(r, line, &heading))
        return start_sample(r, &heading, error);
    return read_detail(r, line, error);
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
    ff_input_damaged(r->input, r->sink->profile->notices, r->heading_line,
                     "the file ends in the middle of this sample" FF_ADVICE
                     "showing those before it");
}

/* As when two outputs of `perf script`, with different fields, are joined. */
static void warn_of_missing_periods(const reader *r)
{
    for (size_t column = 0; column < G_N_ELEMENTS(r->events.tallies); column++) {
        ff_perf_tally tally = r->events.tallies[column];
        if (tally.with_period == 0 || tally.with_period == tally.samples)
            continue;
        ff_input_damaged(r->input, r->sink->profile->notices, 0,
                         "there is no period in %s of an event's samples, though there is in the "
                         "others" FF_ADVICE "they weigh next to nothing, so use --metric samples",
                         ff_show_count(tally.samples - tally.with_period).text);
    }
}

static void warn_of_losses(const reader *r)
{
    ff_profile *profile = r->sink->profile;
    double capped = ff_share(r->stack.capped, profile->columns[FF_PERF_SAMPLES].total);
    if (r->stack.capped)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: perf keeps only the %d innermost frames, so %s of samples lack their "
                       "outer callers" FF_ADVICE "record after `sysctl "
                       "kernel.perf_event_max_stack=1024`, and use `perf script --max-stack 1024`",
                       profile->run.input, FF_PERF_USUAL_CAP, ff_show_share(capped).text);
    if (r->lost)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: perf lost samples while it recorded" FF_ADVICE
                       "record with a lower -F, or a larger buffer such as `-m 16M`",
                       profile->run.input);
}

static bool finish(reader *r, GError **error)
{
    ff_profile *profile = r->sink->profile;
    drop_cut_sample(r);
    if (!end_sample(r, error))
        return false;
    if (r->samples == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "there is no whole sample in this output of `perf script`" FF_ADVICE
                       "record for longer, or more often with `perf record -F 999 -g`");
    if (r->thread_names.count == 1 && r->thread_names.items[0].length)
        profile->run.program = ff_text_line(r->thread_names.items[0].text);
    warn_of_losses(r);
    warn_of_missing_periods(r);
    return ff_skipped_finish(&r->skipped, r->lines - r->skipped.count, r->sink, r->input, error) &&
           ff_perf_events_finish(&r->events, profile, error) &&
           ff_perf_split_programs(&r->stack, error);
}

bool ff_perf_read_text(ff_sink *sink, ff_input *input, GError **error)
{
    ff_perf_evidence seen = survey(ff_input_peek(input, FF_PROBE_BYTES));
    g_auto(reader) r = {.sink = sink,
                        .input = input,
                        .plain_line = g_string_new(NULL),
                        .title = g_string_new(NULL),
                        .marked_headings = seen.marked_heading || seen.frames == 0,
                        .first_time = -1,
                        .stack = {.profile = sink->profile}};
    if (ff_profile_add_metric(sink->profile, ff_samples_metric(), error) < 0)
        return false;
    for (ff_bytes line; ff_input_line(input, &line);)
        if (!read_line(&r, line, error))
            return false;
    return finish(&r, error);
}

/* `perf report` prints the same header, so even that is not sure. */
static ff_score probe(ff_bytes head)
{
    ff_perf_evidence seen = survey(head);
    bool has_header = ff_bytes_starts(ff_bytes_trim_start(head), "# ========") &&
                      ff_bytes_find(head, "# captured on");
    if (seen.marked_heading || (has_header && seen.others == 0))
        return FF_SCORE_LIKELY;
    return seen.frames > 0 && seen.frames >= seen.others ? FF_SCORE_POSSIBLE : FF_SCORE_NO;
}

const ff_format ff_format_perf = {
    .name = "perf",
    .extensions = {".perf", ".perf.txt", ".perf-script"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .probe = probe,
    .read = ff_perf_read_text,
};
