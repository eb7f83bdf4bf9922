/* Replays a log, and gives the timeline of one stretch after another. */
#ifndef FF_EVENTLOG_REPLAY_H
#define FF_EVENTLOG_REPLAY_H

#include "eventlog/range.h"
#include "timeline/timeline.h"

typedef struct ff_replay ff_replay;

/* Borrows `log` and the request's texts. The request's window is no track of its own timelines. */
ff_replay *ff_replay_new(ff_eventlog *log, const ff_range_request *request, GError **error);
void ff_replay_free(ff_replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_replay, ff_replay_free)

/* Lends the timeline until the next call. Stretches must come in order and not overlap. With no
 * buckets there are only totals. */
const ff_timeline *ff_replay_stretch(ff_replay *replay, ff_stretch stretch, uint32_t buckets,
                                     GError **error);

#endif
