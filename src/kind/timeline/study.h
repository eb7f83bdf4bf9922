/* A log's timeline, one window after another. Without --window there is one. */
#ifndef FF_KIND_TIMELINE_STUDY_H
#define FF_KIND_TIMELINE_STUDY_H

#include "job/replaying.h"

typedef struct ff_windows ff_windows;

/* Borrows the job, whose `forms` may change until the first window is made. */
ff_windows *ff_windows_open(ff_job *job, GError **error);
void ff_windows_free(ff_windows *windows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_windows, ff_windows_free)

size_t ff_windows_count(const ff_windows *windows);

/* Of the window that was made last: which of the log's it is. */
uint32_t ff_windows_number(const ff_windows *windows);

/* A few lines on the window that was made last, which must have been drawn. */
ff_report *ff_windows_summary(const ff_windows *windows);

/* Makes the next window's result, which must be cleared before the one after it is made. If
 * `shared_table` is not NULL, the window's rows are also added to that, which starts as NULL. */
bool ff_windows_next(ff_windows *windows, ff_result *result, ff_report **shared_table,
                     GError **error);

/* One picture of the whole log, or of --from and --to, with the default script. Adds its warnings
 * to `notices` and says nothing. Errors name the input, which may have been through ff_import(). */
ff_scene *ff_timeline_default_picture(ff_job *job, ff_input *input, ff_notices *notices,
                                      GError **error);

#endif
