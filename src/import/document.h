/* Another tool's JSON, as jansson's values. Unlike jansson's own parser, this keeps what stands
 * before a cut, and reads half a surrogate pair. */
#ifndef FF_IMPORT_DOCUMENT_H
#define FF_IMPORT_DOCUMENT_H

#include "base/json.h"

/* A fault in the syntax ends the document there, and is a notice of damage. Lists and objects that
 * were open then keep what they had. Strings may hold any bytes. */
json_t *ff_document_read(ff_input *input, ff_notices *notices, GError **error);

/* For a reader that failed: if the document was damaged, that becomes the cause. Always false. */
bool ff_document_blame(const ff_notices *notices, const ff_input *input, GError **error);

#endif
