/* Cost-centre samples from a GHC eventlog, as +RTS -p -l writes them. */
#include "base/memory.h"
#include "base/names.h"
#include "eventlog/identity.h"
#include "eventlog/range.h"
#include "import/format.h"
#include "import/ghc/ghc.h"

#define SAMPLE_HEAD 13
/* GHC keeps this many frames from the leaf, and does not say whether there were more. */
#define DEEPEST_SAMPLE 255
#define USUAL_TICK_NS 1000000

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    ff_input *input;
    ff_range range;
    int64_t capability; /* the one asked for, or 0 */
    ff_names frames;    /* by the four bytes of a cost centre's id */
    ff_names threads;   /* by the four bytes of a capability's number */
    uint32_t main_node;
    int64_t samples; /* in the whole log */
    int64_t broken, undefined, truncated;
} reader;

static void reader_clear(reader *r)
{
    ff_range_clear(&r->range);
    ff_names_clear(&r->frames);
    ff_names_clear(&r->threads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static ff_name *entry_of(reader *r, const char *id, GError **error)
{
    if (r->frames.count >= FF_MAX_FRAMES) {
        ff_set_error(error, FF_ERROR_LIMIT, "the log has %u cost centres or more, past the limit",
                     FF_MAX_FRAMES);
        return NULL;
    }
    uint32_t entry = ff_names_add(&r->frames, (ff_bytes){id, 4}, error);
    return entry == FF_NONE ? NULL : &r->frames.items[entry];
}

static bool read_cost_centre(reader *r, ff_bytes payload, GError **error)
{
    ff_bytes rest = ff_bytes_after(payload, 4);
    ff_bytes label = ff_bytes_split(&rest, '\0');
    ff_bytes module = ff_bytes_split(&rest, '\0');
    ff_bytes source = ff_bytes_split(&rest, '\0');
    bool is_caf = rest.length > 0 && rest.data[0] != 0;
    ff_name *entry = entry_of(r, payload.data, error);
    if (!entry)
        return false;
    entry->value = ff_ghc_frame(r->profile, module, label, source, is_caf, error);
    return entry->value != FF_NONE;
}

static uint32_t frame_of(reader *r, const char *id, GError **error)
{
    ff_name *entry = entry_of(r, id, error);
    if (!entry)
        return FF_NONE;
    if (entry->value == FF_NONE) {
        g_autofree char *name = g_strdup_printf("(cost centre %u)", ff_big_32(id));
        entry->value = ff_frames_add_synthetic(&r->profile->frames, name, error);
        r->undefined++;
    }
    return entry->value;
}

static uint32_t thread_of(reader *r, const char *capability, GError **error)
{
    uint32_t number = ff_names_add(&r->threads, (ff_bytes){capability, 4}, error);
    if (number == FF_NONE)
        return FF_NONE;
    ff_name *entry = &r->threads.items[number];
    if (entry->value == FF_NONE) {
        g_autofree char *id = g_strdup_printf("%u", ff_big_32(capability));
        g_autofree char *title = g_strconcat("capability ", id, NULL);
        ff_thread thread = {.title = ff_bytes_of(title), .id = ff_bytes_of(id)};
        entry->value = ff_sink_thread(r->sink, &thread, error);
    }
    return entry->value;
}

static int64_t tick_of(const ff_run *run)
{
    return run->tick_interval_ns ? run->tick_interval_ns : USUAL_TICK_NS;
}

static bool read_sample(reader *r, const ff_event *event, GError **error)
{
    ff_profile *profile = r->profile;
    ff_bytes payload = event->payload;
    r->samples++;
    uint32_t thread = thread_of(r, payload.data, error);
    if (thread == FF_NONE)
        return false;
    if (!ff_sink_wants(r->sink, thread, event->time))
        return true;
    size_t depth = (uint8_t)payload.data[SAMPLE_HEAD - 1];
    if (payload.length < SAMPLE_HEAD + 4 * depth) {
        r->broken++;
        return true;
    }
    uint32_t node = r->main_node;
    if (depth == DEEPEST_SAMPLE) {
        uint32_t gap = ff_frames_add_synthetic(&profile->frames, "(callers dropped by GHC)", error);
        node = ff_profile_child(profile, node, gap, error);
        r->truncated++;
    }
    for (size_t i = depth; i-- > 0 && node != FF_NONE;) {
        uint32_t frame = frame_of(r, payload.data + SAMPLE_HEAD + 4 * i, error);
        node = ff_profile_child(profile, node, frame, error);
    }
    ff_sample sample = {.thread = thread,
                        .stack = node,
                        .time = event->time,
                        .duration = tick_of(&profile->run),
                        .weights = {[FF_GHC_TIME] = 1}};
    return ff_sink_sample(r->sink, &sample, error);
}

static bool read_event(reader *r, const ff_event *event, GError **error)
{
    if (event->type == FF_EVENT_SAMPLE)
        return read_sample(r, event, error);
    if (event->type == FF_EVENT_COST_CENTRE)
        return read_cost_centre(r, event->payload, error);
    if (event->type != FF_EVENT_MARKER)
        ff_identity_read(&r->profile->run, event);
    else if (event->time >= r->range.from && event->time <= r->range.to)
        ff_sink_marker(r->sink, event->time, event->payload);
    return true;
}

static bool read_events(reader *r, ff_eventlog *log, GError **error)
{
    ff_event_filter filter = {.types = {[FF_EVENT_COST_CENTRE] = true,
                                        [FF_EVENT_SAMPLE] = true,
                                        [FF_EVENT_MARKER] = r->sink->options->ordered}};
    ff_identity_begin(&r->profile->run, log, &filter);
    g_autoptr(ff_events) events = ff_events_open(log, &filter, error);
    if (!events)
        return false;
    for (const ff_event *event; (event = ff_events_next(events));)
        if (!read_event(r, event, error))
            return false;
    return ff_events_check(events, error);
}

/* A period does not hold its end, but the log's last instant belongs to the period before it. */
static bool keep_range(reader *r, ff_eventlog *log, GError **error)
{
    const ff_import_options *options = r->sink->options;
    ff_range_request request = {options->from, options->to, options->window, .any_subscript = true};
    if (!ff_range_find(&r->range, log, &request, error))
        return false;
    g_autofree ff_period *periods = FF_NEW(ff_period, r->range.count, error);
    if (!periods)
        return false;
    for (size_t i = 0; i < r->range.count; i++) {
        ff_stretch stretch = r->range.stretches[i];
        periods[i] = (ff_period){stretch.start, stretch.end < log->end ? stretch.end : INT64_MAX};
    }
    return ff_sink_keep_periods(r->sink, periods, r->range.count, error);
}

static bool check_samples(const reader *r, const ff_eventlog *log, GError **error)
{
    const ff_profile *profile = r->profile;
    if (r->samples == 0)
        return FF_FAIL(error, FF_ERROR_NO_SAMPLES,
                       "the eventlog has no cost-centre samples%s" FF_ADVICE
                       "build with -prof and run with +RTS -p -l, or see its GC, threads and spans "
                       "with `flamefold timeline`",
                       log->cut ? " before it is cut short" : "");
    if (profile->columns[FF_GHC_TIME].total > 0)
        return true;
    if (r->broken == r->samples)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "every sample is broken" FF_ADVICE "copy the file again");
    if (r->capability >= MAX(profile->run.capabilities, 1))
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "there is no capability %s" FF_ADVICE "the last is number %s",
                       ff_show_count(r->capability).text,
                       ff_show_count(MAX(profile->run.capabilities, 1) - 1).text);
    /* The sink says it better if --label is the cause. */
    if (!ff_sink_finish(r->sink, error))
        return false;
    return FF_FAIL(error, FF_ERROR_NOTHING,
                   "none of the log's %s samples lies in what was asked for" FF_ADVICE "widen it",
                   ff_show_count(r->samples).text);
}

static void note_faults(const reader *r)
{
    ff_profile *profile = r->profile;
    const char *name = ff_input_name(r->input);
    if (r->broken)
        ff_input_damaged(r->input, profile->notices, 0,
                         "some samples are shorter than their stacks" FF_ADVICE "skipped %s",
                         ff_show_count(r->broken).text);
    if (r->undefined)
        ff_input_damaged(r->input, profile->notices, 0,
                         "the log does not define all of its cost centres" FF_ADVICE
                         "showing %s by number",
                         ff_show_count(r->undefined).text);
    if (r->truncated)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: GHC logs only the %d innermost frames, so %s of samples lack their "
                       "outer callers; +RTS -pj gives whole stacks",
                       name, DEEPEST_SAMPLE,
                       ff_show_share(ff_share(r->truncated, profile->columns[0].total)).text);
    if (profile->run.tick_interval_ns == 0)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: the log does not give the tick interval; taking GHC's usual 1 ms",
                       name);
}

static void note_range(const reader *r, const ff_import_options *options)
{
    ff_notices *notices = r->profile->notices;
    g_autofree char *words = ff_range_words(r->range.from, r->range.to);
    if (options->from || options->to)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only the samples %s.", words);
    if (options->window)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only the samples taken while '%s' was open.",
                       options->window);
    if (options->capability)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only the samples of capability %s.",
                       options->capability);
}

static bool read_samples(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_auto(reader) r = {.sink = sink, .profile = profile, .input = input};
    if (sink->options->capability &&
        !ff_bytes_to_number(ff_bytes_of(sink->options->capability), &r.capability))
        return FF_FAIL(error, FF_ERROR_USAGE, "--capability takes a number from 0, not '%s'",
                       sink->options->capability);
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, profile->notices, error);
    if (!log || !keep_range(&r, log, error) || !ff_ghc_add_metrics(profile, 1, error))
        return false;
    r.main_node = ff_ghc_main_node(profile, error);
    if (r.main_node == FF_NONE || !read_events(&r, log, error) || !check_samples(&r, log, error))
        return false;
    note_faults(&r);
    note_range(&r, sink->options);
    ff_run *run = &profile->run;
    run->tick_interval_ns = tick_of(run);
    run->capabilities = sink->options->capability ? 1 : MAX(run->capabilities, 1);
    profile->columns[FF_GHC_TIME].metric.unit_ns = run->tick_interval_ns;
    return true;
}

static ff_score probe(ff_bytes head)
{
    return ff_eventlog_probe(head) ? FF_SCORE_SURE : FF_SCORE_NO;
}

const ff_format ff_format_eventlog = {
    .name = FF_EVENTLOG_FORMAT,
    .extensions = {".eventlog"},
    .abilities = FF_HAS_CLOCK | FF_HAS_EVENTS,
    .in_first_release = true,
    .probe = probe,
    .read = read_samples,
};
