/* Users' text. It is cleaned once, on the way in, so that no later step meets anything that cairo
 * chokes on or a terminal obeys. */
#ifndef FF_BASE_TEXT_H
#define FF_BASE_TEXT_H

#include "base/bytes.h"

#include <glib.h>

#define FF_ELLIPSIS "…"
#define FF_NO_BREAK_SPACE "\u00A0"

/* Clean text is valid UTF-8 with no noncharacter, no change of writing direction, and no control
 * character but tab and newline. */
bool ff_text_is_clean(ff_bytes bytes);

/* A clean copy: control characters become their pictures (␛), the rest U+FFFD. */
char *ff_text_clean(ff_bytes bytes);

/* A clean copy in which tabs and newlines are spaces. */
char *ff_text_line(const char *text);

/* The same, cut to `limit` characters with an ellipsis; for quoting input in a message. */
char *ff_text_excerpt(ff_bytes bytes, size_t limit);

/* Text copied from a web page has no-break spaces for some of its spaces; this puts the spaces
 * back. A lone one before `label_end`, a column, is a label's own and stays. The result is `text`
 * itself or lies in `scratch`. */
ff_bytes ff_text_plain_spaces(ff_bytes text, size_t label_end, GString *scratch);

/* `name` with whatever does not belong in a file's name turned into dashes. */
char *ff_text_for_file_name(const char *name);

/* How many terminal cells clean text takes. */
size_t ff_text_columns(const char *text);

/* Of `count` candidates, the few that are spelt most like `wanted`, joined by commas; or NULL. */
char *ff_text_nearest(const char *wanted, const char *const *candidates, size_t count);

#endif
