/* Which of a timeline's three reports go where. */
#ifndef FF_JOB_TIMELINE_TARGETS_H
#define FF_JOB_TIMELINE_TARGETS_H

#include "job/targets.h"
#include "timeline/rows.h"

/* What the text kinds below are written from. They are passed a pointer to its first field. */
typedef struct {
    ff_result result;
    const ff_rows *totals, *timed;
    const char *heading; /* stands before text on a stream that several windows share; or NULL */
} ff_timeline_result;

extern const ff_kind ff_totals_text_kind, ff_timed_text_kind;

/* Reads -o, --format, --totals, --timed and --timed-txt. The targets from `first_unnamed` on have
 * names that the user did not choose. */
ff_targets *ff_timeline_targets(const ff_job *job, guint *first_unnamed, GError **error);

bool ff_targets_have(const ff_targets *targets, const ff_kind *kind);

/* Whether all windows go to the one target, since it is no file. */
bool ff_target_is_stream(const ff_target *target);

/* "a.png" becomes "a.0.png", and "a.totals.txt" "a.0.totals.txt". */
char *ff_window_path(const char *path, uint32_t window);

#endif
