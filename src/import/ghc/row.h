/* One row of either table in GHC's text report. Numbers overflow their columns and names may hold
 * almost anything, so numbers are read from the right and names by the heading's columns. */
#ifndef FF_IMPORT_GHC_ROW_H
#define FF_IMPORT_GHC_ROW_H

#include "base/bytes.h"

/* Positions count code points, as GHC's padding does. */
typedef struct {
    bool is_tree;
    bool has_source;
    bool has_exact; /* the ticks and bytes of -P */
    size_t module_start;
    size_t id_start, id_end, entries_end; /* of the headings "no." and "entries" */
} ff_ghc_heading;

#define FF_GHC_UNKNOWN_INDENT SIZE_MAX

/* Pairs are indexed by FF_GHC_TIME and FF_GHC_ALLOC. Shares are in thousandths. */
typedef struct {
    size_t indent; /* FF_GHC_UNKNOWN_INDENT for an empty label */
    ff_bytes label, module, source;
    bool aligned;    /* the module stood under its heading */
    ff_bytes number; /* the digits of "no." */
    int64_t entries;
    int own[2], inherited[2];
    int64_t exact[2];
} ff_ghc_row;

bool ff_ghc_parse_heading(ff_bytes line, ff_ghc_heading *heading);
bool ff_ghc_parse_row(const ff_ghc_heading *heading, ff_bytes line, ff_ghc_row *row);

#endif
