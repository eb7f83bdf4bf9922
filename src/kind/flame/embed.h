/* What --embed adds to a flame graph. */
#ifndef FF_KIND_FLAME_EMBED_H
#define FF_KIND_FLAME_EMBED_H

#include "job/job.h"

/* Like ff_apply_views(), and sets `*payload`. Neither that nor the result's captions hold anything
 * that the views or the style removed. */
ff_profile *ff_embed(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                     GBytes **payload, GError **error);

/* Sets the error for a picture that cannot carry its profile, and is false. */
bool ff_refuse_embedding(const char *picture, GError **error);

#endif
