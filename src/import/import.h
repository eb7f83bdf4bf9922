/* Bytes in, a profile out. The format is found from the content, unless it is named. */
#ifndef FF_IMPORT_IMPORT_H
#define FF_IMPORT_IMPORT_H

#include "import/format.h"

/* The error names the input and, where there is one, the line. */
ff_profile *ff_import(ff_input *input, const ff_import_options *options, GError **error);

/* The format that the input starts like, or NULL. It is not read further. */
const ff_format *ff_import_format_of(ff_input *input);

/* The same, with the reason for NULL. */
const ff_format *ff_detect_format(ff_input *input, GError **error);

/* NULL, with an error that lists the names, if there is no such format. */
const ff_format *ff_format_named(const char *name, GError **error);

#endif
