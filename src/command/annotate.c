#include "command/sources.h"
#include "command/work.h"
#include "job/load.h"
#include "profile/function.h"

#include <errno.h>
#include <stdlib.h>

#define DEFAULT_FUNCTIONS 5

static char *real_source_folder(const ff_settings *settings, GError **error)
{
    const char *folder = settings->source_dir ? settings->source_dir : ".";
    g_autofree char *real = realpath(folder, NULL);
    if (real && g_file_test(real, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&real);
    ff_set_error(error, FF_ERROR_INPUT,
                 "%s: %s" FF_ADVICE "--source-dir names the folder of the sources", folder,
                 g_strerror(real ? ENOTDIR : errno));
    return NULL;
}

bool ff_job_annotate(const ff_job *job, ff_result *result, GError **error)
{
    const ff_settings *settings = job->settings;
    ff_view view = ff_settings_view(settings);
    view.lines = FF_LINES_KEPT;
    if (view.reverse || view.by_module)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--reverse and --by module leave no lines to annotate" FF_ADVICE
                       "leave them out");
    g_autofree char *folder = real_source_folder(settings, error);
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
