/* GHC does not escape all of its JSON strings: 8.2 leaves even backslashes raw in paths and
 * arguments, 9.0 leaves quotes and tabs, and every version leaves the program's name. */
#ifndef FF_IMPORT_GHC_JSON_MEND_H
#define FF_IMPORT_GHC_JSON_MEND_H

#include <stdbool.h>

/* Whether a source location, as parsed, shows that its backslashes were taken for escapes. */
bool ff_ghc_json_misread_path(const char *source);

/* A copy of `text`, which is UTF-8 and laid out as GHC writes it, with valid strings. */
char *ff_ghc_json_mend(const char *text);

#endif
