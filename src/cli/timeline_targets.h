/* Which of a timeline's three reports go where. */
#ifndef FF_CLI_TIMELINE_TARGETS_H
#define FF_CLI_TIMELINE_TARGETS_H

#include "cli/targets.h"

/* Reads -o, --format, --totals, --timed and --timed-txt. The targets from `first_unnamed` on have
 * names that the user did not choose. */
ff_targets *ff_timeline_targets(const ff_job *job, unsigned forms, guint *first_unnamed,
                                GError **error);

/* Whether it is one of the two text reports. */
bool ff_target_is_text(const ff_target *target);

/* Whether all windows go to the one target, since it is no file. */
bool ff_target_is_stream(const ff_target *target);

/* "a.png" becomes "a.0.png", and "a.totals.txt" "a.0.totals.txt". */
char *ff_window_path(const char *path, uint32_t window);

#endif
