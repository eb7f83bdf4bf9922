/* The source files that a profile names. A profile may come from anyone, so whatever it names,
 * nothing is read but regular files that really lie below one folder. */
#ifndef FF_COMMAND_SOURCES_H
#define FF_COMMAND_SOURCES_H

#include "report/annotate.h"

#define FF_MAX_SOURCE_BYTES (16 * FF_MIB)

/* For ff_annotation's `read`; `folder` is the real path of that folder. */
GPtrArray *ff_source_read(ff_bytes file, char **found_as, void *folder, GError **error);

#endif
