/* Finds which threads ran during the slowest spans. */
#ifndef FF_EVENTLOG_BYSTANDERS_H
#define FF_EVENTLOG_BYSTANDERS_H

#include "eventlog/log.h"
#include "timeline/latency.h"

/* Fills `bystanders` in each of `spans`, an array of ff_slow_span pointers. Which spans are the
 * slowest is known only at the end of a log, so this replays its threads again. */
bool ff_find_bystanders(ff_eventlog *log, const GPtrArray *spans, GError **error);

#endif
