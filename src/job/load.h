/* From inputs to the profile and metric that a command shows. */
#ifndef FF_JOB_LOAD_H
#define FF_JOB_LOAD_H

#include "job/job.h"

/* ff_import(), with what the settings imply: a gate is strict, and counts may have a name. */
ff_profile *ff_load_input(const ff_settings *settings, ff_input *input, bool two_counts,
                          GError **error);
ff_profile *ff_load_path(const ff_job *job, const char *path, bool two_counts, GError **error);

/* If the default metric is all zero, as time is after a short run, makes the next one the default,
 * with a warning. `profile` must not be shared. */
void ff_settle_default_metric(ff_profile *profile, const ff_view *view);

/* The column of the metric called `name`, or of the default for NULL. -1, with FF_ERROR_NOTHING and
 * a list of what there is, if it is absent or all zero. */
int ff_choose_metric(const ff_profile *profile, const char *name, const ff_view *view,
                     GError **error);

/* ff_view_apply(), where leaving nothing is FF_ERROR_NOTHING. Errors name the input. */
ff_profile *ff_apply_views(const ff_profile *profile, int column, const ff_view *view,
                           GError **error);

/* The names that --metric lists; one NULL for the default. */
GPtrArray *ff_metrics_asked(const ff_settings *settings);

/* Refuses what no comparison can do, before any work is done. */
bool ff_check_gate(const ff_settings *settings, GError **error);

/* The sum of the job's inputs, before any view, and the column asked for. Says its warnings. */
ff_profile *ff_load_sum(const ff_job *job, int *column, GError **error);

/* What a kind of picture asks of the readers, beyond the settings. */
typedef struct {
    ff_input *first;  /* the first input, if it is open already */
    bool ordered;     /* see ff_import_options */
    bool may_compare; /* likewise */
} ff_loading;

ff_profile *ff_load_sum_with(const ff_job *job, ff_loading loading, int *column, GError **error);

/* The sum after the views. */
ff_profile *ff_load_shown(const ff_job *job, bool one_metric, int *column, GError **error);

#endif
