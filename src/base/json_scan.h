/* A pull scanner of JSON, for documents that are too large or too deep to be held as jansson's
 * values. It keeps only the token at hand, and has no limit on depth.
 *
 *     for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);)
 *         if (ff_bytes_is(key, "name"))
 *             name = ff_scan_text(scan);
 *         else
 *             ff_scan_skip(scan);
 *
 * Every function that reads a value takes it whole; a value of another type is passed over. Commas
 * are not checked. A fault is sticky and ends every loop, so a reader keeps what came before it and
 * asks once, at the end. Bytes that a call lends last until the next call. */
#ifndef FF_BASE_JSON_SCAN_H
#define FF_BASE_JSON_SCAN_H

#include "base/input.h"

typedef enum { FF_SCAN_GOOD, FF_SCAN_CUT, FF_SCAN_BROKEN, FF_SCAN_TOO_LONG } ff_scan_state;

typedef struct {
    ff_scan_state state;
    uint64_t line; /* from 1; line ends inside strings are not counted */

    /* The rest is the scanner's own. */
    ff_input *input;              /* NULL if all the bytes are at hand */
    const char *start, *at, *end; /* the input's buffer, and the place in it */
    uint64_t offset;              /* of `start` in the stream */
    char *unescaped;
    size_t unescaped_capacity;
} ff_scan;

ff_scan ff_scan_start(ff_input *input);
ff_scan ff_scan_of_bytes(ff_bytes bytes); /* never given to ff_scan_finish() */
void ff_scan_clear(ff_scan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_scan, ff_scan_clear)

/* The first byte of the next token; NUL at the end of the input or after a fault. */
char ff_scan_peek(ff_scan *scan);

/* Whether the input has ended, between two tokens. */
bool ff_scan_is_at_end(ff_scan *scan);

/* Passes over lines until one starts with an object, as when JSON is pasted below other text. */
bool ff_scan_find_object(ff_scan *scan);

/* Enters an object or array. */
bool ff_scan_object(ff_scan *scan);
bool ff_scan_array(ff_scan *scan);

/* Whether another member or item follows, whose value must then be read. If not, leaves the object
 * or array. */
bool ff_scan_key(ff_scan *scan, ff_bytes *key);
bool ff_scan_item(ff_scan *scan);

/* A string's text, or a number as it is written; otherwise empty. */
ff_bytes ff_scan_text(ff_scan *scan);

/* For a value that its writer may have made invalid: takes it as it stands, up to the text `next`.
 * False, with nothing taken, if that does not follow. */
bool ff_scan_verbatim(ff_scan *scan, const char *next, ff_bytes *text);

/* What stood between a string's quotes, as its text. */
ff_bytes ff_scan_unescape(ff_scan *scan, ff_bytes text);

/* A number, also one in quotes, times 10^decimals and rounded. False, with `value` unchanged, for
 * anything else and beyond 2^61, so that sums and differences of two fit. */
bool ff_scan_number(ff_scan *scan, int decimals, int64_t *value);

/* The same with no decimals, and `otherwise` in place of false. */
int64_t ff_scan_integer(ff_scan *scan, int64_t otherwise);

bool ff_scan_is_true(ff_scan *scan);

void ff_scan_skip(ff_scan *scan);

/* For a reader's fast path: the unread bytes that are at hand, which may end anywhere; and a way to
 * go on at `rest`, a later part of them. No line may end in between. */
static inline ff_bytes ff_scan_ahead(const ff_scan *scan)
{
    return ff_bytes_between(scan->at, scan->end);
}

static inline void ff_scan_resume(ff_scan *scan, ff_bytes rest)
{
    scan->at = rest.data;
}

/* Reports a fault, if there was one: as damage if something was `salvaged`, else as the error. */
bool ff_scan_finish(const ff_scan *scan, bool salvaged, ff_notices *notices, GError **error);

#endif
