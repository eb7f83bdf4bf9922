#include "record/workspace.h"

#include "command/commands.h"
#include "import/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>

#define OPEN_FOLDERS 8

/* A profile may hold the program's arguments and, if it is perf's, parts of its memory. */
#define OWNER_ONLY 0600

static bool cannot_make(const char *path, GError **error)
{
    return FF_FAIL(error, FF_ERROR_OUTPUT, "%s: cannot make it: %s", path, g_strerror(errno));
}

ff_workspace *ff_workspace_new(GError **error)
{
    g_autofree char *scratch = g_dir_make_tmp("flamefold-XXXXXX", error);
    if (!scratch)
        return NULL;
    g_autoptr(ff_workspace) workspace = g_new0(ff_workspace, 1);
    workspace->scratch = g_canonicalize_filename(scratch, NULL);
    workspace->profiles = g_build_filename(workspace->scratch, "profiles", NULL);
    if (g_mkdir(workspace->profiles, 0700) == 0)
        return g_steal_pointer(&workspace);
    cannot_make(workspace->profiles, error);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    (void)g_remove(path);
    return 0;
}

void ff_workspace_free(ff_workspace *workspace)
{
    nftw(workspace->scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    g_free(workspace->scratch);
    g_free(workspace->profiles);
    g_free(workspace->hook);
    g_free(workspace);
}

bool ff_workspace_add_hook(ff_workspace *workspace, const char *name, const char *text,
                           GError **error)
{
    workspace->hook = g_build_filename(workspace->scratch, name, NULL);
    g_autofree char *folder = g_path_get_dirname(workspace->hook);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return cannot_make(folder, error);
    return g_file_set_contents(workspace->hook, text, -1, error);
}

GStrv ff_workspace_profiles(const ff_workspace *workspace, const char *extension)
{
    g_autoptr(GStrvBuilder) profiles = g_strv_builder_new();
    g_autoptr(GPtrArray) names = ff_list_folder(workspace->profiles);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(workspace->profiles, names->pdata[i], NULL);
        GStatBuf status;
        if (g_str_has_suffix(path, extension) && g_stat(path, &status) == 0 && status.st_size > 0)
            g_strv_builder_add(profiles, path);
    }
    return g_strv_builder_end(profiles);
}

static char *numbered(const char *stem, unsigned number, const char *extension)
{
    if (number == 1)
        return g_strconcat(stem, extension, NULL);
    return g_strdup_printf("%s.%u%s", stem, number, extension);
}

char *ff_make_new_folder(const char *stem, const char *extension, GError **error)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *path = numbered(stem, number, extension);
        if (g_mkdir(path, 0777) == 0)
            return g_steal_pointer(&path);
        if (errno != EEXIST) {
            cannot_make(path, error);
            return NULL;
        }
    }
}

/* Makes the file, empty, so that no other recording takes its name. Returns its number, or 0. */
static unsigned reserve_file(const char *stem, const char *extension, GError **error)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *path = numbered(stem, number, extension);
        g_autofree char *transcript = numbered(stem, number, ".txt");
        if (g_file_test(transcript, G_FILE_TEST_EXISTS))
            continue;
        int descriptor = g_open(path, O_WRONLY | O_CREAT | O_EXCL, OWNER_ONLY);
        if (descriptor >= 0)
            return g_close(descriptor, error) ? number : 0;
        if (errno != EEXIST)
            return cannot_make(path, error);
    }
}

static bool copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
    return file && g_file_set_contents_full(to, g_mapped_file_get_contents(file),
                                            (gssize)g_mapped_file_get_length(file),
                                            G_FILE_SET_CONTENTS_NONE, OWNER_ONLY, error);
}

static bool write_sum(GStrv profiles, const char *path, GError **error)
{
    ff_settings settings = FF_DEFAULT_SETTINGS;
    ff_job job = {.settings = &settings, .inputs = profiles};
    g_autoptr(ff_output) output = ff_output_open(path, error);
    return output && ff_command_write(ff_command_find("fold"), &job, "pprof", output, error) &&
           ff_output_commit(output, error);
}

char *ff_keep_profiles(GStrv profiles, const char *stem, const char *extension,
                       const GString *transcript, GError **error)
{
    if (profiles[1])
        extension = ".pprof";
    unsigned number = reserve_file(stem, extension, error);
    if (number == 0)
        return NULL;
    g_autofree char *path = numbered(stem, number, extension);
    if (!(profiles[1] ? write_sum(profiles, path, error) : copy_file(profiles[0], path, error))) {
        (void)g_remove(path);
        return NULL;
    }
    for (char **profile = profiles; *profile; profile++)
        (void)g_remove(*profile);
    g_autofree char *beside = numbered(stem, number, ".txt");
    if (transcript && !g_file_set_contents(beside, transcript->str, (gssize)transcript->len, error))
        return NULL;
    return g_steal_pointer(&path);
}
