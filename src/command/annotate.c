#include "command/sources.h"
#include "command/work.h"
#include "job/load.h"
#include "profile/function.h"

#define DEFAULT_FUNCTIONS 5

bool ff_job_annotate(const ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_view view = ff_settings_view(settings);
    view.lines = FF_LINES_KEPT;
    if (view.reverse || view.by_module)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--reverse and --by module leave no lines to annotate" FF_ADVICE
                       "leave them out");
    g_autofree char *folder = ff_source_folder(settings, error);
    if (!folder)
        return false;
    int column;
    g_autoptr(ff_profile) sum = ff_load_sum(job, &column, error);
    if (!sum)
        return false;
    g_autoptr(ff_profile) shown = ff_apply_views(sum, column, &view, error);
    if (!shown)
        return false;
    g_autofree bool *chosen = NULL;
    if (settings->function) {
        chosen = ff_find_function(shown, settings->function, error);
        if (!chosen)
            return false;
    }
    ff_annotation annotation = {.chosen = chosen,
                                .limit = ff_settings_rows(settings, DEFAULT_FUNCTIONS),
                                .read = ff_source_read,
                                .data = folder};
    result->report = ff_report_annotate(shown, column, &annotation, error);
    return result->report != NULL;
}
