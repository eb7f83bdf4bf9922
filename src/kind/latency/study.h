/* How long an eventlog's spans and pauses took, and why. */
#ifndef FF_KIND_LATENCY_STUDY_H
#define FF_KIND_LATENCY_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_latency;

#endif
