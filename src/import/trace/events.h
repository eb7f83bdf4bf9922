/* One event of a trace. */
#ifndef FF_IMPORT_TRACE_EVENTS_H
#define FF_IMPORT_TRACE_EVENTS_H

#include "import/trace/store.h"

void ff_trace_scan_event(ff_trace *trace);

#endif
