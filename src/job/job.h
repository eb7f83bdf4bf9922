/* One command's work: from its inputs to a result in memory. A job neither prints nor writes. */
#ifndef FF_JOB_JOB_H
#define FF_JOB_JOB_H

#include "job/result.h"
#include "option/settings.h"
#include "render/render.h"

/* What a job tells while it works. Either function may be NULL; calls never overlap. */
typedef struct {
    void (*warning)(const char *text);
    ff_progress reading;
} ff_listener;

/* The typesetter starts as NULL. */
typedef struct {
    const ff_settings *settings;
    GStrv inputs;             /* at least one; "-" is standard input */
    const ff_bytes *contents; /* NULL, or by input: its bytes, unless it is a file */
    unsigned forms;           /* of the result, as far as they are wanted */
    ff_listener listener;
    ff_typesetter *typesetter;
} ff_job;

void ff_job_clear(ff_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_job, ff_job_clear)

/* Whether any of `forms` is wanted. */
static inline bool ff_job_wants(const ff_job *job, unsigned forms)
{
    return (job->forms & forms) != 0;
}

/* The bytes of one of `inputs`, or NULL if it is a file. */
const ff_bytes *ff_job_contents(const ff_job *job, const char *input);

/* The one way in which a job opens an input. Pass one of `inputs` itself, and not a copy. */
ff_input *ff_job_open(const ff_job *job, const char *path, GError **error);

/* Refuses an output whose path leads to a file that the job reads. */
bool ff_job_may_replace(const ff_job *job, const char *path, GError **error);

/* Tells the listener of the warnings among `notices`. */
void ff_job_warn(const ff_job *job, const ff_notices *notices);

/* Loads the fonts when first called. NULL on failure. */
ff_measurer *ff_job_measurer(ff_job *job, GError **error);

/* The commands. `result` starts empty, and the caller clears it whatever happens. */
typedef bool ff_work(ff_job *job, ff_result *result, GError **error);
ff_work ff_job_render, ff_job_fold, ff_job_top, ff_job_callers, ff_job_tree, ff_job_annotate,
    ff_job_info, ff_job_diff, ff_job_trend, ff_job_heap, ff_job_timeline, ff_job_latency;

#endif
