/* What the overviews say of a sheet in one line. The caller owns the result's `function`. */
#ifndef FF_BATCH_HEADLINE_H
#define FF_BATCH_HEADLINE_H

#include "batch/batch.h"
#include "compare/gate.h"

ff_headline ff_headline_of_profile(const ff_column *weights, const ff_report *top);
ff_headline ff_headline_of_ruling(const ff_ruling *ruling, const ff_report *changes);
ff_headline ff_headline_of_heap(const ff_report *heap);

#endif
