/* Draws one picture of a batch into its folder, and adds it to the item. */
#ifndef FF_BATCH_PICTURE_H
#define FF_BATCH_PICTURE_H

#include "batch/folder.h"
#include "compare/gate.h"

typedef struct {
    const ff_job *job;
    ff_item *item;
    const GPtrArray *writers; /* the formats that each picture is wanted in */
    ff_folder *folder;
} ff_task;

/* `profile` is before the views. Records its total. */
bool ff_draw_profile(const ff_task *task, const ff_profile *profile, int column, GError **error);
bool ff_draw_ruling(const ff_task *task, const ff_ruling *ruling, GError **error);

/* Of a kind that has a brief. The input must be at its start. */
bool ff_draw_chart(const ff_task *task, const ff_kind *kind, ff_input *input, GError **error);

#endif
