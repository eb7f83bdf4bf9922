#include "eventlog/outline.h"

#include "base/text.h"

static bool list(ff_listing *listing, ff_bytes text, int64_t time, GError **error)
{
    g_autofree char *cleaned = ff_text_is_clean(text) ? NULL : ff_text_clean(text);
    text = cleaned ? ff_bytes_of(cleaned) : text;
    uint32_t place = ff_names_find(&listing->texts, text);
    if (place == FF_NONE && listing->texts.count == FF_MAX_LISTED) {
        listing->unlisted++;
        return true;
    }
    if (place == FF_NONE) {
        place = ff_names_add(&listing->texts, text, error);
        if (place == FF_NONE)
            return false;
        listing->occurrences[place].first = time;
    }
    listing->occurrences[place].count++;
    return true;
}

static bool read_event(ff_outline *outline, const ff_event *event, const char *start_prefix,
                       GError **error)
{
    ff_bytes text = event->payload;
    if (event->type == FF_EVENT_MESSAGE && ff_bytes_take(&text, start_prefix))
        return list(&outline->spans, ff_span_name_parse(text).name, event->time, error);
    if (event->type == FF_EVENT_MARKER)
        return list(&outline->markers, text, event->time, error);
    if (event->type == FF_EVENT_RUNTIME && !outline->runtime) {
        text = ff_bytes_after(text, 4);
        outline->runtime = ff_text_clean(ff_bytes_split(&text, '\0'));
    }
    if (event->type == FF_EVENT_SAMPLE)
        outline->samples++;
    if (event->type == FF_EVENT_CREATE_THREAD)
        outline->threads++;
    ff_identity_read(&outline->run, event);
    return true;
}

ff_outline *ff_outline_read(ff_eventlog *log, const char *start_prefix, GError **error)
{
    g_autoptr(ff_outline) outline = g_new0(ff_outline, 1);
    outline->start = log->start;
    outline->end = log->end;
    ff_event_filter filter = {.types = {[FF_EVENT_MESSAGE] = true,
                                        [FF_EVENT_MARKER] = true,
                                        [FF_EVENT_RUNTIME] = true,
                                        [FF_EVENT_SAMPLE] = true,
                                        [FF_EVENT_CREATE_THREAD] = true}};
    ff_identity_begin(&outline->run, log, &filter);
    g_autoptr(ff_events) events = ff_events_open(log, &filter, error);
    if (!events)
        return NULL;
    for (const ff_event *event; (event = ff_events_next(events));)
        if (!read_event(outline, event, start_prefix ? start_prefix : FF_START_PREFIX, error))
            return NULL;
    if (!ff_events_check(events, error))
        return NULL;
    return g_steal_pointer(&outline);
}

void ff_outline_free(ff_outline *outline)
{
    if (!outline)
        return;
    ff_run_clear(&outline->run);
    g_free(outline->runtime);
    ff_names_clear(&outline->markers.texts);
    ff_names_clear(&outline->spans.texts);
    g_free(outline);
}
