/* The page in which stacks are explored, with the command that draws each of its views. */
#ifndef FF_JOB_EXPLORE_H
#define FF_JOB_EXPLORE_H

#include "compare/change.h"
#include "job/study.h"

/* `comparison` is of the stacks that the study shows, or NULL. */
char *ff_explore(const ff_study *study, const ff_comparison *comparison, GError **error);

/* The same, with no comparison. */
char *ff_explore_stacks(const ff_study *study, GError **error);

#endif
