/* A batch's --out-dir. Its files wait under temporary names until the batch is known to have
 * worked, so one that fails or is interrupted changes none. */
#ifndef FF_BATCH_FOLDER_H
#define FF_BATCH_FOLDER_H

#include "batch/batch.h"
#include "output/writers.h"

/* What a batch's pictures are written from. */
#define FF_BATCH_FORMS (FF_FORM_PICTURE | FF_FORM_HTML)

typedef struct ff_folder ff_folder;

/* Makes the folder, unless an overview would replace somebody else's file. */
ff_folder *ff_folder_open(const char *path, GError **error);

/* Writes `result` as all of the picture's outputs, or none. Several threads may call it at once. */
bool ff_folder_add(ff_folder *folder, const ff_job *job, const ff_result *result,
                   const ff_picture *picture, GError **error);

/* Whether it was not there before. */
bool ff_folder_is_new(const ff_folder *folder);

/* Puts the pictures and the overviews in place, and removes the pictures of the batch before that
 * this one did not replace. */
bool ff_folder_commit(ff_folder *folder, const ff_job *job, const ff_batch *batch, GError **error);

/* Discards what was not committed. */
void ff_folder_free(ff_folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_folder, ff_folder_free)

/* Whether the file is one that a batch writes into `folder`. */
bool ff_is_batch_output(const char *folder, const char *path);

#endif
