#include "import/graph/callgrind_header.h"

#include "base/text.h"
#include "import/clock.h"
#include "import/command.h"

bool ff_callgrind_take_key(ff_bytes *line, ff_bytes *key)
{
    size_t length = 0;
    while (length < line->length && g_ascii_islower(line->data[length]))
        length++;
    ff_bytes value = ff_bytes_after(*line, length);
    if (length == 0 || !ff_bytes_take(&value, ":"))
        return false;
    *key = (ff_bytes){line->data, length};
    *line = ff_bytes_trim(value);
    return true;
}

bool ff_callgrind_take_number(ff_bytes *rest, int64_t *value)
{
    *rest = ff_bytes_trim_start(*rest);
    if (!ff_bytes_take(rest, "0x"))
        return ff_bytes_take_number(rest, value);
    uint64_t sum = 0;
    for (; rest->length && g_ascii_isxdigit(rest->data[0]); *rest = ff_bytes_after(*rest, 1)) {
        if (sum > INT64_MAX / 16)
            return false;
        sum = sum * 16 + (uint64_t)g_ascii_xdigit_value(rest->data[0]);
    }
    *value = (int64_t)sum;
    return true;
}

/* The format has no units, but Xdebug puts them in its events' names. */
static ff_metric metric_of(const ff_callgrind_header *header, ff_bytes event, int64_t *scale)
{
    bool by_xdebug = header->writer == FF_BY_XDEBUG;
    *scale = 1;
    if (ff_bytes_is(event, "Time_(10ns)")) {
        *scale = 10;
        return ff_time_metric("time", 1);
    }
    if (by_xdebug && (ff_bytes_is(event, "Time") || ff_bytes_is(event, "Time_(µs)")))
        return ff_time_metric("time", 1000);
    if (header->writer == FF_BY_YAPPI && ff_bytes_is(event, "Ticks"))
        return ff_time_metric("time", 1000);
    if (ff_bytes_is(event, "Memory_(bytes)") || (by_xdebug && ff_bytes_is(event, "Memory")))
        return ff_metric_make("memory", "bytes", FF_DIMENSION_BYTES);
    g_autofree char *name = g_strndup(event.data, event.length);
    ff_metric metric = ff_metric_make(name, "count", FF_DIMENSION_COUNT);
    if (g_ascii_strcasecmp(name, "samples") == 0)
        metric.sample_weight = 1;
    return metric;
}

static bool read_events(ff_callgrind_header *header, ff_profile *profile, ff_bytes events,
                        GError **error)
{
    if (header->events && !ff_bytes_is(events, header->events))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this part counts other events than the first" FF_ADVICE
                       "give each part as a file of its own");
    if (header->events)
        return true;
    if (events.length == 0)
        return FF_FAIL(error, FF_ERROR_INPUT, "the line names no event" FF_ADVICE "record again");
    header->events = g_strndup(events.data, events.length);
    for (; events.length && header->event_count < FF_MAX_CALLGRIND_EVENTS; header->event_count++) {
        ff_bytes event = ff_bytes_take_word(&events);
        ff_metric metric = metric_of(header, event, &header->scales[header->event_count]);
        if (ff_profile_add_metric(profile, metric, error) < 0)
            return false;
    }
    if (events.length) {
        g_autofree char *rest = ff_text_excerpt(ff_bytes_trim(events), 60);
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "only %d events are read, and not %s" FF_ADVICE "record fewer",
                       FF_MAX_CALLGRIND_EVENTS, rest);
    }
    return true;
}

static ff_callgrind_writer writer_of(ff_bytes creator)
{
    if (ff_bytes_starts(creator, "callgrind"))
        return FF_BY_CALLGRIND;
    if (ff_bytes_starts(creator, "xdebug"))
        return FF_BY_XDEBUG;
    if (ff_bytes_starts(creator, "yappi"))
        return FF_BY_YAPPI;
    return ff_bytes_starts(creator, "rbspy") ? FF_BY_RBSPY : FF_BY_OTHER;
}

static bool add_total(int64_t *sum, ff_bytes costs)
{
    int64_t first;
    return ff_callgrind_take_number(&costs, &first) && !__builtin_add_overflow(*sum, first, sum);
}

bool ff_callgrind_header_read(ff_callgrind_header *header, ff_profile *profile, ff_bytes key,
                              ff_bytes value, GError **error)
{
    if (ff_bytes_is(key, "events"))
        return read_events(header, profile, value, error);
    if (ff_bytes_is(key, "creator")) {
        header->writer = writer_of(value);
    } else if (ff_bytes_is(key, "version") && ff_bytes_is(value, "0.9.6")) {
        header->writer = FF_BY_XDEBUG; /* which did not yet name itself */
    } else if (ff_bytes_is(key, "cmd")) {
        ff_note_command(&profile->run, value);
    } else if (ff_bytes_is(key, "summary")) {
        header->has_summary = add_total(&header->summary, value);
    } else if (ff_bytes_is(key, "totals")) {
        header->has_totals = add_total(&header->totals, value);
    } else if (ff_bytes_is(key, "positions")) {
        for (header->positions = 0; ff_bytes_take_word(&value).length;)
            header->positions++;
    }
    return true;
}

void ff_callgrind_check_total(const ff_callgrind_header *header, const ff_profile *profile,
                              const ff_input *input)
{
    /* Xdebug's summary is the time of the whole request, and its last line. */
    if (header->writer == FF_BY_XDEBUG) {
        if (!header->has_summary)
            ff_input_damaged(input, profile->notices, 0,
                             "the file ends before its `summary` line" FF_ADVICE
                             "showing what came before");
        return;
    }
    if (!header->has_totals && !header->has_summary)
        return;
    int64_t stated = header->has_totals ? header->totals : header->summary;
    int64_t found = profile->columns[0].total / header->scales[0];
    if (found != stated)
        ff_input_damaged(input, profile->notices, 0,
                         "the costs add up to %s, but the file states %s" FF_ADVICE
                         "showing what it lists",
                         ff_show_count(found).text, ff_show_count(stated).text);
}
