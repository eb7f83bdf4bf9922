/* The events of one chunk. */
#ifndef FF_IMPORT_JFR_EVENT_H
#define FF_IMPORT_JFR_EVENT_H

#include "import/jfr/value.h"

/* Notes where the chunk's constants lie, which may be after the events that use them. `whole` says
 * whether all events and constants could be read. */
bool ff_jfr_read_constants(ff_jfr_chunk *chunk, bool *whole, GError **error);

/* Start from ff_jfr_events_of(). */
typedef struct {
    const ff_jfr_chunk *chunk;
    ff_bytes rest;
    uint64_t last_id; /* events come in runs of one type, so the last is remembered */
    uint32_t last_type;
} ff_jfr_events;

ff_jfr_events ff_jfr_events_of(const ff_jfr_chunk *chunk);

/* They come in the order of the file, which is not that of time. False at their end. */
bool ff_jfr_next_event(ff_jfr_events *events, ff_jfr_value *event);

/* A field in ticks, as nanoseconds since 1970 or as a length. Negative if it cannot be one. */
int64_t ff_jfr_time(ff_jfr_value event, const char *field);
int64_t ff_jfr_duration(ff_jfr_value event, const char *field);

bool ff_jfr_text_is(ff_jfr_value value, const char *text);

#endif
