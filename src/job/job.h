/* One command's work: from its inputs to a result in memory. A job neither prints nor writes. */
#ifndef FF_JOB_JOB_H
#define FF_JOB_JOB_H

#include "import/contents.h"
#include "option/table.h"
#include "render/render.h"

/* What a job tells while it works. Either function may be NULL; calls never overlap. */
typedef struct {
    void (*warning)(const char *text);
    ff_progress reading;
} ff_listener;

/* The forms that a result can take. A job makes those that it is asked for. */
typedef enum {
    FF_FORM_PICTURE = 1 << 0,
    FF_FORM_HTML = 1 << 1,
    FF_FORM_TABLE = 1 << 2,
    FF_FORM_STACKS = 1 << 3,  /* a profile, with at least the metric asked for */
    FF_FORM_METRICS = 1 << 4, /* a profile, with every metric */
    /* These are made while they are written. The last three are a timeline's. */
    FF_FORM_TRACE = 1 << 5,
    FF_FORM_TOTALS_TEXT = 1 << 6,
    FF_FORM_TIMED_TEXT = 1 << 7,
    FF_FORM_SUMMARY = 1 << 8,
    FF_FORM_REPORT = 1 << 9, /* the table, with links to the pictures of the same job */
} ff_form;

/* Borrows all that it points to, and is constant while it runs. */
typedef struct {
    const char *command; /* its name */
    const ff_settings *settings;
    GStrv inputs;           /* at least one; "-" is standard input */
    const ff_bytes *loaded; /* NULL, or by input: its bytes, unless it is a file */
    unsigned forms;         /* of the result, as far as they are wanted */
    ff_listener listener;
    ff_typesetter **typesetter; /* where its maker keeps the fonts: NULL there, until needed */
} ff_job;

/* Whether any of `forms` is wanted. */
static inline bool ff_job_wants(const ff_job *job, unsigned forms)
{
    return (job->forms & forms) != 0;
}

/* The bytes of one of `inputs`, or NULL if it is a file. */
const ff_bytes *ff_job_loaded(const ff_job *job, const char *input);

/* What published results call an input, or a file in an input folder: the shortest ending that
 * tells it from the job's other inputs. */
char *ff_job_input_name(const ff_job *job, const char *path);

/* The one way in which a job opens an input. Pass one of `inputs` itself, and not a copy. */
ff_input *ff_job_open(const ff_job *job, const char *path, GError **error);

/* Refuses an output whose path leads to a file that the job reads. */
bool ff_job_may_replace(const ff_job *job, const char *path, GError **error);

/* Tells the listener of the warnings among `notices`. */
void ff_job_warn(const ff_job *job, const ff_notices *notices);

/* Loads the fonts when first called. NULL on failure. */
ff_measurer *ff_job_measurer(const ff_job *job, GError **error);

#endif
