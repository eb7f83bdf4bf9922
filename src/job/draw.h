/* The one way in which a job comes by a picture. */
#ifndef FF_JOB_DRAW_H
#define FF_JOB_DRAW_H

#include "job/job.h"

/* The style's theme is light or dark. It may be called for both, so it changes nothing. */
typedef ff_scene *ff_layout(const void *subject, const ff_style *style, ff_measurer *measurer,
                            GError **error);

/* Lays `subject` out in the job's style, and warns of characters that no font has. */
ff_scene *ff_job_draw(ff_job *job, ff_layout *layout, const void *subject, GError **error);

/* The same, into the result, if the job wants a picture or a page that holds one. */
bool ff_job_illustrate(ff_job *job, ff_layout *layout, const void *subject, ff_result *result,
                       GError **error);

#endif
