/* What an input holds, which decides the pictures that it gets. */
#ifndef FF_IMPORT_CONTENTS_H
#define FF_IMPORT_CONTENTS_H

#include "import/format.h"

enum {
    FF_HOLDS_STACKS = 1 << 0,   /* with their costs over the whole run */
    FF_HOLDS_CENSUSES = 1 << 1, /* of the heap */
    FF_HOLDS_SPANS = 1 << 2,    /* of threads, collections and the program's own */
    FF_HOLDS_ANY = FF_HOLDS_STACKS | FF_HOLDS_CENSUSES | FF_HOLDS_SPANS,
};

/* Sets `*contents`, and leaves the input at its start. An eventlog is read until all of `sought`
 * has been seen in it, so other flags may then be missing. What is of no known format counts as
 * stacks, whose reader has the words for it. The error names the input. */
bool ff_contents_of(ff_input *input, const ff_import_options *options, unsigned sought,
                    unsigned *contents, GError **error);

#endif
