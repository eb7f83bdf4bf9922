/* GHC's text report, for a reader that needs more of it than the profile. */
#ifndef FF_IMPORT_GHC_TEXT_H
#define FF_IMPORT_GHC_TEXT_H

#include "import/format.h"

ff_score ff_ghc_text_score(ff_bytes head);

/* `numbers` may be NULL. It gains the bytes of each row's `no.` as an int64_t, with its node. */
bool ff_ghc_read_text(ff_profile *profile, ff_input *input, ff_names *numbers, GError **error);

#endif
