/* One function, with its callers and its callees. */
#ifndef FF_KIND_CALLERS_STUDY_H
#define FF_KIND_CALLERS_STUDY_H

#include "job/study.h"

extern const ff_kind ff_kind_callers;

#endif
