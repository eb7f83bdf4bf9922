/* The table of the kinds of picture, and the choice among them. */
#ifndef FF_KIND_KINDS_H
#define FF_KIND_KINDS_H

#include "import/contents.h"
#include "job/result.h"

/* The more useful of two that suit an input comes first. NULL ends the list. */
extern const ff_kind *const ff_kinds[];

/* Whether an input with these contents gets that picture unasked. */
bool ff_kind_suits(const ff_kind *kind, unsigned contents);

/* The study of what `render` draws of the job's inputs. */
ff_study *ff_study_inputs(const ff_job *job, GError **error);

/* The same for a profile or comparison that is in memory, before its views. */
ff_study *ff_study_profile(const ff_job *job, const ff_profile *profile, int column, ff_view view,
                           GError **error);

#endif
