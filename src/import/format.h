/* What an importer provides. A new format is one file and one row in formats.c. */
#ifndef FF_IMPORT_FORMAT_H
#define FF_IMPORT_FORMAT_H

#include "import/import.h"

/* How much of the input `probe` is shown, if there is that much. */
#define FF_PROBE_BYTES ((size_t)64 * 1024)

/* Which of ff_import_options a format obeys; ff_import() refuses the rest. */
enum {
    FF_HAS_CLOCK = 1 << 0,  /* from, to */
    FF_HAS_EVENTS = 1 << 1, /* window, capability */
    FF_HAS_THREADS = 1 << 2,
    FF_HAS_TWO_COUNTS = 1 << 3,
};

typedef struct {
    const char *name;          /* as `info` shows it; part of the public interface */
    const char *extensions[4]; /* used only to find files in folders */
    unsigned abilities;
    bool (*probe)(ff_bytes head);
    /* Fills an empty profile. Errors name neither the file nor the line: ff_import() adds those.
     * Damage that leaves something to show goes to the profile's notices instead. */
    bool (*read)(ff_profile *profile, ff_input *input, const ff_import_options *options,
                 GError **error);
} ff_format;

/* In the order in which they are probed; NULL ends the list. */
extern const ff_format *const ff_formats[];

/* If `head` is something that people mistake for a profile: what it is, and what to do. */
const char *ff_recognise_non_profile(ff_bytes head);

#endif
