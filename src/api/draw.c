#include "api/api.h"
#include "base/memory.h"
#include "job/load.h"
#include "job/present.h"

#define DRAWN (FF_PICTURE | FF_PAGE)

/* Writes the one target to `output`. */
static bool draw(const ff_profile *tree, const ff_targets *targets, const ff_settings *given,
                 ff_output *output, GError **error)
{
    ff_settings settings = *given;
    ff_view view = ff_api_view(&settings);
    view.one_metric = !ff_targets_want(targets, FF_PAGE);
    int column = ff_api_column(tree, settings.metric, error);
    g_autoptr(ff_profile) shown = column < 0 ? NULL : ff_apply_views(tree, column, &view, error);
    if (!shown)
        return false;
    /* Unlike things can be compared only by their shares. */
    settings.normalize |= !ff_metric_comparable(&tree->columns[column].metric,
                                                &tree->columns[column + tree->pair_offset].metric);

    char *sources[] = {tree->baseline.input, tree->run.input, NULL};
    g_auto(ff_job) job = {.settings = &settings};
    g_auto(ff_presentation) made = {0};
    if (!ff_present(&made, &job, targets, shown, column, sources + !tree->baseline.input, error))
        return false;
    ff_result result = {.scene = made.scene, .page = made.page};
    return g_array_index(targets, ff_target, 0)
               .kind->write(&(ff_writing){&job, &result, output, false}, error) &&
           ff_output_flush(output, error);
}

flamefold_status flamefold_draw_file(const flamefold_profile *profile, const char *path,
                                     const flamefold_options *options, flamefold_error **error)
{
    const ff_profile *tree = profile->tree;
    GError *failure = NULL;
    ff_settings naming = {.outputs = (char *[]){(char *)path, NULL}};
    ff_job job = {.settings = &naming,
                  .inputs = (char *[]){tree->run.input, tree->baseline.input, NULL}};
    g_autoptr(ff_targets) targets = ff_targets_plan(&job, DRAWN, FF_PICTURE, &failure);
    g_autoptr(ff_output) output = targets ? ff_output_open(path, &failure) : NULL;
    if (output && draw(tree, targets, ff_api_settings(options), output, &failure))
        ff_output_commit(output, &failure);
    return ff_api_finish(failure, error);
}

flamefold_status flamefold_draw_memory(char **out, size_t *size, const flamefold_profile *profile,
                                       const char *format, const flamefold_options *options,
                                       flamefold_error **error)
{
    GError *failure = NULL;
    g_autoptr(ff_targets) targets = ff_targets_new();
    g_autoptr(ff_output) output = ff_output_to_memory();
    const ff_kind *kind = ff_kind_find(format, DRAWN, &failure);
    ff_targets_add(targets, "", kind);
    *out = NULL;
    *size = 0;
    if (kind && draw(profile->tree, targets, ff_api_settings(options), output, &failure)) {
        ff_bytes bytes = ff_output_bytes(output);
        if ((*out = FF_NEW(char, bytes.length + 1, &failure)))
            memcpy(*out, bytes.data, *size = bytes.length);
    }
    return ff_api_finish(failure, error);
}

void flamefold_bytes_free(char *bytes)
{
    g_free(bytes);
}
