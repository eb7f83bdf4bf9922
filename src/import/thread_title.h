#ifndef FF_IMPORT_THREAD_TITLE_H
#define FF_IMPORT_THREAD_TITLE_H

#include "import/sink.h"

/* As ff_sink_thread(), with a title made of what is known: "Renderer: main 12/15". */
uint32_t ff_add_titled_thread(ff_sink *sink, ff_thread thread, GError **error);

#endif
