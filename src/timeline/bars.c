#include "timeline/bars.h"

#include "base/memory.h"

typedef struct {
    int32_t threads[FF_ACTIVITIES];
} census;

/* The first bucket that starts at `time` or later; `bucket_count` if none does. */
static uint32_t bucket_from(const ff_timeline *timeline, int64_t time)
{
    uint32_t bucket = ff_timeline_bucket(timeline, time);
    return ff_timeline_edge(timeline, bucket) < time ? bucket + 1 : bucket;
}

ff_activity *ff_row_waits(const ff_rows *rows, const ff_row *row, GError **error)
{
    const ff_timeline *timeline = rows->timeline;
    g_autofree census *changes = FF_NEW(census, timeline->bucket_count + 1, error);
    if (!changes)
        return NULL;
    for (uint32_t member = 0; member < row->member_count; member++) {
        const ff_track *thread = ff_row_track(rows, row, member);
        for (uint32_t i = 0; i < thread->bar_count; i++) {
            ff_bar bar = thread->bars[i];
            changes[bucket_from(timeline, bar.start)].threads[bar.activity]++;
            changes[bucket_from(timeline, bar.end)].threads[bar.activity]--;
        }
    }
    ff_activity *waits = FF_NEW(ff_activity, timeline->bucket_count, error);
    if (!waits)
        return NULL;
    census now = {0};
    for (uint32_t bucket = 0; bucket < timeline->bucket_count; bucket++) {
        for (ff_activity cause = FF_RUNNABLE; cause < FF_ACTIVITIES; cause++) {
            now.threads[cause] += changes[bucket].threads[cause];
            if (now.threads[cause] > now.threads[waits[bucket]])
                waits[bucket] = cause;
        }
    }
    return waits;
}

/* A bar's start or end. */
typedef struct {
    int64_t time;
    uint32_t bar;
    bool starts;
} edge;

static int by_time_ends_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const edge *a = first;
    const edge *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->starts != b->starts)
        return a->starts ? 1 : -1;
    return 0;
}

static bool assign_lanes(ff_lanes *lanes, GError **error)
{
    g_autofree edge *edges = FF_NEW(edge, 2 * lanes->bar_count, error);
    if (!edges)
        return false;
    g_autofree uint32_t *free_lanes = FF_NEW(uint32_t, lanes->bar_count, error);
    if (!free_lanes)
        return false;
    for (size_t i = 0; i < lanes->bar_count; i++) {
        edges[2 * i] = (edge){lanes->bars[i].bar.start, (uint32_t)i, true};
        edges[2 * i + 1] = (edge){lanes->bars[i].bar.end, (uint32_t)i, false};
    }
    ff_sort(edges, 2 * lanes->bar_count, sizeof *edges, by_time_ends_first, NULL);
    size_t free_count = 0;
    for (size_t i = 0; i < 2 * lanes->bar_count; i++) {
        ff_placed_bar *placed = &lanes->bars[edges[i].bar];
        if (!edges[i].starts)
            free_lanes[free_count++] = placed->lane;
        else if (free_count > 0)
            placed->lane = free_lanes[--free_count];
        else
            placed->lane = lanes->count++;
    }
    return true;
}

bool ff_row_lanes(const ff_rows *rows, const ff_row *row, ff_lanes *lanes, GError **error)
{
    size_t count = 0;
    for (uint32_t member = 0; member < row->member_count; member++)
        count += ff_row_track(rows, row, member)->bar_count;
    *lanes = (ff_lanes){.bars = FF_NEW(ff_placed_bar, count, error)};
    if (!lanes->bars)
        return false;
    for (uint32_t member = 0; member < row->member_count; member++) {
        const ff_track *span = ff_row_track(rows, row, member);
        for (uint32_t i = 0; i < span->bar_count; i++)
            lanes->bars[lanes->bar_count++].bar = span->bars[i];
    }
    if (assign_lanes(lanes, error))
        return true;
    g_clear_pointer(&lanes->bars, g_free);
    return false;
}
