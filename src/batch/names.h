#ifndef FF_BATCH_NAMES_H
#define FF_BATCH_NAMES_H

#include "batch/batch.h"

/* Gives each item its `name` and `stem`, and sorts the items by name. */
void ff_name_items(GPtrArray *items);

#endif
