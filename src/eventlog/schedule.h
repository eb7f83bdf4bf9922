/* Follows the scheduler's and the collector's events: who runs where, who waits for what, and when
 * the program is paused. */
#ifndef FF_EVENTLOG_SCHEDULE_H
#define FF_EVENTLOG_SCHEDULE_H

#include "eventlog/cursor.h"
#include "timeline/meter.h"

/* What a capability is in the middle of. */
typedef struct {
    uint32_t capability; /* or FF_NONE */
    uint32_t thread;     /* the track of the one that runs, or FF_NONE */
    bool in_gc;
    bool leads; /* its FF_EVENT_GC_END ends the collection */
} ff_lane_state;

typedef struct {
    ff_meter *meter;
    bool detailed;
    ff_lane_state *lanes;
    uint32_t capability_lanes, lanes_in_gc;
    bool has_leaders; /* some collection has had its statistics */
} ff_schedule;

/* Adds the events that it needs to `filter`. Unless `detailed`, it keeps only the tracks of threads
 * and of GC, and no waits. */
void ff_schedule_init(ff_schedule *schedule, const ff_eventlog *log, ff_meter *meter, bool detailed,
                      ff_event_filter *filter);
void ff_schedule_clear(ff_schedule *schedule);

/* The meter must stand at the event's time. Ignores events of other types. */
bool ff_schedule_play(ff_schedule *schedule, const ff_event *event, GError **error);

#endif
