/* What GHC's three profile formats share. */
#ifndef FF_IMPORT_GHC_GHC_H
#define FF_IMPORT_GHC_GHC_H

#include "profile/profile.h"

/* The columns of a GHC profile. A source that lacks the later ones leaves them off. */
enum { FF_GHC_TIME, FF_GHC_ALLOC, FF_GHC_ENTRIES, FF_GHC_COLUMNS };

/* Adds the first `count` columns. The run's tick interval must be set. */
bool ff_ghc_add_metrics(ff_profile *profile, int count, GError **error);

/* The frame of a cost centre; the runtime's own are recognised and flagged. FF_NONE on failure. */
uint32_t ff_ghc_frame(ff_profile *profile, ff_bytes module, ff_bytes label, ff_bytes source,
                      bool is_caf, GError **error);

/* The node of MAIN, on which every stack stands. FF_NONE on failure. */
uint32_t ff_ghc_main_node(ff_profile *profile, GError **error);

#endif
