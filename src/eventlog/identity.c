#include "eventlog/identity.h"

#include "base/text.h"

#define LONGEST_TICK_NS (INT64_C(3600) * 1000000000)

void ff_identity_begin(ff_run *run, const ff_eventlog *log, ff_event_filter *filter)
{
    static const ff_event_type types[] = {FF_EVENT_STARTUP, FF_EVENT_CAPABILITY, FF_EVENT_ARGUMENTS,
                                          FF_EVENT_WALL_CLOCK, FF_EVENT_SAMPLING};
    ff_event_filter_add(filter, types, G_N_ELEMENTS(types));
    run->format = FF_EVENTLOG_FORMAT;
    if (!run->input) {
        run->input = g_strdup(ff_input_name(log->input));
        run->path = g_strdup(ff_input_path(log->input));
    }
    /* The events that announce capabilities are the first to be lost when a program is killed. */
    for (uint32_t lane = 0; lane < log->lane_count; lane++)
        if (log->lanes[lane].capability != FF_NO_CAPABILITY)
            run->capabilities = MAX(run->capabilities, log->lanes[lane].capability + 1);
}

/* The log has the command line as it was typed, with the runtime's part still in it. */
static void read_arguments(ff_run *run, ff_bytes words)
{
    g_autofree char *path = ff_text_clean(ff_bytes_split(&words, '\0'));
    run->program = g_path_get_basename(path);
    ff_run_split_arguments(run, words, FF_ARGUMENTS_TYPED);
}

static char *date_of(uint64_t seconds)
{
    if (seconds > G_MAXUINT32)
        return NULL;
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)seconds);
    return g_date_time_format(date, "%Y-%m-%d %H:%M:%S UTC");
}

void ff_identity_read(ff_run *run, const ff_event *event)
{
    const char *fields = event->payload.data;
    if (event->type == FF_EVENT_STARTUP)
        run->capabilities = MAX(run->capabilities, ff_big_16(fields));
    else if (event->type == FF_EVENT_CAPABILITY)
        run->capabilities = MAX(run->capabilities, ff_big_16(fields) + 1);
    else if (event->type == FF_EVENT_ARGUMENTS && !run->program && event->payload.length > 4)
        read_arguments(run, ff_bytes_after(event->payload, 4));
    else if (event->type == FF_EVENT_WALL_CLOCK && !run->date)
        run->date = date_of(ff_big_64(fields + 4));
    else if (event->type == FF_EVENT_SAMPLING && ff_big_64(fields) <= LONGEST_TICK_NS)
        run->tick_interval_ns = (int64_t)ff_big_64(fields);
}
