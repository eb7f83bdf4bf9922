#include "api/api.h"

#include "base/json_memory.h"
#include "kind/kinds.h"
#include "output/writers.h"

#define DRAWN (FF_FORM_PICTURE | FF_FORM_HTML)

static bool draw(const ff_profile *tree, const ff_writer *writer, const ff_settings *given,
                 ff_output *output, GError **error)
{
    ff_json_memory_watch();
    ff_settings settings = *given;
    int column = ff_api_column(tree, settings.metric, error);
    if (column < 0)
        return false;
    ff_view view = ff_api_view(&settings);

    /* Unlike things can be compared only by their shares. */
    settings.normalize |= !ff_metric_comparable(&tree->columns[column].metric,
                                                &tree->columns[column + tree->pair_offset].metric);

    char *own[] = {tree->run.path, NULL};
    char *both[] = {tree->baseline.path, tree->run.path, NULL};
    g_autoptr(ff_typesetter) typesetter = NULL;
    ff_job job = {.settings = &settings,
                  .inputs = tree->baseline.path ? both : own,
                  .forms = writer->form,
                  .typesetter = &typesetter};
    g_auto(ff_result) result = {.study = ff_study_profile(&job, tree, column, view, error)};
    if (!result.study || !ff_present(&result, error))
        return false;
    return ff_write(writer, &(ff_writing){.job = &job, .result = &result, .output = output}, error);
}

static bool draw_file(const ff_profile *tree, const char *path, const ff_settings *settings,
                      GError **error)
{
    ff_job reader = {.settings = settings,
                     .inputs = (char *[]){tree->run.path, tree->baseline.path, NULL}};
    if (!ff_job_may_replace(&reader, path, error))
        return false;
    const ff_writer *writer =
        ff_writer_for_file(path, DRAWN, ff_writer_usual(FF_FORM_PICTURE), error);
    if (!writer)
        return false;
    g_autoptr(ff_output) output = ff_output_open(path, error);
    if (!output)
        return false;
    return draw(tree, writer, settings, output, error) && ff_output_commit(output, error);
}

flamefold_status flamefold_draw_file(const flamefold_profile *profile, const char *path,
                                     const flamefold_options *options, flamefold_error **error)
{
    GError *failure = NULL;
    draw_file(profile->tree, path, ff_api_settings(options), &failure);
    return ff_api_finish(failure, error);
}

flamefold_status flamefold_draw_memory(char **out, size_t *size, const flamefold_profile *profile,
                                       const char *format, const flamefold_options *options,
                                       flamefold_error **error)
{
    GError *failure = NULL;
    g_autoptr(ff_output) output = ff_output_to_memory();
    const ff_writer *writer = ff_writer_named(format, DRAWN, &failure);
    if (writer)
        draw(profile->tree, writer, ff_api_settings(options), output, &failure);
    return ff_api_hand_over_bytes(out, size, output, failure, error);
}

void flamefold_bytes_free(char *bytes)
{
    g_free(bytes);
}
