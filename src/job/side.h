/* One side of a comparison: a profile, or the runs of one benchmark. */
#ifndef FF_JOB_SIDE_H
#define FF_JOB_SIDE_H

#include "compare/benchmarks.h"
#include "compare/cost_matrix.h"
#include "job/job.h"

#define FF_MEANS_CAPTION "Costs are means over the runs."

/* Owns what it points to. */
typedef struct {
    ff_profile *profile;       /* before any view; of several runs, their mean */
    GPtrArray *runs;           /* of ff_profile, each after the views; or NULL */
    ff_benchmarks *benchmarks; /* if the profiles are of `go test -bench`; otherwise NULL */
} ff_side;

/* From a file, or from a folder whose files are runs. */
bool ff_side_load(ff_side *side, const ff_job *job, const char *path, GError **error);

/* From the files in `paths`, which is not empty. Messages and pictures call the side `name`. */
bool ff_side_load_runs(ff_side *side, const ff_job *job, const char *name, char *const *paths,
                       GError **error);

void ff_side_clear(ff_side *side);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_side, ff_side_clear)

size_t ff_side_run_count(const ff_side *side);

/* Adds each run to a matrix, in the metric that is in `column` of the side's profile. */
bool ff_side_enter(const ff_side *side, int column, const ff_settings *settings,
                   ff_cost_matrix *matrix, GError **error);

/* A run after the views. If they find nothing in it, it cost nothing there. */
ff_profile *ff_shown_run(const ff_settings *settings, const ff_profile *run, GError **error);

/* The column that the profile would show by itself for --metric NAME, or for none; or -1. */
int ff_own_column(const ff_profile *profile, const char *name, const ff_view *view);

/* A whole run is not compared with one iteration. And with no metric named, a gate must not turn to
 * another because one input lacks the usual one. */
bool ff_check_same_default(const ff_settings *settings, const ff_profile *a, const ff_profile *b,
                           GError **error);

#endif
