/* Files that people give as profiles and that are not read: what each is, and what to do. */
#ifndef FF_IMPORT_REFUSALS_H
#define FF_IMPORT_REFUSALS_H

#include "base/input.h"

/* Whether the input is empty or of a kind that is known and not read; if so, sets the error. The
 * input is not read further. */
bool ff_refuse_by_name(ff_input *input, GError **error);

/* Sets the error for an input that starts with `head`, and is of no known kind. */
void ff_refuse_unknown(ff_bytes head, GError **error);

#endif
