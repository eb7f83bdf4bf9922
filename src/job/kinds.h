/* The formats that can be written, and what each is written from. */
#ifndef FF_JOB_KINDS_H
#define FF_JOB_KINDS_H

#include "job/job.h"

/* A command offers some of these. */
typedef enum {
    FF_PICTURE = 1 << 0, /* from `scene` */
    FF_PAGE = 1 << 1,    /* from `page` */
    FF_TABLE = 1 << 2,   /* from `report` */
    FF_STACKS = 1 << 3,  /* from `profile` and `column` */
} ff_family;

/* A command's result, borrowed, in each form that its outputs need. */
typedef struct {
    const ff_scene *scene;
    const char *page;
    const ff_report *report;
    const ff_profile *profile;
    int column;
} ff_result;

typedef struct {
    const ff_job *job;
    const ff_result *result;
    ff_output *output;
    bool is_standard_output;
} ff_writing;

typedef struct {
    const char *name;          /* for --format */
    const char *extensions[4]; /* the first is the usual one */
    ff_family family;
    bool binary; /* unfit for a terminal */
    bool (*write)(const ff_writing *writing, GError **error);
} ff_kind;

/* A row with no name ends it. A family's first row is its default. */
extern const ff_kind ff_kinds[];

#endif
