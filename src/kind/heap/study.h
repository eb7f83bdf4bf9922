/* A heap over time, for the commands that come upon one. The input may have been through
 * ff_import() if it is an eventlog, or if ff_input_rewind() was called before that. */
#ifndef FF_KIND_HEAP_STUDY_H
#define FF_KIND_HEAP_STUDY_H

#include "job/job.h"

/* Whether the input is a .hp file or massif's output, whose usual picture is its heap. It is not
 * read further. */
bool ff_is_heap_profile(const ff_job *job, ff_input *input);

/* Makes the forms that the job wants, as `flamefold heap` would of this one input. Adds its
 * warnings to `notices` and says nothing. An eventlog with no censuses is FF_ERROR_NO_SAMPLES. */
bool ff_heap_default_result(ff_job *job, ff_input *input, ff_notices *notices, ff_result *result,
                            GError **error);

/* Adds to the report of `info` what a heap profile or an eventlog says of the heap, if anything. */
bool ff_heap_describe(const ff_job *job, ff_input *input, ff_report *report, GError **error);

#endif
