/* The STARTs that no STOP closes, as when a request throws. Only the rest of the log can tell, so
 * it is searched when first asked: in most logs no span starts while it is open, and nobody asks.
 */
#ifndef FF_EVENTLOG_LOST_STARTS_H
#define FF_EVENTLOG_LOST_STARTS_H

#include "eventlog/log.h"
#include "timeline/spans.h"

/* Set the first two fields, and zero the rest. */
typedef struct {
    ff_eventlog *log;
    ff_span_prefixes prefixes;
    bool is_searched;
    int64_t *times; /* in order */
    size_t count;
} ff_lost_starts;

void ff_lost_starts_clear(ff_lost_starts *starts);

/* Fills `times` ahead of any question. */
bool ff_lost_starts_search(ff_lost_starts *starts, GError **error);

/* Sets `is_lost` if the START at `time` never stops. */
bool ff_lost_starts_ask(ff_lost_starts *starts, int64_t time, bool *is_lost, GError **error);

#endif
