/* What an eventlog says about the run that it recorded. */
#ifndef FF_EVENTLOG_IDENTITY_H
#define FF_EVENTLOG_IDENTITY_H

#include "eventlog/events.h"
#include "profile/run.h"

#define FF_EVENTLOG_FORMAT "ghc-eventlog"

/* Sets what is known without reading events, and adds those that tell the rest to `filter`. */
void ff_identity_begin(ff_run *run, const ff_eventlog *log, ff_event_filter *filter);

/* Ignores events of other types. */
void ff_identity_read(ff_run *run, const ff_event *event);

#endif
