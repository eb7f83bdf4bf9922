/* One pass over a log, with all of its lanes merged by time. */
#ifndef FF_EVENTLOG_EVENTS_H
#define FF_EVENTLOG_EVENTS_H

#include "eventlog/cursor.h"
#include "eventlog/log.h"

typedef struct ff_events ff_events;

/* Borrows `log`. */
ff_events *ff_events_open(ff_eventlog *log, const ff_event_filter *filter, GError **error);
void ff_events_free(ff_events *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_events, ff_events_free)

/* Lends the next event until the next call. Time never goes back. NULL at the end, and after a
 * failure, which ff_events_check() reports. */
const ff_event *ff_events_next(ff_events *events);
bool ff_events_check(ff_events *events, GError **error);

#endif
