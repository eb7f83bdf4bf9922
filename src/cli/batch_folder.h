/* A batch's --out-dir: what is written there, and what is removed. */
#ifndef FF_CLI_BATCH_FOLDER_H
#define FF_CLI_BATCH_FOLDER_H

#include "batch/client.h"

/* Makes the folder, unless an overview would replace somebody else's file. */
bool ff_batch_folder_prepare(const char *folder, GError **error);

/* The `store` of an ff_batch_client. */
bool ff_batch_folder_store(const ff_job *job, const ff_result *result, const ff_sheet *sheet,
                           GError **error);

/* Removes the pictures of the batch before that this one did not replace, and writes the
 * overviews. */
bool ff_batch_folder_finish(const ff_job *job, const ff_batch *batch, GError **error);

#endif
