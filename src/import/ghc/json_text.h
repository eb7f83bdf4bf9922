/* The strings of a -pj report. GHC escapes no quote or tab in them, and older versions no
 * backslash. So where the report is laid out as GHC writes it, a string ends not at its first quote
 * but where the next key begins. */
#ifndef FF_IMPORT_GHC_JSON_TEXT_H
#define FF_IMPORT_GHC_JSON_TEXT_H

#include "base/json_scan.h"

typedef struct {
    ff_scan scan;
    bool has_ghc_layout; /* no other tool has rewritten the report */
} ff_ghc_scan;

/* Which backslashes start an escape. */
typedef enum {
    FF_GHC_ESCAPES_ALL,
    FF_GHC_ESCAPES_NONE,
    FF_GHC_ESCAPES_IN_PATH, /* no path holds a control character, so "\n" starts a name */
} ff_ghc_escapes;

/* `next` is the key that GHC writes next, with its quotes and colon. The bytes last until the next
 * call. A number is given as it is written. */
ff_bytes ff_ghc_scan_text(ff_ghc_scan *s, const char *next, ff_ghc_escapes escapes);

/* A list of strings, cleaned, without the first `skipped`. */
GStrv ff_ghc_scan_arguments(ff_ghc_scan *s, const char *next, size_t skipped);

#endif
