/* The lines of a text that its reader could not understand. A zeroed ff_skipped has none. */
#ifndef FF_IMPORT_SKIPPED_H
#define FF_IMPORT_SKIPPED_H

#include "base/input.h"
#include "import/sink.h"

typedef struct {
    uint64_t count;
    uint64_t first_line;
    char *first_flaw; /* what is wrong with that line, if ff_skip_line() counted it */
} ff_skipped;

/* For a reader that words its own message, and then needs no ff_skipped_clear(). */
void ff_skipped_add(ff_skipped *skipped, uint64_t line, uint64_t count);

/* Counts the line last read. Its flaw reads `before`, an excerpt of `part`, then `after`. */
void ff_skip_line(ff_skipped *skipped, const ff_input *input, const char *before, ff_bytes part,
                  const char *after);

/* Reports the lines as damage. If they outnumber those `understood`, the file is not in this format
 * and that is an error, unless the user named the format. */
bool ff_skipped_finish(const ff_skipped *skipped, uint64_t understood, ff_sink *sink,
                       ff_input *input, GError **error);

void ff_skipped_clear(ff_skipped *skipped);

#endif
