/* From --from, --to and --window to the stretches of a log that they mean. */
#ifndef FF_EVENTLOG_RANGE_H
#define FF_EVENTLOG_RANGE_H

#include "eventlog/log.h"

#define FF_MAX_STRETCHES 10000000U

/* Texts are borrowed, and NULL if not given. */
typedef struct {
    const char *from, *to; /* a duration, or else the text of a marker or a message */
    const char *window;    /* a user span */
    const char *start_prefix, *stop_prefix;
    bool any_subscript; /* a window with no subscript means them all, instead of subscript 0 */
} ff_range_request;

/* One stretch or more, in order, that do not overlap. A zeroed value can be cleared. */
typedef struct {
    int64_t from, to; /* within the log */
    ff_stretch *stretches;
    size_t count, capacity;
    size_t windows;          /* how many the whole log has */
    bool other_subscripts;   /* the window's name occurs with subscripts that were not asked for */
    int64_t other_subscript; /* one of those */
} ff_range;

/* A marker or window that the log lacks is FF_ERROR_NOTHING, with a list of those that it has. If
 * anything was asked for, the whole log is read, so its damage is known afterwards. */
bool ff_range_find(ff_range *range, ff_eventlog *log, const ff_range_request *request,
                   GError **error);
void ff_range_clear(ff_range *range);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_range, ff_range_clear)

/* "from 1.502 s to 1.517 s", with as many digits as tell the two apart. */
char *ff_range_words(int64_t from, int64_t to);

#endif
