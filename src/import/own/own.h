/* Tells the program's own code from its libraries and runtime. */
#ifndef FF_IMPORT_OWN_OWN_H
#define FF_IMPORT_OWN_OWN_H

#include "import/options.h"
#include "profile/profile.h"

/* Marks the frames that --own names. Without it they are guessed, unless the input has them marked
 * already. `profile` was just read. */
bool ff_settle_own_code(ff_profile *profile, const ff_import_options *options, GError **error);

#endif
