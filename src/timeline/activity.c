#include "timeline/activity.h"

/* The causes' names are keys in JSON. */
static const struct {
    const char *name, *phrase;
} words[FF_ACTIVITIES] = {
    [FF_RUNNING] = {"running", "running"},
    [FF_PAUSED] = {"GC", "paused for GC"},
    [FF_RUNNABLE] = {"runnable", "waiting for a capability"},
    [FF_ON_MVAR] = {"MVar", "blocked on an MVar"},
    [FF_ON_STM] = {"STM", "blocked in STM"},
    [FF_ON_BLACK_HOLE] = {"black hole", "blocked on a black hole"},
    [FF_ON_FOREIGN_CALL] = {"foreign call", "in a foreign call"},
    [FF_ON_DELAY] = {"delay", "in a delay"},
    [FF_ON_IO] = {"I/O", "blocked on I/O"},
    [FF_ON_OTHER] = {"other", "blocked for another cause"},
};

const char *ff_activity_name(ff_activity activity)
{
    return words[activity].name;
}

const char *ff_activity_phrase(ff_activity activity)
{
    return words[activity].phrase;
}
