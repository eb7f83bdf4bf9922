/* The settings that only `flamefold timeline` has. A zeroed value asks for the defaults. */
#ifndef FF_JOB_TIMELINE_OPTIONS_H
#define FF_JOB_TIMELINE_OPTIONS_H

#include <stdbool.h>

typedef struct {
    bool help_script;
} ff_timeline_options;

#endif
