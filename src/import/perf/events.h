/* The metrics of a perf recording: "samples", then one for each event. */
#ifndef FF_IMPORT_PERF_EVENTS_H
#define FF_IMPORT_PERF_EVENTS_H

#include "base/names.h"
#include "import/perf/line.h"
#include "profile/profile.h"

#define FF_PERF_SAMPLES 0 /* the column */

typedef struct {
    int64_t samples;
    int64_t with_period; /* of them */
} ff_perf_tally;

/* Zeroed, it has none. */
typedef struct {
    ff_names names;                        /* in the order of their columns */
    ff_perf_tally tallies[FF_MAX_METRICS]; /* by column; the reader counts */
} ff_perf_events;

/* The column of the heading's event, which is added if it is new. -1 on failure. */
int ff_perf_event_column(ff_perf_events *events, const ff_perf_heading *heading,
                         ff_profile *profile, GError **error);

/* Once all is read: names the metrics, sums each event over the kinds of core that counted it, and
 * chooses the default. */
bool ff_perf_events_finish(const ff_perf_events *events, ff_profile *profile, GError **error);

#endif
