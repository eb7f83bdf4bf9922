/* Bytes in, a profile out. The format is found from the content. */
#ifndef FF_IMPORT_IMPORT_H
#define FF_IMPORT_IMPORT_H

#include "base/input.h"
#include "profile/profile.h"

/* Texts are borrowed. A zeroed value asks for nothing special. */
typedef struct {
    bool strict;     /* refuse a damaged file */
    bool two_counts; /* folded stacks end in BEFORE AFTER, and the result is a comparison */
    bool threads;    /* a root for each process and thread */

    /* For formats with a clock. NULL if not given. */
    char *from, *to; /* a duration, or an eventlog marker's text */
    char *window;    /* the name of an eventlog's user span */
    char *capability;
} ff_import_options;

/* The error names the input and, where there is one, the line. */
ff_profile *ff_import(ff_input *input, const ff_import_options *options, GError **error);

/* Whether the input starts like a profile. It is not read further, and can still be imported. */
bool ff_import_recognises(ff_input *input);

/* Whether a file of this name, found in a folder, is worth opening. */
bool ff_import_knows_extension(const char *path);

#endif
