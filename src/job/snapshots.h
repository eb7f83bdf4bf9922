/* Profiles of one process's live memory, each in a file of its own, read as one run. */
#ifndef FF_JOB_SNAPSHOTS_H
#define FF_JOB_SNAPSHOTS_H

#include "job/job.h"
#include "profile/heap.h"

typedef struct {
    const char *path; /* borrowed */
    int64_t taken_ns; /* since 1970, or 0 */
    int64_t time;     /* on the heap's clock */
} ff_snapshot;

/* Its default metric is that of live bytes. A damaged one is refused, since it would show as a dip.
 * The error is FF_ERROR_NOTHING if the file is sound, but has no such metric. */
ff_profile *ff_load_snapshot(const ff_job *job, const char *path, GError **error);

/* Fills an empty `heap`, whose run is called `name`, with a band for each blamed function that
 * `view` leaves. Returns an array of the ff_snapshot in it, in the order of their own times, or
 * else in that of `paths`. The heap's notices name the files that could not be used. */
GArray *ff_read_snapshots(const ff_job *job, const char *name, char *const *paths,
                          const ff_view *view, ff_heap *heap, GError **error);

#endif
