/* The heap in a GHC eventlog: the censuses of +RTS -h, and its size at each collection. */
#include "base/text.h"
#include "eventlog/identity.h"
#include "import/ghc/band_names.h"
#include "import/ghc/cost_centres.h"
#include "import/ghc/ghc.h"
#include "import/ghc/log_parts.h"
#include "import/heap/collector.h"

#include <inttypes.h>

/* A row starts with u8 0 and u64 bytes. */
#define ROW_HEAD 9

/* FF_EVENT_HEAP_PROFILE ends in the filters, of which the biography's is the last. */
#define FILTERS_AT 13
#define FILTERS 7

/* The runtime holds a little that no census counts. */
#define UNCOUNTED_BYTES ((int64_t)FF_MIB)

typedef struct {
    ff_collector collector;
    ff_eventlog *log;
    const ff_range *range;
    ff_cost_centres centres;
    bool has_chosen; /* the census of --at, which must wait until the clock is known */
    bool in_census;
    int64_t time;  /* of the open census */
    int64_t bytes; /* in it, whatever the view leaves out */
    bool is_filtered;
    bool has_sizes;
    int64_t broken;
} reader;

static void reader_clear(reader *r)
{
    ff_collector_clear(&r->collector);
    ff_cost_centres_clear(&r->centres);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool find_marker(reader *r, const char *text, GError **error)
{
    ff_event_filter filter = {.types = {[FF_EVENT_MARKER] = true}};
    g_autoptr(ff_events) events = ff_events_open(r->log, &filter, error);
    if (!events)
        return false;
    for (const ff_event *event; (event = ff_events_next(events));) {
        if (ff_bytes_is(event->payload, text)) {
            r->collector.at = event->time;
            return true;
        }
    }
    if (!ff_events_check(events, error))
        return false;
    return FF_FAIL(error, FF_ERROR_NOTHING,
                   "--at '%s' is neither `peak`, a time such as 1.5s, nor a marker" FF_ADVICE
                   "`flamefold info` lists the markers",
                   text);
}

static bool choose_census(reader *r, GError **error)
{
    const char *at = r->collector.sink->options->at;
    if (ff_collector_parse_at(&r->collector))
        return true;
    if (ff_heap_is_timed(r->collector.heap))
        return find_marker(r, at, error);
    return FF_FAIL(error, FF_ERROR_USAGE, "--at takes `peak` or a census's number here, not '%s'",
                   at);
}

/* Under a biography filter GHC writes all censuses at exit, and not when they were taken. */
static bool drop_the_clock(reader *r, GError **error)
{
    const ff_import_options *options = r->collector.sink->options;
    ff_heap *heap = r->collector.heap;
    heap->clock = FF_CLOCK_CENSUSES;
    heap->start = heap->end = 0;
    if (options->from || options->to || options->window)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "under a biography filter, an eventlog's censuses have no times" FF_ADVICE
                       "give the same run's .hp file, which has them");
    return true;
}

static bool read_settings(reader *r, ff_bytes payload, GError **error)
{
    ff_heap *heap = r->collector.heap;
    if (ff_big_32(payload.data + 9) <= FF_BANDS_ERAS)
        heap->breakdown = (ff_breakdown)ff_big_32(payload.data + 9);
    ff_bytes filters = ff_bytes_after(payload, FILTERS_AT);
    ff_bytes filter = {0};
    for (int i = 0; i < FILTERS; i++) {
        filter = ff_bytes_split(&filters, '\0');
        r->is_filtered |= filter.length > 0;
    }
    return filter.length == 0 || heap->breakdown == FF_BANDS_BIOGRAPHIES ||
           drop_the_clock(r, error);
}

static bool may_lack_many(const reader *r)
{
    return r->collector.heap->breakdown == FF_BANDS_RETAINERS && !r->is_filtered;
}

/* Before GHC 8.10 a census has no event for its end, so the next one's start ends it too. */
static bool end_census(reader *r, GError **error)
{
    r->in_census = false;
    return ff_collector_close(&r->collector, r->time, error);
}

static bool begin_census(reader *r, uint64_t time, GError **error)
{
    if (!end_census(r, error))
        return false;
    if (!r->has_chosen && !choose_census(r, error))
        return false;
    r->in_census = r->has_chosen = true;
    r->bytes = 0;
    r->time = (int64_t)MIN(time, (uint64_t)r->log->end);
    return true;
}

static uint32_t band_of_stack(reader *r, ff_bytes ids, GError **error)
{
    ff_heap *heap = r->collector.heap;
    uint32_t band = ff_collector_band(&r->collector, ids, error);
    if (band == FF_NONE || heap->bands[band].node != FF_ROOT)
        return band;
    uint32_t main_node = ff_ghc_main_node(heap->profile, error);
    if (main_node == FF_NONE)
        return FF_NONE;
    heap->bands[band].node = ff_cost_centres_node(&r->centres, main_node, ids, error);
    return heap->bands[band].node == FF_NONE ? FF_NONE : band;
}

static uint32_t band_of_name(reader *r, ff_bytes string, GError **error)
{
    ff_bytes key = ff_ghc_band_key(r->collector.heap, ff_bytes_split(&string, '\0'));
    return ff_collector_band(&r->collector, key, error);
}

static bool read_row(reader *r, const ff_event *event, GError **error)
{
    uint64_t bytes = ff_big_64(event->payload.data + 1);
    ff_bytes rest = ff_bytes_after(event->payload, ROW_HEAD);
    bool is_stack = event->type == FF_EVENT_CENSUS_STACK;
    ff_bytes ids;
    if (!r->in_census || bytes > INT64_MAX || (is_stack && !ff_cost_centres_find_ids(rest, &ids))) {
        r->broken++;
        return true;
    }
    r->bytes += MIN((int64_t)bytes, INT64_MAX - r->bytes);
    uint32_t band = is_stack ? band_of_stack(r, ids, error) : band_of_name(r, rest, error);
    return ff_collector_add(&r->collector, band, (int64_t)bytes, error);
}

static int64_t size_in(const ff_event *event)
{
    return (int64_t)MIN(ff_big_64(event->payload.data + 4), INT64_MAX);
}

static bool read_size(reader *r, const ff_event *event, ff_series *line, GError **error)
{
    r->has_sizes |= r->collector.sink->options->heap != NULL;
    if (!ff_heap_is_timed(r->collector.heap))
        return true;
    return ff_collector_plot(&r->collector, line, event->time, size_in(event), error);
}

/* GHC logs no row for what has too many retainers. But the collection that took the census goes on
 * to log the live data, of which the profiler's two words in each object are at most half. */
static bool add_many(reader *r, int64_t live, GError **error)
{
    if (!r->in_census || !may_lack_many(r))
        return true;
    int64_t missing = live / 2 - r->bytes;
    if (missing > UNCOUNTED_BYTES) {
        uint32_t band = band_of_name(r, ff_bytes_of("MANY (at least)"), error);
        if (!ff_collector_add(&r->collector, band, missing, error))
            return false;
    }
    return end_census(r, error);
}

static bool read_event(reader *r, const ff_event *event, GError **error)
{
    ff_heap *heap = r->collector.heap;
    const char *fields = event->payload.data;
    switch (event->type) {
    case FF_EVENT_CENSUS_STACK:
    case FF_EVENT_CENSUS_NAME:
        return read_row(r, event, error);
    case FF_EVENT_CENSUS_START:
        return begin_census(r, (uint64_t)event->time, error);
    case FF_EVENT_LATE_CENSUS_START:
        return begin_census(r, ff_big_64(fields + 8), error);
    case FF_EVENT_CENSUS_END:
        return may_lack_many(r) || end_census(r, error);
    case FF_EVENT_HEAP_SIZE:
        return read_size(r, event, &heap->size, error);
    case FF_EVENT_HEAP_LIVE:
        return add_many(r, size_in(event), error) && read_size(r, event, &heap->live, error);
    case FF_EVENT_COST_CENTRE:
        return ff_cost_centres_define(&r->centres, event->payload, error);
    case FF_EVENT_HEAP_PROFILE:
        return read_settings(r, event->payload, error);
    case FF_EVENT_MARKER:
        if (ff_heap_is_timed(heap) && event->time >= r->range->from && event->time <= r->range->to)
            ff_heap_mark(heap, event->time, event->payload);
        return true;
    default:
        ff_identity_read(&heap->profile->run, event);
        return true;
    }
}

static bool read_events(reader *r, GError **error)
{
    bool whole_heap = r->collector.sink->options->heap != NULL;
    ff_event_filter filter = {.types = {[FF_EVENT_HEAP_PROFILE] = true,
                                        [FF_EVENT_COST_CENTRE] = true,
                                        [FF_EVENT_CENSUS_START] = true,
                                        [FF_EVENT_LATE_CENSUS_START] = true,
                                        [FF_EVENT_CENSUS_STACK] = true,
                                        [FF_EVENT_CENSUS_NAME] = true,
                                        [FF_EVENT_CENSUS_END] = true,
                                        [FF_EVENT_HEAP_SIZE] = whole_heap,
                                        [FF_EVENT_HEAP_LIVE] = true,
                                        [FF_EVENT_MARKER] = whole_heap}};
    ff_identity_begin(&r->collector.heap->profile->run, r->log, &filter);
    g_autoptr(ff_events) events = ff_events_open(r->log, &filter, error);
    if (!events)
        return false;
    for (const ff_event *event; (event = ff_events_next(events));)
        if (!read_event(r, event, error))
            return false;
    if (!ff_events_check(events, error))
        return false;
    if (r->log->cut)
        ff_collector_discard(&r->collector);
    return end_census(r, error);
}

/* By the number of the closure's type, which has been the same since GHC 8.0. */
static const char *kind_of_closure(ff_bytes type)
{
    int64_t number;
    if (!ff_bytes_to_number(type, &number) || number < 1 || number > 22)
        return "closure";
    if (number <= 7)
        return "constructor";
    return number <= 14 ? "function" : "thunk";
}

/* "go (thunk :: Int)" */
static bool name_info_table(ff_heap *heap, uint32_t band, ff_bytes texts, GError **error)
{
    ff_bytes table = ff_bytes_split(&texts, '\0');
    const char *kind = kind_of_closure(ff_bytes_split(&texts, '\0'));
    ff_bytes type = ff_bytes_split(&texts, '\0');
    ff_bytes label = ff_bytes_split(&texts, '\0');
    ff_frame_spec spec = {.module = ff_bytes_split(&texts, '\0')};
    spec.source = ff_bytes_split(&texts, '\0');
    if (ff_bytes_is(spec.source, ":"))
        spec.source.length = 0;
    if (label.length == 0)
        label = table;
    g_autofree char *name = g_strdup_printf("%.*s (%s%s%.*s)", (int)label.length, label.data, kind,
                                            type.length ? " :: " : "", (int)type.length, type.data);
    spec.name = ff_bytes_of(name);
    uint32_t frame = ff_frames_add(&heap->profile->frames, &spec, error);
    heap->bands[band].node = ff_profile_child(heap->profile, FF_ROOT, frame, error);
    return heap->bands[band].node != FF_NONE;
}

/* A program has far more info tables than bands, so they are looked at only now. */
static bool name_info_tables(reader *r, GError **error)
{
    ff_heap *heap = r->collector.heap;
    ff_event_filter filter = {.types = {[FF_EVENT_INFO_TABLE] = true}};
    g_autoptr(ff_events) events = ff_events_open(r->log, &filter, error);
    if (!events)
        return false;
    for (const ff_event *event; (event = ff_events_next(events));) {
        char address[sizeof heap->bands->tag];
        g_snprintf(address, sizeof address, "0x%" PRIx64, ff_big_64(event->payload.data));
        uint32_t band = ff_names_find(&r->collector.keys, ff_bytes_of(address));
        if (band == FF_NONE)
            continue;
        memcpy(heap->bands[band].tag, address, sizeof address);
        if (!name_info_table(heap, band, ff_bytes_after(event->payload, 8), error))
            return false;
    }
    return ff_events_check(events, error);
}

static void note_bare_addresses(const reader *r)
{
    const ff_heap *heap = r->collector.heap;
    const ff_census *peak = &heap->censuses.peak;
    int64_t bare = 0;
    for (size_t i = 0; !heap->groups && i < peak->count; i++)
        if (heap->bands[peak->rows[i].band].node == FF_ROOT)
            bare += peak->rows[i].amount;
    /* The runtime's own closures never have an entry. */
    if (bare > peak->total / 10)
        ff_notices_add(heap->profile->notices, FF_NOTICE_WARNING,
                       "%s: the log has no info table for %s of the peak" FF_ADVICE
                       "build the program and its libraries with -finfo-table-map "
                       "-fdistinct-constructor-tables",
                       ff_input_name(r->log->input),
                       ff_show_share(ff_share(bare, peak->total)).text);
}

static bool name_bands(reader *r, GError **error)
{
    ff_heap *heap = r->collector.heap;
    for (uint32_t band = 0; band < heap->band_count && !heap->breakdown; band++)
        heap->breakdown = heap->bands[band].node != FF_ROOT
                              ? FF_BANDS_COST_CENTRES
                              : ff_ghc_guess_breakdown(ff_collector_key(&r->collector, band));
    if (heap->breakdown == FF_BANDS_INFO_TABLES) {
        if (!name_info_tables(r, error))
            return false;
        note_bare_addresses(r);
    }
    for (uint32_t band = 0; band < heap->band_count; band++)
        if (heap->bands[band].node == FF_ROOT &&
            !ff_ghc_name_band(heap, band, ff_collector_key(&r->collector, band), error))
            return false;
    return true;
}

bool ff_ghc_read_censuses(ff_sink *sink, ff_eventlog *log, const ff_range *range, bool *found,
                          GError **error)
{
    /* What the runtime holds is live all the same, so no view may leave it out. */
    g_auto(reader) r = {.log = log,
                        .range = range,
                        .centres = {.profile = sink->profile, .flags_dropped = FF_FRAME_RUNTIME}};
    if (!ff_collector_init(&r.collector, sink, FF_CLOCK_WALL, error))
        return false;
    r.collector.heap->start = range->stretches[0].start;
    r.collector.heap->end = range->stretches[range->count - 1].end;
    if (!read_events(&r, error))
        return false;
    *found = r.collector.met > 0 || r.has_sizes;
    if (!*found)
        return true;
    if (r.broken)
        ff_input_damaged(log->input, sink->profile->notices, 0,
                         "some rows of its censuses are broken" FF_ADVICE "skipped %s",
                         ff_show_count(r.broken).text);
    if (may_lack_many(&r))
        ff_notices_add(sink->profile->notices, FF_NOTICE_WARNING,
                       "%s: GHC logs no band for data that has MANY retainers, so the totals are "
                       "lower bounds" FF_ADVICE "give the same run's .hp file, which has it",
                       ff_input_name(log->input));
    ff_cost_centres_note_damage(&r.centres, log->input);
    return name_bands(&r, error) && ff_collector_finish(&r.collector, error);
}
