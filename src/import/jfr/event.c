#include "import/jfr/event.h"

#include "import/clock.h"

/* Lower than the id of any other event, but for the metadata's. */
#define CHECKPOINT_EVENT 1

ff_jfr_events ff_jfr_events_of(const ff_jfr_chunk *chunk)
{
    return (ff_jfr_events){chunk, .rest = ff_bytes_after(chunk->bytes, FF_JFR_HEADER_BYTES)};
}

bool ff_jfr_read_constants(ff_jfr_chunk *chunk, bool *whole, GError **error)
{
    ff_bytes events = ff_jfr_events_of(chunk).rest;
    uint64_t type_id;
    *whole = true;
    for (ff_jfr_cursor content; ff_jfr_take_event(&events, &type_id, &content);) {
        if (type_id == CHECKPOINT_EVENT && !ff_jfr_read_checkpoint(chunk, &content, error))
            return false;
        *whole &= !content.failed;
    }
    *whole &= events.length == 0;
    return true;
}

bool ff_jfr_next_event(ff_jfr_events *events, ff_jfr_value *event)
{
    uint64_t type_id;
    for (ff_jfr_cursor content; ff_jfr_take_event(&events->rest, &type_id, &content);) {
        if (type_id <= CHECKPOINT_EVENT)
            continue;
        if (type_id != events->last_id)
            events->last_type = ff_jfr_type_of(events->chunk, type_id);
        events->last_id = type_id;
        *event = (ff_jfr_value){events->chunk, events->last_type, content, .constant = FF_NONE};
        if (event->type != FF_NONE)
            return true;
    }
    return false;
}

static bool to_nanoseconds(const ff_jfr_chunk *chunk, int64_t ticks, int64_t *nanoseconds)
{
    return ff_clock_round((double)ticks * 1e9 / (double)chunk->ticks_per_second, nanoseconds);
}

int64_t ff_jfr_time(ff_jfr_value event, const char *field)
{
    const ff_jfr_chunk *chunk = event.chunk;
    uint64_t ticks =
        (uint64_t)ff_jfr_number(ff_jfr_member(event, field)) - (uint64_t)chunk->start_ticks;
    int64_t passed;
    int64_t time;
    if (!to_nanoseconds(chunk, (int64_t)ticks, &passed))
        return -1;
    return __builtin_add_overflow(chunk->start_ns, passed, &time) ? -1 : time;
}

int64_t ff_jfr_duration(ff_jfr_value event, const char *field)
{
    int64_t ticks = ff_jfr_number(ff_jfr_member(event, field));
    int64_t duration;
    return to_nanoseconds(event.chunk, ticks, &duration) ? duration : -1;
}

bool ff_jfr_text_is(ff_jfr_value value, const char *text)
{
    g_autoptr(GString) own = g_string_new(NULL);
    ff_jfr_append_text(value, own);
    return strcmp(own->str, text) == 0;
}
