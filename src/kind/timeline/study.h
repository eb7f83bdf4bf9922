/* An eventlog's threads, collections and spans over time, one window after another. */
#ifndef FF_KIND_TIMELINE_STUDY_H
#define FF_KIND_TIMELINE_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_timeline;

#endif
