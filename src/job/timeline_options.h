/* The settings that only `flamefold timeline` has. A zeroed value asks for the defaults. */
#ifndef FF_JOB_TIMELINE_OPTIONS_H
#define FF_JOB_TIMELINE_OPTIONS_H

#include "layout/timeline/timeline.h"

typedef struct {
    bool totals, timed, timed_text; /* which files to write under their usual names */
    char *start_prefix, *stop_prefix;
    char *totals_script, *timed_script; /* paths */
    ff_timeline_look look;
    bool help_script;
} ff_timeline_options;

#endif
