/* A folder of snapshots stands for one run, as a .hp file does. */
#ifndef FF_JOB_SNAPSHOT_FOLDER_H
#define FF_JOB_SNAPSHOT_FOLDER_H

#include "job/snapshots.h"

/* By name, with 9 before 10. */
void ff_sort_by_numbers(GStrv paths);

/* Whether `path` is a folder of profiles of live memory. */
bool ff_holds_snapshots(const ff_job *job, const char *path);

/* Whether it is plain that they are of one process, and neither repeats of a benchmark nor several
 * benchmarks: their names differ only in numbers, and each goes on where the one before ended. */
bool ff_holds_one_process(const ff_job *job, const char *path);

/* For a comparison, in which a folder otherwise holds repeats. */
bool ff_is_run_of_snapshots(const ff_job *job, const char *path);

/* Fills an empty heap, as ff_read_snapshots() does. */
bool ff_read_snapshot_folder(const ff_job *job, const char *folder, const ff_view *view,
                             ff_heap *heap, GError **error);

/* The largest snapshot, or the one nearest to --at. */
ff_profile *ff_load_chosen_snapshot(const ff_job *job, const char *folder, GError **error);

/* Sets both, or neither. */
bool ff_load_first_and_last_snapshot(const ff_job *job, const char *folder, ff_profile **first,
                                     ff_profile **last, GError **error);

#endif
