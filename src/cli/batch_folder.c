#include "cli/batch_folder.h"

#include "batch/overview.h"
#include "cli/targets.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define SHEET_FORMS (FF_FORM_PICTURE | FF_FORM_HTML)

static const ff_overview *const overviews[] = {&ff_overview_index, &ff_overview_summary,
                                               &ff_overview_json};

static bool make_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return true;
    return FF_FAIL(error, FF_ERROR_OUTPUT, "%s: cannot make the folder: %s", folder,
                   g_strerror(errno));
}

bool ff_batch_folder_prepare(const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++) {
        g_autofree char *path = g_build_filename(folder, overviews[i]->name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !ff_overview_is_at(overviews[i], path))
            return FF_FAIL(error, FF_ERROR_OUTPUT,
                           "%s: flamefold did not write this file and will not replace it" FF_ADVICE
                           "choose another --out-dir",
                           path);
    }
    return make_folder(folder, error);
}

bool ff_batch_folder_store(const ff_job *job, const ff_result *result, const ff_sheet *sheet,
                           GError **error)
{
    g_autoptr(ff_targets) targets = ff_targets_new();
    for (guint i = 0; i < sheet->outputs->len; i++) {
        g_autofree char *path =
            g_build_filename(job->settings->out_dir, sheet->outputs->pdata[i], NULL);
        ff_targets_add(targets, path, ff_writer_of_path(path, SHEET_FORMS));
    }
    g_autofree char *folder = g_path_get_dirname(ff_target_at(targets, 0)->path);
    if (!make_folder(folder, error))
        return false;
    return ff_targets_write(targets, job, result, error);
}

/* The set of the batch's outputs, whose texts it borrows. */
static GHashTable *outputs_of(const ff_batch *batch)
{
    GHashTable *outputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        for (guint k = 0; k < item->sheets->len; k++) {
            const ff_sheet *sheet = item->sheets->pdata[k];
            for (guint n = 0; n < sheet->outputs->len; n++)
                g_hash_table_add(outputs, sheet->outputs->pdata[n]);
        }
    }
    return outputs;
}

/* Anyone may have edited report.json, so an entry counts only if a batch could have written it: a
 * plain file called STEM.SUBJECT.FORMAT, reached from `root` with no link and no "..". */
static bool could_be_output(const char *root, const char *output)
{
    g_autofree char *name = g_path_get_basename(output);
    if (!ff_writer_of_path(name, SHEET_FORMS) || strchr(name, '.') == strrchr(name, '.'))
        return false;
    g_autofree char *path = g_strconcat(strcmp(root, "/") == 0 ? "" : root, "/", output, NULL);
    g_autofree char *real = realpath(path, NULL);
    return g_strcmp0(real, path) == 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Also removes the folders that this leaves empty. */
static bool remove_output(const char *root, const char *output, GError **error)
{
    g_autofree char *path = g_build_filename(root, output, NULL);
    if (unlink(path) != 0)
        return FF_FAIL(error, FF_ERROR_OUTPUT,
                       "%s: cannot remove this picture of an earlier batch: %s" FF_ADVICE
                       "choose another --out-dir",
                       path, g_strerror(errno));
    char *below = path + strlen(root) + 1;
    for (char *slash = strrchr(below, '/'); slash; slash = strrchr(below, '/')) {
        *slash = '\0';
        if (rmdir(path) != 0)
            break;
    }
    return true;
}

/* NULL if there is none that can be read. */
static json_t *earlier_report(const char *root)
{
    g_autofree char *path = g_build_filename(root, ff_overview_json.name, NULL);
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    g_autoptr(GError) ignored = NULL;
    return input ? ff_json_read(input, &ignored) : NULL;
}

/* A stale picture may show what a view now removes, and would be taken for a current one. */
static bool remove_stale(const ff_job *job, const ff_batch *batch, GError **error)
{
    g_autofree char *root = realpath(job->settings->out_dir, NULL);
    if (!root)
        return true;
    g_autoptr(json_t) report = earlier_report(root);
    g_autoptr(GHashTable) fresh = outputs_of(batch);
    const json_t *inputs = json_object_get(report, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *outputs = json_object_get(json_array_get(inputs, i), "outputs");
        for (size_t k = 0; k < json_array_size(outputs); k++) {
            const char *output = json_string_value(json_array_get(outputs, k));
            if (!output || g_hash_table_contains(fresh, output) || !could_be_output(root, output))
                continue;
            g_autofree char *path = g_build_filename(root, output, NULL);
            if (ff_job_may_replace(job, path, NULL) && !remove_output(root, output, error))
                return false;
        }
    }
    return true;
}

bool ff_batch_folder_finish(const ff_job *job, const ff_batch *batch, GError **error)
{
    if (!remove_stale(job, batch, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++) {
        g_autofree char *path = g_build_filename(job->settings->out_dir, overviews[i]->name, NULL);
        g_autoptr(ff_output) output = ff_output_open(path, error);
        if (!output)
            return false;
        overviews[i]->write(batch, output);
        if (!ff_output_commit(output, error))
            return false;
    }
    return true;
}
