/* A trace's sampled stacks. */
#ifndef FF_IMPORT_TRACE_SAMPLES_H
#define FF_IMPORT_TRACE_SAMPLES_H

#include "import/trace/store.h"

/* The `samples` and `stackFrames` of the object form. */
void ff_trace_scan_samples(ff_trace *trace);
void ff_trace_scan_stack_frames(ff_trace *trace);

void ff_trace_add_sample(ff_trace *trace, ff_trace_sample sample);

/* The entry of `stacks` for an id, added if it is new. `owner` keeps apart those who count ids on
 * their own. FF_NONE on failure. */
uint32_t ff_trace_stack_of(ff_trace *trace, int64_t owner, int64_t id);

#endif
