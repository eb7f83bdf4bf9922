/* One command's work: load, transform, write. */
#ifndef FF_JOB_JOB_H
#define FF_JOB_JOB_H

#include "job/settings.h"
#include "render/render.h"
#include "report/report.h"

typedef enum {
    FF_SAY_WARNING,
    FF_SAY_ERROR,   /* one that does not end the job, such as a bad file in a batch */
    FF_SAY_VERDICT, /* of a gate */
    FF_SAY_WROTE,   /* the name of a file that the user did not choose */
} ff_say_kind;

/* How a job reaches the user. Any of the functions may be NULL; calls never overlap. */
typedef struct {
    void (*say)(ff_say_kind kind, const char *text);
    ff_progress reading;
    void (*finished_one)(size_t done, size_t count, const char *name); /* of a batch */
    ff_terminal terminal;                                              /* standard output's */
} ff_listener;

/* Set the first three fields and zero the rest. */
typedef struct {
    const ff_settings *settings;
    GStrv inputs; /* at least one; "-" is standard input */
    ff_listener listener;
    ff_typesetter *typesetter;
    bool limit_exceeded; /* a gate tripped */
} ff_job;

void ff_job_clear(ff_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_job, ff_job_clear)

void ff_job_say(const ff_job *job, ff_say_kind kind, const char *text);

/* Says the warnings among `notices`. */
void ff_job_warn(const ff_job *job, const ff_notices *notices);

/* Loads the fonts when first called. NULL on failure. */
ff_measurer *ff_job_measurer(ff_job *job, GError **error);

/* The commands. */
bool ff_job_render(ff_job *job, GError **error);
bool ff_job_fold(ff_job *job, GError **error);
bool ff_job_top(ff_job *job, GError **error);
bool ff_job_callers(ff_job *job, GError **error);
bool ff_job_info(ff_job *job, GError **error);
bool ff_job_diff(ff_job *job, GError **error);
bool ff_job_batch(ff_job *job, GError **error);
bool ff_job_timeline(ff_job *job, GError **error);

#endif
