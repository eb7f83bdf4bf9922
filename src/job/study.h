/* A kind of picture, and what one has worked out from a job's inputs. The table of kinds is
 * kind/kinds.c. */
#ifndef FF_JOB_STUDY_H
#define FF_JOB_STUDY_H

#include "blame/finding.h"
#include "job/job.h"
#include "report/report.h"

typedef struct ff_study ff_study;

/* The command that asks for something by name, as help describes it. */
typedef struct {
    const char *arguments; /* as the usage line shows them */
    const char *summary;
    const char *examples[4];
} ff_usage;

/* What stands for a chart in a list of many. */
typedef struct {
    char *sentence;      /* the caller's to free */
    const char *measure; /* "peak heap" */
    ff_figure figure;    /* of that, or empty */
    double amount;       /* the same, to sort by */
} ff_brief;

/* Every function but `study` takes a study of this kind. Those that it has no use for are NULL. */
typedef struct {
    const char *name;
    ff_usage usage;  /* of its command, which has its name; zeroed if `render` draws it */
    unsigned groups; /* of the options that it obeys */
    unsigned forms;  /* that it can be shown in */

    /* It is drawn unasked of an input whose contents have all of `needs` and none of `yields_to`.
     * With no needs, it is drawn only on request. */
    unsigned needs, yields_to;

    /* Reads the inputs and says their warnings. `first` is NULL, or the first input, if that is
     * open already; it must outlive the study. */
    ff_study *(*study)(const ff_job *job, ff_input *first, GError **error);
    void (*clear)(ff_study *study);

    /* A study in parts starts before its first part. This moves it on to the next. */
    bool (*advance)(ff_study *study, GError **error);

    /* For a chart that is drawn unasked. */
    ff_brief (*brief)(const ff_study *study);

    ff_report *(*tabulate)(const ff_study *study, GError **error);

    /* The style's theme is light or dark. It may be called for both, so it changes nothing. */
    ff_scene *(*arrange)(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error);

    /* Its page, in place of the picture above the table. */
    char *(*explore)(const ff_study *study, GError **error);

    /* For the forms that are too large to hold, and are made while they are written. */
    bool (*stream)(ff_study *study, ff_form form, ff_terminal terminal, ff_output *output,
                   GError **error);
} ff_kind;

/* The first member of each kind's own struct. It owns all that it points to but the job. */
struct ff_study {
    const ff_kind *kind;
    const ff_job *job;
    GPtrArray *inputs;   /* those that it keeps open */
    ff_notices *notices; /* its warnings and captions */
    char *subject;       /* one word for what it shows, to name files by: "time", "heap" */

    ff_findings findings; /* what heads its picture, page and table */

    /* Of a kind that shows stacks: those after the views, and the metric. Otherwise NULL. */
    ff_profile *shown;
    int column;

    GBytes *payload;    /* the profile that the picture is to carry, or NULL */
    const char *footer; /* the picture's last line, or NULL; static */

    GPtrArray *verdicts; /* a gate's lines */
    bool limit_exceeded;

    /* Each part, such as a window of a timeline, is shown on its own. */
    size_t part_count;
    bool has_numbered_parts;
    uint32_t part_number;
};

/* `size` is that of the kind's own struct, whose other members start zeroed. Its subject starts as
 * the kind's name. */
ff_study *ff_study_new(const ff_kind *kind, const ff_job *job, size_t size);
void ff_study_free(ff_study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_study, ff_study_free)

/* Takes over `shown`, whose notices and metric become the study's. False if it is NULL. */
bool ff_study_show(ff_study *study, ff_profile *shown, int column);

/* `opened`, unless that is NULL; otherwise one of the job's inputs, which the study keeps open. */
ff_input *ff_study_open(ff_study *study, ff_input *opened, const char *path, GError **error);

#endif
