/* A profile from the flat table alone, which is all that bug reports usually quote. */
#ifndef FF_IMPORT_GHC_FLAT_H
#define FF_IMPORT_GHC_FLAT_H

#include "import/ghc/row.h"
#include "profile/profile.h"

/* Whether the table's last line is the start of a row, or of the tree's heading. */
bool ff_ghc_flat_is_cut(const ff_ghc_heading *heading, ff_bytes table, const ff_run *run,
                        bool bytes_are_words);

/* Puts each row of `table` under MAIN, and the rest of the run's totals under "(not listed)".
 * Before GHC 7.4 the table's bytes are machine words: say so with `bytes_are_words`. */
bool ff_ghc_flat_read(ff_profile *profile, const ff_ghc_heading *heading, ff_bytes table,
                      bool bytes_are_words, GError **error);

#endif
