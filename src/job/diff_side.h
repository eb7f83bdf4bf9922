/* One side of a comparison: a profile, or the runs of one benchmark. */
#ifndef FF_JOB_DIFF_SIDE_H
#define FF_JOB_DIFF_SIDE_H

#include "job/job.h"

/* Owns what it points to. For a profile that is already loaded: {.profile = ff_profile_ref(p)}. */
typedef struct {
    ff_profile *profile; /* before any view; of several runs, their mean */
    GPtrArray *runs;     /* of ff_profile, each after the views and without its callers; or NULL */
} ff_side;

/* From a file, or from a folder whose files are runs. */
bool ff_side_load(ff_side *side, const ff_job *job, const char *path, GError **error);

/* From the files in `paths`, which is not empty. Messages and pictures call the side `name`. */
bool ff_side_load_runs(ff_side *side, const ff_job *job, const char *name, char *const *paths,
                       GError **error);

void ff_side_clear(ff_side *side);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_side, ff_side_clear)

#endif
