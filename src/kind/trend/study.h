/* Cost by function over many commits. */
#ifndef FF_KIND_TREND_STUDY_H
#define FF_KIND_TREND_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_trend;

#endif
