/* What the path of a source file or binary says about whose code it holds. */
#ifndef FF_PROFILE_SOURCE_PLACE_H
#define FF_PROFILE_SOURCE_PLACE_H

#include "base/bytes.h"

typedef enum {
    FF_PLACE_PROJECT,  /* nothing in the path says that the code was installed */
    FF_PLACE_PACKAGE,  /* where a package manager or the system installs */
    FF_PLACE_STANDARD, /* a language's own library */
} ff_place_kind;

typedef struct {
    ff_place_kind kind;
    /* The end of the path, from the package's name on: "lodash/lodash.js", "net/http/server.go".
     * For the project's it is all of the path. */
    ff_bytes inside;
} ff_source_place;

/* `path` may be a URL or have backslashes, and may end in a line number. */
ff_source_place ff_place_of_source(ff_bytes path);

/* Whether "net/http" or "sort/sort.go" starts with a folder of Go's standard library. */
bool ff_starts_as_standard_go(ff_bytes path);

#endif
