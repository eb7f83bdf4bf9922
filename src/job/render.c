#include "job/load.h"
#include "job/present.h"

bool ff_job_render(ff_job *job, ff_result *result, GError **error)
{
    bool one_metric = !ff_job_wants(job, FF_FORM_HTML);
    int column;
    g_autoptr(ff_profile) shown = ff_load_shown(job, one_metric, &column, error);
    if (!shown)
        return false;
    result->subject = g_strdup(shown->columns[column].metric.name);
    return ff_present(job, shown, column, result, error);
}
