/* V8's sampler. An event's `args.data` is scanned before it is known what event it
 * belongs to, and then kept or dropped. */
#ifndef FF_IMPORT_TRACE_RECORDINGS_H
#define FF_IMPORT_TRACE_RECORDINGS_H

#include "import/trace/store.h"

typedef struct {
    uint32_t thread;
    ff_word id; /* FF_NONE for a recording that is whole in one event */
    int64_t time;
    bool is_first; /* the event "Profile", which stands on the thread that is sampled */
} ff_trace_chunk_source;

void ff_trace_scan_data(ff_trace *trace);
void ff_trace_keep_data(ff_trace *trace, ff_trace_chunk_source source);
void ff_trace_drop_data(ff_trace *trace);
void ff_trace_unpack_recordings(ff_trace *trace);
void ff_trace_free_recordings(ff_trace *trace);

#endif
