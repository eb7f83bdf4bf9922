#ifndef FF_IMPORT_PERF_PERF_H
#define FF_IMPORT_PERF_PERF_H

#include "import/format.h"

/* Reads the text of `perf script`, as a format's `read` does. */
bool ff_perf_read_text(ff_sink *sink, ff_input *input, GError **error);

#endif
