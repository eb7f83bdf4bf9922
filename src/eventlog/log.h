/* Opens an eventlog: reads its header, and finds its blocks and its end. */
#ifndef FF_EVENTLOG_LOG_H
#define FF_EVENTLOG_LOG_H

#include "eventlog/file.h"

bool ff_eventlog_probe(ff_bytes head);

/* Borrows `input` and `notices`, to which damage is added, now and while events are read. Errors do
 * not name the file: ff_input_finish() does. An input may be opened more than once. */
ff_eventlog *ff_eventlog_open(ff_input *input, ff_notices *notices, GError **error);
void ff_eventlog_free(ff_eventlog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_eventlog, ff_eventlog_free)

#endif
