/* What GHC's profile formats share. */
#ifndef FF_IMPORT_GHC_GHC_H
#define FF_IMPORT_GHC_GHC_H

#include "profile/profile.h"

/* The columns of a GHC profile. A source that lacks the later ones leaves them off. */
enum { FF_GHC_TIME, FF_GHC_ALLOC, FF_GHC_ENTRIES, FF_GHC_COLUMNS };

/* Adds the first `count` columns. The run's tick interval must be set. */
bool ff_ghc_add_metrics(ff_profile *profile, int count, GError **error);

/* Refuses a tree that costs more than the run's header says that the whole run did. */
bool ff_ghc_check_excess(const ff_profile *profile, GError **error);

/* For the formats that do not say so. */
bool ff_ghc_is_caf(ff_bytes label);

/* GHC ends the names that it makes up in a unique, which changes with every edit: "e1_rbMf" gives
 * "e1". A word, as in "my_state", is left alone. */
ff_bytes ff_ghc_without_unique(ff_bytes name);

/* What a cost centre is matched by from build to build; empty if that is its label. */
ff_bytes ff_ghc_key(ff_bytes label);

/* A cost centre; the runtime's own are recognised and flagged. */
ff_frame_spec ff_ghc_spec(ff_bytes module, ff_bytes label, ff_bytes source, bool is_caf);

/* Its frame, or FF_NONE on failure. */
uint32_t ff_ghc_frame(ff_profile *profile, ff_bytes module, ff_bytes label, ff_bytes source,
                      bool is_caf, GError **error);

/* The node of MAIN, on which every stack stands. FF_NONE on failure. */
uint32_t ff_ghc_main_node(ff_profile *profile, GError **error);

#endif
