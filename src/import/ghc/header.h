/* The lines at the top of GHC's text report: date, command line and totals. */
#ifndef FF_IMPORT_GHC_HEADER_H
#define FF_IMPORT_GHC_HEADER_H

#include "base/bytes.h"
#include "profile/run.h"

#define FF_GHC_REPORT_TITLE "Time and Allocation Profiling Report"

/* Start from a zeroed value. */
typedef struct {
    GString *command; /* gathers the command line, which may span lines, after the title */
    bool has_time, has_alloc;
    bool has_processors; /* GHC 7.4 and later */
} ff_ghc_header;

/* Notes in `run` whatever `line` gives. Other lines, such as text pasted around a report, pass. */
void ff_ghc_header_read(ff_ghc_header *header, ff_bytes line, ff_run *run);
void ff_ghc_header_clear(ff_ghc_header *header);

#endif
