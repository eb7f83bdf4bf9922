#include "batch/folder.h"

#include "batch/overview.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct ff_folder {
    char *path;
    bool is_new;
    GMutex lock;
    GPtrArray *waiting;    /* of ff_output, whole and closed */
    GPtrArray *subfolders; /* that were made for those, each after its parent */
};

static const ff_overview *const overviews[] = {&ff_overview_index, &ff_overview_summary,
                                               &ff_overview_json};

static void output_free(void *output)
{
    ff_output_free(output);
}

static bool make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) == 0)
        return true;
    return FF_FAIL(error, FF_ERROR_OUTPUT, "%s: cannot make the folder: %s", path,
                   g_strerror(errno));
}

static bool check_overviews(const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++) {
        g_autofree char *path = g_build_filename(folder, overviews[i]->name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !ff_overview_is_at(overviews[i], path))
            return FF_FAIL(error, FF_ERROR_OUTPUT,
                           "%s: flamefold did not write this file and will not replace it" FF_ADVICE
                           "choose another --out-dir",
                           path);
    }
    return true;
}

ff_folder *ff_folder_open(const char *path, GError **error)
{
    bool is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    if (!check_overviews(path, error) || !make_folder(path, error))
        return NULL;
    ff_folder *folder = g_new(ff_folder, 1);
    *folder = (ff_folder){.path = g_strdup(path),
                          .is_new = is_new,
                          .waiting = g_ptr_array_new_with_free_func(output_free),
                          .subfolders = g_ptr_array_new_with_free_func(g_free)};
    g_mutex_init(&folder->lock);
    return folder;
}

bool ff_folder_is_new(const ff_folder *folder)
{
    return folder->is_new;
}

static bool make_parents(ff_folder *folder, const char *output, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&folder->lock);
    for (const char *slash = strchr(output, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *below = g_strndup(output, (size_t)(slash - output));
        g_autofree char *path = g_build_filename(folder->path, below, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            continue;
        if (!make_folder(path, error))
            return false;
        g_ptr_array_add(folder->subfolders, g_steal_pointer(&path));
    }
    return true;
}

static ff_output *write_picture(const char *path, const ff_job *job, const ff_result *result,
                                GError **error)
{
    if (!ff_job_may_replace(job, path, error))
        return NULL;
    g_autoptr(ff_output) output = ff_output_open(path, error);
    if (!output)
        return NULL;
    ff_writing writing = {.job = job, .result = result, .output = output};
    if (!ff_write(ff_writer_of_path(path, FF_BATCH_FORMS), &writing, error) ||
        !ff_output_close(output, error))
        return NULL;
    return g_steal_pointer(&output);
}

bool ff_folder_add(ff_folder *folder, const ff_job *job, const ff_result *result,
                   const ff_picture *picture, GError **error)
{
    if (!make_parents(folder, picture->thumbnail, error))
        return false;
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(output_free);
    for (guint i = 0; i < picture->outputs->len; i++) {
        g_autofree char *path = g_build_filename(folder->path, picture->outputs->pdata[i], NULL);
        ff_output *output = write_picture(path, job, result, error);
        if (!output)
            return false;
        g_ptr_array_add(outputs, output);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&folder->lock);
    g_ptr_array_extend_and_steal(folder->waiting, g_steal_pointer(&outputs));
    return true;
}

/* The set of the batch's outputs, whose texts it borrows. */
static GHashTable *outputs_of(const ff_batch *batch)
{
    GHashTable *outputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        for (guint k = 0; k < item->pictures->len; k++) {
            const ff_picture *picture = item->pictures->pdata[k];
            for (guint n = 0; n < picture->outputs->len; n++)
                g_hash_table_add(outputs, picture->outputs->pdata[n]);
        }
    }
    return outputs;
}

/* Anyone may have edited report.json, so an entry counts only if a batch could have written it: a
 * plain file called STEM.SUBJECT.FORMAT, reached from `root` with no link and no "..". */
static bool could_be_output(const char *root, const char *output)
{
    g_autofree char *name = g_path_get_basename(output);
    if (!ff_writer_of_path(name, FF_BATCH_FORMS) || strchr(name, '.') == strrchr(name, '.'))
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

static bool add_overviews(ff_folder *folder, const ff_batch *batch, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++) {
        g_autofree char *path = g_build_filename(folder->path, overviews[i]->name, NULL);
        ff_output *output = ff_output_open(path, error);
        if (!output)
            return false;
        g_ptr_array_add(folder->waiting, output);
        overviews[i]->write(batch, output);
        if (!ff_output_close(output, error))
            return false;
    }
    return true;
}

bool ff_folder_commit(ff_folder *folder, const ff_job *job, const ff_batch *batch, GError **error)
{
    if (!add_overviews(folder, batch, error) || !remove_stale(job, batch, error))
        return false;
    for (guint i = 0; i < folder->waiting->len; i++)
        if (!ff_output_commit(folder->waiting->pdata[i], error))
            return false;
    return true;
}

void ff_folder_free(ff_folder *folder)
{
    g_ptr_array_unref(folder->waiting);
    /* This removes only those that are empty. */
    for (guint i = folder->subfolders->len; i > 0; i--)
        rmdir(folder->subfolders->pdata[i - 1]);
    g_ptr_array_unref(folder->subfolders);
    g_mutex_clear(&folder->lock);
    g_free(folder->path);
    g_free(folder);
}

bool ff_is_batch_output(const char *folder, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++)
        if (strcmp(name, overviews[i]->name) == 0)
            return ff_overview_is_at(overviews[i], path);
    if (!ff_writer_of_path(name, FF_BATCH_FORMS))
        return false;
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_str_has_prefix(whole, root) && whole[strlen(root)] == '/';
}
