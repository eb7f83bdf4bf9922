/* Makes frames fit to be published: no folder above the project, and no program's arguments. */
#ifndef FF_PROFILE_PROJECT_H
#define FF_PROFILE_PROJECT_H

#include "profile/frames.h"

/* Own files become relative to their common root, and a library's to its package, in sources and in
 * names alike. The frames keep their numbers, and what was recorded. Own code must be marked. */
bool ff_make_paths_relative(ff_frames *frames, GError **error);

#endif
