/* The `key: value` lines of a callgrind file. A zeroed value is empty. */
#ifndef FF_IMPORT_GRAPH_CALLGRIND_HEADER_H
#define FF_IMPORT_GRAPH_CALLGRIND_HEADER_H

#include "base/input.h"
#include "profile/profile.h"

/* One more column counts the calls. */
#define FF_MAX_CALLGRIND_EVENTS (FF_MAX_METRICS - 1)

typedef enum {
    FF_BY_OTHER,
    FF_BY_CALLGRIND,
    FF_BY_XDEBUG,
    FF_BY_RBSPY,
    FF_BY_YAPPI
} ff_callgrind_writer;

typedef struct {
    ff_callgrind_writer writer;
    size_t positions; /* how many numbers stand before a line's costs; 0 means one */
    char *events;     /* as the file lists them; NULL until it does */
    size_t event_count;
    int64_t scales[FF_MAX_CALLGRIND_EVENTS]; /* from the file's unit to the column's */

    /* Of the first event, over the file's parts. */
    int64_t summary, totals;
    bool has_summary, has_totals;
} ff_callgrind_header;

/* If `line` is `key: value`, leaves the value in it. */
bool ff_callgrind_take_key(ff_bytes *line, ff_bytes *key);

/* `events:` adds the profile's metrics, but not that of the calls. */
bool ff_callgrind_header_read(ff_callgrind_header *header, ff_profile *profile, ff_bytes key,
                              ff_bytes value, GError **error);

/* Removes a decimal or hexadecimal number, and the blanks before it. */
bool ff_callgrind_take_number(ff_bytes *rest, int64_t *value);

/* Notes damage if the profile's total is not the file's own. */
void ff_callgrind_check_total(const ff_callgrind_header *header, const ff_profile *profile,
                              const ff_input *input);

#endif
