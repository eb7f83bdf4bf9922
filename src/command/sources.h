/* The source files that a profile names. A profile may come from anyone, so whatever it names,
 * nothing is read but regular files that really lie below one folder. */
#ifndef FF_COMMAND_SOURCES_H
#define FF_COMMAND_SOURCES_H

#include "job/result.h"
#include "report/annotate.h"

#define FF_MAX_SOURCE_BYTES (16 * FF_MIB)

/* The real path of --source-dir, or of the current folder. */
char *ff_source_folder(const ff_settings *settings, GError **error);

/* Leaves `excerpt` empty if the study's first finding has no line, or that is not found. */
bool ff_excerpt_cause(const ff_study *study, ff_source_excerpt *excerpt, GError **error);

/* For ff_annotation's `read`; `folder` is the real path of that folder. */
GPtrArray *ff_source_read(ff_source_file file, char **found_as, void *folder, GError **error);

#endif
