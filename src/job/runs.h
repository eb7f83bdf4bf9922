/* Which files of a folder are the runs of one benchmark. */
#ifndef FF_JOB_RUNS_H
#define FF_JOB_RUNS_H

#include "job/job.h"

/* Whether one of the job's inputs is a folder. */
bool ff_is_folder_of_runs(const ff_job *job, const char *input);

/* The paths of the files in a folder that are not hidden, or NULL if it cannot be listed. */
GPtrArray *ff_list_files(const char *folder);

/* Whether this is NAME.gz, and NAME lies beside it. */
bool ff_is_packed_copy(const char *path);

/* The profiles directly in a folder, one for each run, sorted by name. There may be none. */
GStrv ff_find_runs(const ff_settings *settings, const char *folder);

/* What those runs left of the other kind: their heap profiles or, for --metric live, their costs.
 */
GStrv ff_find_twin_runs(const ff_settings *settings, const char *folder);

/* ff_find_runs() for a folder that was named: failing those, all its files, and failing those,
 * NULL. Warns of each file that it passes over. */
GStrv ff_list_runs(const ff_job *job, const char *folder, GError **error);

#endif
