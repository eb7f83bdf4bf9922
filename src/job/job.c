#include "job/job.h"

void ff_job_clear(ff_job *job)
{
    g_clear_pointer(&job->typesetter, ff_typesetter_free);
}

void ff_job_say(const ff_job *job, ff_say_kind kind, const char *text)
{
    if (job->listener.say)
        job->listener.say(kind, text);
}

void ff_job_warn(const ff_job *job, const ff_notices *notices)
{
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION)
            ff_job_say(job, FF_SAY_WARNING, notice->text);
    }
}

ff_measurer *ff_job_measurer(ff_job *job, GError **error)
{
    if (!job->typesetter)
        job->typesetter = ff_typesetter_new(job->settings->style.font, error);
    return job->typesetter ? ff_typesetter_measurer(job->typesetter) : NULL;
}
