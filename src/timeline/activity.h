/* What a thread is doing. */
#ifndef FF_TIMELINE_ACTIVITY_H
#define FF_TIMELINE_ACTIVITY_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FF_ABSENT, /* not yet created, or finished */
    FF_RUNNING,
    FF_PAUSED,   /* by the collector; only in the parts of a span */
    FF_RUNNABLE, /* and waiting for a capability */
    /* The rest are the causes of being blocked. */
    FF_ON_MVAR,
    FF_ON_STM,
    FF_ON_BLACK_HOLE,
    FF_ON_FOREIGN_CALL,
    FF_ON_DELAY,
    FF_ON_IO,
    FF_ON_OTHER,
    FF_ACTIVITIES,
} ff_activity;

/* Time by activity, as a thread has spent it so far. */
typedef struct {
    int64_t spent[FF_ACTIVITIES];
} ff_account;

static inline bool ff_is_blocked(ff_activity activity)
{
    return activity >= FF_ON_MVAR;
}

/* "MVar", and "blocked on an MVar". */
const char *ff_activity_name(ff_activity activity);
const char *ff_activity_phrase(ff_activity activity);

#endif
