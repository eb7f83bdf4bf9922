#include "eventlog/range.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"
#include "eventlog/lost_starts.h"
#include "eventlog/outline.h"

#include <math.h>

#define UNKNOWN (-1)
#define NAMES_OFFERED 8

typedef struct {
    const ff_range_request *request;
    ff_range *range;
    ff_lost_starts lost_starts;
    ff_span_name window;
    uint64_t depth;
    int64_t last_start;
    bool by_message; /* --from and --to may be plain messages */
} search;

static void search_clear(search *s)
{
    ff_lost_starts_clear(&s->lost_starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search, search_clear)

static void read_edge(const search *s, const ff_event *event)
{
    ff_range *range = s->range;
    if (range->from == UNKNOWN) {
        if (ff_bytes_is(event->payload, s->request->from))
            range->from = event->time;
    } else if (range->to == UNKNOWN && event->time >= range->from &&
               ff_bytes_is(event->payload, s->request->to)) {
        range->to = event->time;
    }
}

static bool is_window(search *s, ff_bytes text)
{
    ff_span_name name = ff_span_name_parse(text);
    if (!ff_bytes_equal(name.name, s->window.name))
        return false;
    if (name.subscript == s->window.subscript ||
        (s->request->any_subscript && !s->window.has_subscript))
        return true;
    s->range->other_subscripts = true;
    s->range->other_subscript = name.subscript;
    return false;
}

static bool add_stretch(ff_range *range, int64_t start, int64_t end, GError **error)
{
    if (range->count == FF_MAX_STRETCHES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the window opens more than %u times, which is the limit" FF_ADVICE
                       "name a longer span",
                       FF_MAX_STRETCHES);
    if (!FF_RESERVE(range->stretches, range->capacity, range->count + 1, error))
        return false;
    range->stretches[range->count] = (ff_stretch){start, end, (uint32_t)range->count};
    range->count++;
    return true;
}

static void close_window(search *s, int64_t time)
{
    s->depth--;
    if (s->depth == 0)
        s->range->stretches[s->range->count - 1].end = time;
}

/* A window that never stops lasts until the next starts, or as long as the log. */
static bool open_window(search *s, int64_t time, GError **error)
{
    bool is_lost = false;
    if (s->depth > 0 && !ff_lost_starts_ask(&s->lost_starts, s->last_start, &is_lost, error))
        return false;
    if (is_lost)
        close_window(s, time - 1);
    s->last_start = time;
    s->depth++;
    return s->depth > 1 || add_stretch(s->range, time, FF_MAX_TIME, error);
}

static bool read_window(search *s, const ff_event *event, GError **error)
{
    ff_bytes text = event->payload;
    ff_span_edge edge = ff_span_take_prefix(&s->lost_starts.prefixes, &text);
    if (edge == FF_SPAN_STARTS)
        return !is_window(s, text) || open_window(s, event->time, error);
    if (edge == FF_SPAN_STOPS && s->depth > 0 && is_window(s, text))
        close_window(s, event->time);
    return true;
}

static bool search_log(search *s, ff_eventlog *log, GError **error)
{
    bool for_windows = s->request->window && !s->by_message;
    ff_event_filter filter = {
        .types = {[FF_EVENT_MARKER] = true, [FF_EVENT_MESSAGE] = for_windows || s->by_message}};
    g_autoptr(ff_events) events = ff_events_open(log, &filter, error);
    if (!events)
        return false;
    for (const ff_event *event; (event = ff_events_next(events));) {
        if (event->type == FF_EVENT_MARKER || s->by_message)
            read_edge(s, event);
        else if (!read_window(s, event, error))
            return false;
    }
    return ff_events_check(events, error);
}

static bool lacks_an_edge(const ff_range *range)
{
    return range->from == UNKNOWN || range->to == UNKNOWN;
}

static char *offer(const ff_listing *listing)
{
    GString *text = g_string_new(listing->texts.count ? "the log has " : "the log has none");
    for (uint32_t i = 0; i < MIN(listing->texts.count, NAMES_OFFERED); i++) {
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(listing->texts.items[i].text), 40);
        g_string_append_printf(text, "%s'%s'", i ? ", " : "", name);
    }
    if (listing->texts.count > NAMES_OFFERED)
        g_string_append(text, " and more, which `flamefold info` lists");
    return g_string_free(text, FALSE);
}

static bool refuse_missing(const search *s, ff_eventlog *log, GError **error)
{
    const ff_range_request *request = s->request;
    g_autoptr(ff_outline) outline = ff_outline_read(log, request->start_prefix, error);
    if (!outline)
        return false;
    bool no_marker = lacks_an_edge(s->range);
    g_autofree char *offered = offer(no_marker ? &outline->markers : &outline->spans);
    if (s->range->from == UNKNOWN)
        return FF_FAIL(
            error, FF_ERROR_NOTHING,
            "--from '%s' is neither a time, such as 1.5s, nor a marker or message" FF_ADVICE "%s",
            request->from, offered);
    if (s->range->to == UNKNOWN)
        return FF_FAIL(
            error, FF_ERROR_NOTHING,
            "--to '%s' is neither a time, such as 1.5s, nor a marker or message%s" FF_ADVICE "%s",
            request->to, request->from ? " after --from" : "", offered);
    if (s->range->other_subscripts)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "the user span '%s' occurs only with other subscripts" FF_ADVICE
                       "try --window '%" G_GINT64_FORMAT " %s'",
                       request->window, s->range->other_subscript, s->window.name.data);
    return FF_FAIL(error, FF_ERROR_NOTHING, "there is no user span '%s'" FF_ADVICE "%s",
                   request->window, offered);
}

static bool clip(ff_range *range, const ff_eventlog *log, GError **error)
{
    range->from = MAX(range->from, log->start);
    range->to = MIN(range->to, log->end);
    bool whole = range->from == log->start && range->to == log->end;
    if (!whole && range->from >= range->to) {
        g_autofree char *words = ff_range_words(log->start, log->end);
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "--from and --to leave nothing" FF_ADVICE "the log runs %s", words);
    }
    range->windows = range->count;
    range->count = 0;
    for (size_t i = 0; i < range->windows; i++) {
        ff_stretch stretch = range->stretches[i];
        stretch.start = MAX(stretch.start, range->from);
        stretch.end = MIN(stretch.end, range->to);
        if (stretch.start < stretch.end || (whole && stretch.start == stretch.end))
            range->stretches[range->count++] = stretch;
    }
    if (range->count == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "no window lies between --from and --to" FF_ADVICE "widen them");
    return true;
}

static int64_t time_of(const char *text, int64_t otherwise)
{
    if (!text)
        return otherwise;
    int64_t time;
    return ff_parse_duration(text, &time) ? time : UNKNOWN;
}

bool ff_range_find(ff_range *range, ff_eventlog *log, const ff_range_request *request,
                   GError **error)
{
    *range = (ff_range){.from = time_of(request->from, 0), .to = time_of(request->to, log->end)};
    ff_span_prefixes prefixes = ff_span_prefixes_of(request->start_prefix, request->stop_prefix);
    g_auto(search)
        s = {.request = request,
             .range = range,
             .lost_starts = {.log = log, .prefixes = prefixes},
             .window = ff_span_name_parse(ff_bytes_of(request->window ? request->window : ""))};
    if ((request->from || request->to || request->window) && !search_log(&s, log, error))
        return false;
    /* A marker wins over a message of the same text, even an earlier one. */
    s.by_message = lacks_an_edge(range);
    if (s.by_message && !search_log(&s, log, error))
        return false;
    if (!request->window && !add_stretch(range, 0, FF_MAX_TIME, error))
        return false;
    if (lacks_an_edge(range) || range->count == 0)
        return refuse_missing(&s, log, error);
    return clip(range, log, error);
}

void ff_range_clear(ff_range *range)
{
    g_clear_pointer(&range->stretches, g_free);
}

char *ff_range_words(int64_t from, int64_t to)
{
    bool seconds = to >= 1000000000;
    double unit = seconds ? 1e9 : 1e6;
    int decimals = 2 - (int)floor(log10((double)MAX(to - from, 1) / unit));
    decimals = CLAMP(decimals, 0, seconds ? 9 : 6);
    return g_strdup_printf("from %s %s to %s %s",
                           ff_show_fixed((double)from / unit, from ? decimals : 0).text,
                           seconds ? "s" : "ms", ff_show_fixed((double)to / unit, decimals).text,
                           seconds ? "s" : "ms");
}
