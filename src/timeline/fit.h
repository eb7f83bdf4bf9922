/* Makes thousands of threads fit a page. */
#ifndef FF_TIMELINE_FIT_H
#define FF_TIMELINE_FIT_H

#include "timeline/rows.h"

/* For the rows of the default timed script. The subscripts of a span come to share a row. So do
 * threads that hardly ran: by label where that makes a row worth showing, and else all in one. */
bool ff_rows_condense(ff_rows *rows, GError **error);

/* If there are more than `room` rows, merges those of the longest `all` commands: threads by their
 * newest label and spans by their name, heaviest first, with one row for the rest. The rows that a
 * script names one by one all stay, so more than `room` may remain. */
bool ff_rows_fit(ff_rows *rows, size_t room, GError **error);

#endif
