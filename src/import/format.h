/* What a reader provides. A new format is one file and one row in formats.c. */
#ifndef FF_IMPORT_FORMAT_H
#define FF_IMPORT_FORMAT_H

#include "base/input.h"
#include "import/sink.h"

/* How much of the input `probe` is shown, if there is that much. */
#define FF_PROBE_BYTES ((size_t)64 * 1024)

static inline ff_bytes ff_probe_head(ff_input *input)
{
    ff_bytes head = ff_input_peek(input, FF_PROBE_BYTES);
    head.length = MIN(head.length, FF_PROBE_BYTES);
    return head;
}

/* How sure a probe is. The best score wins, and of equal ones the first in the table. Only a sure
 * one wins over a refusal by name (refusals.h). */
typedef enum {
    FF_SCORE_NO,
    FF_SCORE_POSSIBLE, /* nothing speaks against it, but other text could look so too */
    FF_SCORE_LIKELY,   /* it has the format's words or shape */
    FF_SCORE_SURE,     /* it has a signature that only this format has */
} ff_score;

/* Which of ff_import_options a format obeys; ff_import() refuses the rest. */
enum {
    FF_HAS_CLOCK = 1 << 0,  /* from, to, ordered */
    FF_HAS_EVENTS = 1 << 1, /* window, capability; and the reader interprets from and to */
    FF_HAS_THREADS = 1 << 2,
    FF_HAS_TWO_COUNTS = 1 << 3,
    FF_HAS_ORDER = 1 << 4,    /* ordered, though there is no clock */
    FF_HAS_CENSUSES = 1 << 5, /* at, names, heap */
};

typedef struct {
    const char *name; /* for `info` and --input-format; part of the public interface */
    /* A file in a folder that has such a name and holds no profile is an error. */
    const char *extensions[4];
    const char *name_starts[2];
    unsigned abilities;
    ff_score (*probe)(ff_bytes head);
    /* Fills the sink, whose profile is empty. Errors name neither the file nor the line:
     * ff_import() adds those. Damage that leaves something to show goes to the profile's notices
     * instead. Under --input-format it may be given bytes that `probe` would turn down. */
    bool (*read)(ff_sink *sink, ff_input *input, GError **error);
} ff_format;

/* NULL ends the list. */
extern const ff_format *const ff_formats[];

#endif
