/* The two things that an eventlog can give a profile: samples of time, and censuses of the heap. */
#ifndef FF_IMPORT_GHC_LOG_PARTS_H
#define FF_IMPORT_GHC_LOG_PARTS_H

#include "eventlog/range.h"
#include "import/sink.h"

/* The sink must keep the periods of `range` already. A log with none is FF_ERROR_NO_SAMPLES. */
bool ff_ghc_read_samples(ff_sink *sink, ff_eventlog *log, const ff_range *range, GError **error);

/* Likewise, but a log with none only sets `*found` to false. If the options ask for the whole heap,
 * its size alone will do. */
bool ff_ghc_read_censuses(ff_sink *sink, ff_eventlog *log, const ff_range *range, bool *found,
                          GError **error);

#endif
