/* Live memory over time. */
#ifndef FF_KIND_HEAP_STUDY_H
#define FF_KIND_HEAP_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_heap;

/* Adds to the report of `info` what a heap profile or an eventlog says of the heap, if anything.
 * The input must be at its start. */
bool ff_heap_describe(const ff_job *job, ff_input *input, ff_report *report, GError **error);

#endif
