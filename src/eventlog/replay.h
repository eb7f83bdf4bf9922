/* Replays a log, and gives the timeline of one stretch after another. */
#ifndef FF_EVENTLOG_REPLAY_H
#define FF_EVENTLOG_REPLAY_H

#include "eventlog/log.h"
#include "timeline/meter.h"

typedef struct ff_replay ff_replay;

/* Texts are borrowed. A zeroed value asks for the totals of GC, spans and threads. */
typedef struct {
    const char *start_prefix, *stop_prefix; /* NULL: the usual ones */
    const char *window;                     /* a span that gets no track, or NULL */
    bool detailed;                          /* also waits, capabilities, markers and the heap */
    bool without_spans;
    ff_observer observer;
} ff_replay_options;

/* Borrows `log`, and adds to its notices. */
ff_replay *ff_replay_new(ff_eventlog *log, const ff_replay_options *options, GError **error);
void ff_replay_free(ff_replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_replay, ff_replay_free)

/* Lends the timeline until the next call. Stretches must come in order and not overlap. With no
 * buckets there are only totals. */
const ff_timeline *ff_replay_stretch(ff_replay *replay, ff_stretch stretch, uint32_t buckets,
                                     GError **error);

#endif
