/* Draws one picture of an input, has the client store it, and adds its sheet to the item. */
#ifndef FF_BATCH_SHEET_H
#define FF_BATCH_SHEET_H

#include "batch/client.h"
#include "compare/gate.h"

/* Where one input is worked on. */
typedef struct {
    ff_job *job; /* its own */
    const ff_batch_client *client;
    ff_item *item;
} ff_desk;

bool ff_sheet_of_profile(const ff_desk *desk, const ff_profile *shown, int column, GError **error);
bool ff_sheet_of_ruling(const ff_desk *desk, const ff_ruling *ruling, GError **error);
bool ff_sheet_of_timeline(const ff_desk *desk, ff_input *input, GError **error);

/* An eventlog with no censuses is FF_ERROR_NO_SAMPLES. */
bool ff_sheet_of_heap(const ff_desk *desk, ff_input *input, GError **error);

#endif
