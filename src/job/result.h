/* What a command made, in memory. */
#ifndef FF_JOB_RESULT_H
#define FF_JOB_RESULT_H

#include "profile/profile.h"
#include "report/report.h"
#include "scene/scene.h"

/* The forms that a result can take. A job makes those that it is asked for. */
typedef enum {
    FF_FORM_PICTURE = 1 << 0,     /* `scene` */
    FF_FORM_HTML = 1 << 1,        /* `html`, or else `scene` above `report` */
    FF_FORM_TABLE = 1 << 2,       /* `report` */
    FF_FORM_STACKS = 1 << 3,      /* `profile`, with at least `column` */
    FF_FORM_METRICS = 1 << 4,     /* `profile`, with every metric */
    FF_FORM_TRACE = 1 << 5,       /* this and the rest: `streamed` */
    FF_FORM_TOTALS_TEXT = 1 << 6, /* of a timeline */
    FF_FORM_TIMED_TEXT = 1 << 7,
} ff_form;

/* For forms that are too large to hold, and are made while they are written. */
typedef struct {
    bool (*write)(void *data, ff_form form, ff_output *output, GError **error);
    void *data;
    GDestroyNotify free; /* of `data`; may be NULL */
} ff_streamed;

/* Owns all that it points to. A zeroed value is empty. */
typedef struct {
    ff_scene *scene;
    char *html;
    ff_report *report;
    ff_profile *profile;
    int column;
    ff_streamed streamed;

    GBytes *payload;     /* the profile that the picture is to carry, or NULL */
    char *subject;       /* one word for what a picture shows: "time", "heap" */
    GPtrArray *verdicts; /* a gate's lines, or NULL */
    bool limit_exceeded;
} ff_result;

/* Takes over `line`. */
void ff_result_add_verdict(ff_result *result, char *line);

void ff_result_clear(ff_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_result, ff_result_clear)

#endif
