/* The work on one input of a batch. Several tasks may run at once. */
#ifndef FF_BATCH_TASK_H
#define FF_BATCH_TASK_H

#include "batch/folder.h"
#include "compare/gate.h"

typedef struct {
    ff_job *job; /* its own */
    ff_item *item;
    const GPtrArray *writers; /* the formats that each picture is wanted in */
    ff_folder *folder;
} ff_task;

/* Says nothing and cannot fail: the item records how it went. */
void ff_task_run(const ff_task *task);

/* Each of these draws one picture into the folder, and adds it to the item. */
bool ff_draw_profile(const ff_task *task, const ff_profile *shown, int column, GError **error);
bool ff_draw_ruling(const ff_task *task, const ff_ruling *ruling, GError **error);
bool ff_draw_timeline(const ff_task *task, ff_input *input, GError **error);

/* An eventlog with no censuses is FF_ERROR_NO_SAMPLES. */
bool ff_draw_heap(const ff_task *task, ff_input *input, GError **error);

#endif
