#include "eventlog/schedule.h"

void ff_schedule_init(ff_schedule *schedule, const ff_eventlog *log, ff_meter *meter, bool detailed,
                      ff_event_filter *filter)
{
    static const ff_event_type always[] = {FF_EVENT_RUN_THREAD,   FF_EVENT_STOP_THREAD,
                                           FF_EVENT_THREAD_LABEL, FF_EVENT_GC_START,
                                           FF_EVENT_GC_END,       FF_EVENT_GC_STATISTICS};
    static const ff_event_type details[] = {FF_EVENT_CREATE_THREAD, FF_EVENT_WAKE_THREAD,
                                            FF_EVENT_HEAP_PARAMETERS, FF_EVENT_SYNC_START,
                                            FF_EVENT_SYNC_END};
    ff_event_filter_add(filter, always, G_N_ELEMENTS(always));
    if (detailed)
        ff_event_filter_add(filter, details, G_N_ELEMENTS(details));
    filter->lost_lanes = true;

    *schedule = (ff_schedule){
        .meter = meter, .detailed = detailed, .lanes = g_new(ff_lane_state, log->lane_count)};
    for (uint32_t lane = 0; lane < log->lane_count; lane++) {
        schedule->lanes[lane] = (ff_lane_state){.capability = FF_NONE, .thread = FF_NONE};
        if (log->lanes[lane].capability >= meter->timeline->capability_count)
            continue;
        schedule->lanes[lane].capability = log->lanes[lane].capability;
        schedule->capability_lanes++;
    }
}

void ff_schedule_clear(ff_schedule *schedule)
{
    g_free(schedule->lanes);
}

static ff_activity activity_after(uint16_t status)
{
    switch (status) {
    case FF_THREAD_HEAP_OVERFLOW:
    case FF_THREAD_STACK_OVERFLOW:
    case FF_THREAD_YIELDED:
    case FF_THREAD_MIGRATING:
        return FF_RUNNABLE;
    case FF_THREAD_FINISHED:
        return FF_ABSENT;
    case FF_THREAD_FOREIGN_CALL:
    case FF_THREAD_C_CALL:
    case FF_THREAD_INTERRUPTIBLE_C_CALL:
        return FF_ON_FOREIGN_CALL;
    case FF_THREAD_MVAR:
    case FF_THREAD_MVAR_READ:
        return FF_ON_MVAR;
    case FF_THREAD_BLACK_HOLE:
        return FF_ON_BLACK_HOLE;
    case FF_THREAD_READ:
    case FF_THREAD_WRITE:
    case FF_THREAD_WINDOWS_IO:
        return FF_ON_IO;
    case FF_THREAD_DELAY:
        return FF_ON_DELAY;
    case FF_THREAD_STM:
        return FF_ON_STM;
    default:
        return FF_ON_OTHER;
    }
}

/* The tracks of work and of capabilities are only for pictures, which have buckets. */
static bool tracks_use(const ff_schedule *schedule)
{
    return schedule->detailed && schedule->meter->timeline->bucket_count > 0;
}

static bool run_thread(ff_schedule *schedule, ff_lane_state *lane, uint32_t thread, GError **error)
{
    ff_meter *meter = schedule->meter;
    lane->thread = thread;
    meter->timeline->threads_ran = true;
    if (!ff_meter_start(meter, thread, lane->capability, error))
        return false;
    if (!tracks_use(schedule))
        return true;
    if (!ff_meter_start(meter, FF_WORK_TRACK, FF_NONE, error))
        return false;
    if (lane->capability == FF_NONE)
        return true;
    uint32_t track = ff_capability_track(lane->capability);
    return ff_meter_is_open(meter, track) || ff_meter_start(meter, track, FF_NONE, error);
}

/* In a damaged log some stops may be missing, and a thread's last one makes up for them. */
static bool stop_thread(ff_schedule *schedule, ff_lane_state *lane, uint32_t thread,
                        ff_activity next, GError **error)
{
    ff_meter *meter = schedule->meter;
    lane->thread = FF_NONE;
    while (ff_meter_is_open(meter, thread)) {
        if (!ff_meter_stop(meter, thread, error) || !ff_meter_stop(meter, FF_WORK_TRACK, error))
            return false;
        if (next != FF_ABSENT)
            break;
    }
    if (!schedule->detailed)
        return true;
    if (!ff_meter_wait(meter, thread, next, error))
        return false;
    if (!tracks_use(schedule) || lane->capability == FF_NONE)
        return true;
    return ff_meter_stop(meter, ff_capability_track(lane->capability), error);
}

/* The threaded runtime makes delays and I/O out of MVars, which threads of its own fill. */
static ff_activity true_cause_of_mvar(const ff_timeline *timeline, uint32_t waker)
{
    if (waker == FF_NONE || timeline->tracks[waker].label == FF_NONE)
        return FF_ON_MVAR;
    const char *label = ff_timeline_label_text(timeline, timeline->tracks[waker].label);
    if (strcmp(label, "TimerManager") == 0)
        return FF_ON_DELAY;
    if (g_str_has_prefix(label, "IOManager on cap "))
        return FF_ON_IO;
    return FF_ON_MVAR;
}

static bool wake_thread(ff_meter *meter, uint32_t thread, uint32_t waker, GError **error)
{
    ff_activity activity = ff_meter_activity(meter, thread);
    if (!ff_is_blocked(activity) || activity == FF_ON_FOREIGN_CALL)
        return true;
    if (activity == FF_ON_MVAR)
        meter->states[thread].activity = true_cause_of_mvar(meter->timeline, waker);
    return ff_meter_wait(meter, thread, FF_RUNNABLE, error);
}

static bool play_thread(ff_schedule *schedule, const ff_event *event, GError **error)
{
    ff_timeline *timeline = schedule->meter->timeline;
    ff_lane_state *lane = &schedule->lanes[event->lane];
    uint32_t thread = ff_timeline_thread(timeline, ff_big_32(event->payload.data), error);
    if (thread == FF_NONE)
        return false;
    switch (event->type) {
    case FF_EVENT_CREATE_THREAD:
        return ff_meter_wait(schedule->meter, thread, FF_RUNNABLE, error);
    case FF_EVENT_RUN_THREAD:
        return run_thread(schedule, lane, thread, error);
    case FF_EVENT_STOP_THREAD:
        return stop_thread(schedule, lane, thread,
                           activity_after(ff_big_16(event->payload.data + 4)), error);
    case FF_EVENT_WAKE_THREAD:
        return wake_thread(schedule->meter, thread, lane->thread, error);
    default:
        return ff_timeline_label(timeline, thread, ff_bytes_after(event->payload, 4), error);
    }
}

/* A collection lasts from start to end on the capability that leads it, as +RTS -s has it. Others
 * start while they wait for the rest, and may end long after the program has resumed. A log that
 * names no leaders is taken to collect while all of its capabilities do. */
static bool enter_gc(ff_schedule *schedule, const ff_event *event, GError **error)
{
    ff_meter *meter = schedule->meter;
    ff_lane_state *lane = &schedule->lanes[event->lane];
    if (!lane->in_gc)
        schedule->lanes_in_gc++;
    lane->in_gc = true;
    if (event->generation != FF_NONE) {
        lane->leads = true;
        schedule->has_leaders = true;
    } else if (schedule->has_leaders || schedule->lanes_in_gc < schedule->capability_lanes) {
        return true;
    }
    if (ff_meter_is_open(meter, FF_GC_TRACK))
        return true;
    if (!ff_meter_start(meter, FF_GC_TRACK, event->generation, error))
        return false;
    if (!ff_timeline_is_major(meter->timeline, event->generation))
        return true;
    return ff_meter_start(meter, FF_MAJOR_TRACK, event->generation, error);
}

static bool leave_gc(ff_schedule *schedule, ff_lane_state *lane, GError **error)
{
    if (!lane->in_gc)
        return true;
    bool ends = lane->leads || !schedule->has_leaders;
    schedule->lanes_in_gc--;
    lane->in_gc = false;
    lane->leads = false;
    if (!ends)
        return true;
    return ff_meter_stop(schedule->meter, FF_GC_TRACK, error) &&
           ff_meter_stop(schedule->meter, FF_MAJOR_TRACK, error);
}

static bool lose_lane(ff_schedule *schedule, const ff_event *event, GError **error)
{
    ff_timeline *timeline = schedule->meter->timeline;
    ff_lane_state *lane = &schedule->lanes[event->lane];
    if (timeline->lost_from < 0 && lane->capability != FF_NONE)
        timeline->lost_from = event->time;
    if (!leave_gc(schedule, lane, error))
        return false;
    if (lane->thread == FF_NONE)
        return true;
    return stop_thread(schedule, lane, lane->thread, FF_ABSENT, error);
}

bool ff_schedule_play(ff_schedule *schedule, const ff_event *event, GError **error)
{
    switch (event->type) {
    case FF_EVENT_CREATE_THREAD:
    case FF_EVENT_RUN_THREAD:
    case FF_EVENT_STOP_THREAD:
    case FF_EVENT_WAKE_THREAD:
    case FF_EVENT_THREAD_LABEL:
        return play_thread(schedule, event, error);
    case FF_EVENT_GC_START:
        return enter_gc(schedule, event, error);
    case FF_EVENT_GC_END:
        return leave_gc(schedule, &schedule->lanes[event->lane], error);
    case FF_EVENT_SYNC_START:
        return ff_meter_start(schedule->meter, FF_SYNC_TRACK, FF_NONE, error);
    case FF_EVENT_SYNC_END:
        return ff_meter_stop(schedule->meter, FF_SYNC_TRACK, error);
    case FF_EVENT_HEAP_PARAMETERS:
        schedule->meter->timeline->generations = ff_big_16(event->payload.data + 4);
        return true;
    case FF_EVENT_LANE_LOST:
        return lose_lane(schedule, event, error);
    default:
        return true;
    }
}
