/* What a log offers to ask about: its markers and its user spans. */
#ifndef FF_EVENTLOG_OUTLINE_H
#define FF_EVENTLOG_OUTLINE_H

#include "eventlog/identity.h"
#include "timeline/spans.h"

/* Of distinct markers, and of distinct span names. Later ones are counted as `unlisted`. */
#define FF_MAX_LISTED 1000U

typedef struct {
    int64_t first; /* when it first occurs */
    int64_t count;
} ff_occurrences;

/* Clean texts in order of first occurrence. */
typedef struct {
    ff_names texts;
    ff_occurrences occurrences[FF_MAX_LISTED];
    int64_t unlisted;
} ff_listing;

typedef struct {
    ff_run run;
    char *runtime; /* "GHC-9.0.2 rts_thr_l", or NULL */
    int64_t start, end;
    int64_t samples, threads;
    ff_listing markers;
    ff_listing spans; /* by name, whatever the subscript; each START counts */
} ff_outline;

/* `start_prefix` is NULL for the usual one. */
ff_outline *ff_outline_read(ff_eventlog *log, const char *start_prefix, GError **error);
void ff_outline_free(ff_outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_outline, ff_outline_free)

#endif
