#ifndef FF_JOB_TREND_H
#define FF_JOB_TREND_H

#include "job/job.h"

ff_work ff_job_trend;

#endif
