#include "import/contents.h"

#include "eventlog/events.h"
#include "import/import.h"

static bool survey_log(ff_input *input, ff_notices *notices, unsigned sought, unsigned *contents,
                       GError **error)
{
    static const ff_event_filter filter = {.types = {[FF_EVENT_SAMPLE] = true,
                                                     [FF_EVENT_CENSUS_START] = true,
                                                     [FF_EVENT_LATE_CENSUS_START] = true}};
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, notices, error);
    if (!log)
        return false;
    g_autoptr(ff_events) events = ff_events_open(log, &filter, error);
    if (!events)
        return false;
    *contents = FF_HOLDS_SPANS;
    for (const ff_event *event; (sought & ~*contents) && (event = ff_events_next(events));) {
        if (event->type == FF_EVENT_SAMPLE)
            *contents |= FF_HOLDS_STACKS;
        else if (event->type != FF_EVENT_LANE_LOST)
            *contents |= FF_HOLDS_CENSUSES;
    }
    return ff_events_check(events, error);
}

bool ff_contents_of(ff_input *input, const ff_import_options *options, unsigned sought,
                    unsigned *contents, GError **error)
{
    const ff_format *format =
        options->format ? ff_format_named(options->format, NULL) : ff_import_format_of(input);
    unsigned abilities = format ? format->abilities : 0;
    *contents = abilities & FF_HAS_CENSUSES ? FF_HOLDS_CENSUSES : FF_HOLDS_STACKS;
    if (!(abilities & FF_HAS_EVENTS))
        return true;

    /* Whoever reads the log next finds its damage again, and reports it. */
    g_autoptr(ff_notices) damage = ff_notices_new();
    GError *failure = NULL;
    if (survey_log(input, damage, sought, contents, &failure))
        ff_input_rewind(input, &failure);
    return ff_input_finish(input, failure, damage, false, error);
}
