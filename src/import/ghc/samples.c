/* Cost-centre samples from a GHC eventlog, as +RTS -p -l writes them. */
#include "eventlog/identity.h"
#include "import/ghc/cost_centres.h"
#include "import/ghc/ghc.h"
#include "import/ghc/log_parts.h"

/* Before its stack, a sample has u32 capability and u64 tick. */
#define SAMPLE_HEAD 12
#define USUAL_TICK_NS 1000000

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    ff_eventlog *log;
    const ff_range *range;
    ff_cost_centres centres;
    ff_names threads; /* by the four bytes of a capability's number */
    uint32_t main_node;
    int64_t samples, censuses; /* in the whole log */
    int64_t broken, truncated;
} reader;

static void reader_clear(reader *r)
{
    ff_cost_centres_clear(&r->centres);
    ff_names_clear(&r->threads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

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
    ff_bytes ids;
    if (!ff_cost_centres_find_ids(ff_bytes_after(payload, SAMPLE_HEAD), &ids)) {
        r->broken++;
        return true;
    }
    if ((uint8_t)payload.data[SAMPLE_HEAD] == FF_GHC_DEEPEST_STACK)
        r->truncated++;
    ff_sample sample = {.thread = thread,
                        .stack = ff_cost_centres_node(&r->centres, r->main_node, ids, error),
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
        return ff_cost_centres_define(&r->centres, event->payload, error);
    if (event->type == FF_EVENT_CENSUS_START || event->type == FF_EVENT_LATE_CENSUS_START)
        r->censuses++;
    else if (event->type != FF_EVENT_MARKER)
        ff_identity_read(&r->profile->run, event);
    else if (event->time >= r->range->from && event->time <= r->range->to)
        ff_sink_marker(r->sink, event->time, event->payload);
    return true;
}

static bool read_events(reader *r, GError **error)
{
    ff_event_filter filter = {.types = {[FF_EVENT_COST_CENTRE] = true,
                                        [FF_EVENT_SAMPLE] = true,
                                        [FF_EVENT_CENSUS_START] = true,
                                        [FF_EVENT_LATE_CENSUS_START] = true,
                                        [FF_EVENT_MARKER] = r->sink->options->ordered}};
    ff_identity_begin(&r->profile->run, r->log, &filter);
    g_autoptr(ff_events) events = ff_events_open(r->log, &filter, error);
    if (!events)
        return false;
    for (const ff_event *event; (event = ff_events_next(events));)
        if (!read_event(r, event, error))
            return false;
    return ff_events_check(events, error);
}

static bool refuse_for_no_samples(const reader *r, GError **error)
{
    const char *cut = r->log->cut ? " before it is cut short" : "";
    if (r->censuses)
        return FF_FAIL(
            error, FF_ERROR_NO_SAMPLES,
            "the eventlog has no cost-centre samples%s, but it has heap censuses" FF_ADVICE
            "see them with `flamefold heap` or --metric live, and its GC with "
            "`flamefold timeline`; for time, build with -prof and run with +RTS -p -l",
            cut);
    return FF_FAIL(error, FF_ERROR_NO_SAMPLES,
                   "the eventlog has no cost-centre samples%s" FF_ADVICE
                   "build with -prof and run with +RTS -p -l, or see its GC, threads and spans "
                   "with `flamefold timeline`, and its memory with `flamefold heap`",
                   cut);
}

static bool check_samples(const reader *r, GError **error)
{
    const ff_profile *profile = r->profile;
    if (r->samples == 0)
        return refuse_for_no_samples(r, error);
    if (profile->columns[FF_GHC_TIME].total > 0)
        return true;
    if (r->broken == r->samples)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "every sample is broken" FF_ADVICE "copy the file again");
    int64_t capability = 0;
    if (r->sink->options->capability)
        ff_bytes_to_number(ff_bytes_of(r->sink->options->capability), &capability);
    if (capability >= MAX(profile->run.capabilities, 1))
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "there is no capability %s" FF_ADVICE "the last is number %s",
                       ff_show_count(capability).text,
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
    const char *name = ff_input_name(r->log->input);
    if (r->broken)
        ff_input_damaged(r->log->input, profile->notices, 0,
                         "some samples are shorter than their stacks" FF_ADVICE "skipped %s",
                         ff_show_count(r->broken).text);
    ff_cost_centres_note_damage(&r->centres, r->log->input);
    if (r->truncated)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: GHC logs only the %d innermost frames, so %s of samples lack their "
                       "outer callers; +RTS -pj gives whole stacks",
                       name, FF_GHC_DEEPEST_STACK,
                       ff_show_share(ff_share(r->truncated, profile->columns[0].total)).text);
    if (profile->run.tick_interval_ns == 0)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: the log does not give the tick interval; taking GHC's usual 1 ms",
                       name);
}

bool ff_ghc_read_samples(ff_sink *sink, ff_eventlog *log, const ff_range *range, GError **error)
{
    ff_profile *profile = sink->profile;
    g_auto(reader) r = {sink, profile, log, range, .centres.profile = profile};
    if (!ff_ghc_add_metrics(profile, 1, error))
        return false;
    r.main_node = ff_ghc_main_node(profile, error);
    if (r.main_node == FF_NONE || !read_events(&r, error) || !check_samples(&r, error))
        return false;
    note_faults(&r);
    ff_run *run = &profile->run;
    run->tick_interval_ns = tick_of(run);
    run->capabilities = sink->options->capability ? 1 : MAX(run->capabilities, 1);
    profile->columns[FF_GHC_TIME].metric.unit_ns = run->tick_interval_ns;
    return true;
}
