/* ghc-events-analyze's flags and file names for a timeline's three reports. */
#ifndef FF_CLI_TIMELINE_TARGETS_H
#define FF_CLI_TIMELINE_TARGETS_H

#include "cli/targets.h"

/* As ff_targets_plan(), but it also reads --totals, --timed and --timed-txt. */
ff_targets *ff_timeline_targets(const ff_job *job, unsigned forms, GError **error);

#endif
