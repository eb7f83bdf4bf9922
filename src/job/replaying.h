/* An eventlog on its way from one stretch to the next, for the commands that replay one. Errors
 * name the input, and damage is an error if the settings are strict. */
#ifndef FF_JOB_REPLAYING_H
#define FF_JOB_REPLAYING_H

#include "eventlog/range.h"
#include "eventlog/replay.h"
#include "job/job.h"

/* Each window of a timeline makes files of its own. */
#define FF_MAX_WINDOWS 10000U

/* Set the first five fields, of which the pointers are borrowed, and zero the rest. */
typedef struct {
    const ff_job *job;
    ff_input *input;
    ff_notices *notices;
    const char *window;
    bool any_subscript; /* see ff_range_request */
    ff_eventlog *log;
    ff_range range;
} ff_replaying;

/* Opens the log and finds the stretches that were asked for. */
bool ff_replaying_begin(ff_replaying *replaying, GError **error);
void ff_replaying_clear(ff_replaying *replaying);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_replaying, ff_replaying_clear)

/* A replay from the log's start. The prefixes of spans come from the settings. */
ff_replay *ff_replaying_start(const ff_replaying *replaying, ff_replay_options options,
                              GError **error);

/* As ff_replay_stretch(). */
const ff_timeline *ff_replaying_stretch(const ff_replaying *replaying, ff_replay *replay,
                                        ff_stretch stretch, uint32_t buckets, GError **error);

/* Takes over the failure of other work on the log, which may be NULL, and makes it the error. */
bool ff_replaying_settle(const ff_replaying *replaying, GError *failure, GError **error);

#endif
