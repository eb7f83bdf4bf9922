#ifndef FF_JOB_LATENCY_H
#define FF_JOB_LATENCY_H

#include "job/job.h"

ff_work ff_job_latency;

#endif
