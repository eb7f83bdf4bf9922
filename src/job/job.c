#include "job/job.h"

#include "base/redact.h"
#include "import/files.h"

const ff_bytes *ff_job_loaded(const ff_job *job, const char *input)
{
    /* Inputs in memory may share a name, so it is the very text that tells them apart. */
    for (size_t i = 0; job->loaded && job->inputs[i]; i++)
        if (job->inputs[i] == input && job->loaded[i].data)
            return &job->loaded[i];
    return NULL;
}

/* The inputs and the baseline, which the list borrows. */
static GPtrArray *places_given(const ff_job *job)
{
    GPtrArray *places = g_ptr_array_new();
    for (char **input = job->inputs; input && *input; input++)
        g_ptr_array_add(places, *input);
    if (job->settings->baseline)
        g_ptr_array_add(places, job->settings->baseline);
    g_ptr_array_add(places, NULL);
    return places;
}

/* The rest of `path` if it is below `folder`; or NULL. */
static const char *path_below(const char *path, const char *folder)
{
    if (!g_str_has_prefix(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    if (rest[0] != '/' && !g_str_has_suffix(folder, "/"))
        return NULL;
    rest += strspn(rest, "/");
    return rest[0] ? rest : NULL;
}

char *ff_job_input_name(const ff_job *job, const char *path)
{
    if (strcmp(path, "-") == 0)
        return g_strdup("standard input");
    g_autoptr(GPtrArray) given = places_given(job);
    char **places = (char **)given->pdata;
    if (g_strv_contains((const char *const *)places, path))
        return ff_path_shortest_ending(path, places);
    for (char **folder = places; *folder; folder++) {
        const char *rest = path_below(path, *folder);
        if (!rest)
            continue;
        g_autofree char *ending = ff_path_shortest_ending(*folder, places);
        return g_build_filename(places[1] ? ending : "", rest, NULL);
    }
    return ff_path_shortest_ending(path, places);
}

ff_input *ff_job_open(const ff_job *job, const char *path, GError **error)
{
    const ff_bytes *bytes = ff_job_loaded(job, path);
    g_autofree char *inside = bytes ? NULL : ff_recording_in_folder(path);
    ff_input *input = bytes ? ff_input_from_memory(path, *bytes)
                            : ff_input_open(inside ? inside : path, job->listener.reading, error);
    g_autofree char *name = ff_job_input_name(job, path);
    if (input)
        ff_input_rename(input, name);
    return input;
}

/* A folder's profiles are runs of one benchmark. */
static bool is_run_in(const char *path, const char *folder)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *inside = g_build_filename(folder, name, NULL);
    return ff_import_knows_extension(name) && ff_same_file(path, inside);
}

static bool reads(const ff_job *job, const char *path)
{
    for (char **input = job->inputs; input && *input; input++)
        if (ff_same_file(path, *input) || is_run_in(path, *input))
            return true;
    for (char **given = job->settings->given; given && *given; given += 2) {
        const ff_option *option = ff_option_find(given[0]);
        if (option->is_path && option->offset != FF_SETTING(outputs) &&
            ff_same_file(path, given[1]))
            return true;
    }
    return false;
}

bool ff_job_may_replace(const ff_job *job, const char *path, GError **error)
{
    if (strcmp(path, "-") == 0 || !reads(job, path))
        return true;
    return FF_FAIL(error, FF_ERROR_OUTPUT,
                   "%s: this is one of the inputs" FF_ADVICE "choose another name for the output",
                   path);
}

void ff_job_warn(const ff_job *job, const ff_notices *notices)
{
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION && job->listener.warning)
            job->listener.warning(notice->text);
    }
}

ff_measurer *ff_job_measurer(const ff_job *job, GError **error)
{
    if (!*job->typesetter)
        *job->typesetter = ff_typesetter_new(job->settings->style.font, error);
    if (!*job->typesetter)
        return NULL;
    return ff_typesetter_measurer(*job->typesetter);
}
