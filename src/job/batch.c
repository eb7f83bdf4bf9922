#include "job/job.h"

bool ff_job_batch(ff_job *job, GError **error)
{
    (void)job;
    return FF_FAIL(error, FF_ERROR_USAGE, "this build has no batch command");
}
