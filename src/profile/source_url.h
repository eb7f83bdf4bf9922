/* Links from a profile's locations to the source, for --source-url. */
#ifndef FF_PROFILE_SOURCE_URL_H
#define FF_PROFILE_SOURCE_URL_H

#include "profile/frames.h"

/* `pattern` with {file} and {line} filled in. A profile may come from anyone, so its file name can
 * neither add a scheme, host, query or fragment to the link nor climb out of the pattern's folder.
 * The result has no space, quote or bracket, but its & still needs escaping in markup.
 *
 * NULL if there is no pattern, no line, or no such file name. */
char *ff_source_url(const char *pattern, ff_bytes file, uint32_t line);

/* The same for a frame's sampled line, or else its definition. */
char *ff_frame_url(const char *pattern, const ff_frame *frame);

#endif
