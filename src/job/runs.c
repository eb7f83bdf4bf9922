#include "job/runs.h"

#include "import/files.h"
#include "profile/heap.h"

bool ff_is_folder_of_runs(const ff_job *job, const char *input)
{
    if (strcmp(input, "-") == 0 || ff_job_loaded(job, input))
        return false;
    g_autofree char *recording = ff_recording_in_folder(input);
    return !recording && g_file_test(input, G_FILE_TEST_IS_DIR);
}

GPtrArray *ff_list_files(const char *folder)
{
    g_autoptr(GPtrArray) entries = ff_list_folder(folder);
    if (!entries)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (entry[0] != '.' && ff_is_file(path))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

typedef struct {
    const char *path;
    char *stem;              /* its name without the extension */
    const ff_format *format; /* NULL if it is damaged: it stays a run, to be reported */
} candidate;

static void candidate_clear(void *data)
{
    g_free(((candidate *)data)->stem);
}

static char *stem_of(const char *path)
{
    char *stem = ff_unpacked_name(path);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    return stem;
}

bool ff_is_packed_copy(const char *path)
{
    if (!g_str_has_suffix(path, ".gz"))
        return false;
    g_autofree char *unpacked = g_strndup(path, strlen(path) - strlen(".gz"));
    return ff_is_file(unpacked);
}

static GArray *find_candidates(const GPtrArray *paths)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *why_not = ff_why_no_profile(path);
        if (why_not || ff_is_packed_copy(path))
            continue;
        candidate found = {path, stem_of(path), ff_format_of_file(path)};
        g_array_append_val(candidates, found);
    }
    return candidates;
}

/* 0 for a profile of costs, 2 for one of the heap, and 1 for an eventlog, which may be either. */
static int heap_rank(const ff_format *format)
{
    if (!(format->abilities & FF_HAS_CENSUSES))
        return 0;
    return format->abilities & FF_HAS_EVENTS ? 1 : 2;
}

/* One run may leave 1.prof, 1.eventlog and 1.hp. Counted thrice, it would make noise look sure. */
static bool stands_for(const candidate *a, const candidate *b, bool wants_heap)
{
    if (!a->format || !b->format || a->format == b->format || strcmp(a->stem, b->stem) != 0)
        return false;
    int lead = heap_rank(a->format) - heap_rank(b->format);
    if (lead == 0)
        return a < b;
    return wants_heap ? lead > 0 : lead < 0;
}

static bool has_better_twin(const GArray *candidates, const candidate *file, bool wants_heap)
{
    for (guint i = 0; i < candidates->len; i++)
        if (stands_for(&g_array_index(candidates, candidate, i), file, wants_heap))
            return true;
    return false;
}

static bool asks_for_heap(const ff_settings *settings)
{
    ff_bytes metrics = ff_bytes_of(settings->metric ? settings->metric : "");
    return ff_bytes_is(ff_bytes_trim(ff_bytes_split(&metrics, ',')), FF_LIVE);
}

GStrv ff_find_runs(const ff_settings *settings, const char *folder)
{
    g_autoptr(GPtrArray) paths = ff_list_files(folder);
    g_autoptr(GArray) candidates = find_candidates(paths);
    g_autoptr(GStrvBuilder) runs = g_strv_builder_new();
    for (guint i = 0; i < candidates->len; i++) {
        const candidate *file = &g_array_index(candidates, candidate, i);
        if (!has_better_twin(candidates, file, asks_for_heap(settings)))
            g_strv_builder_add(runs, file->path);
    }
    return g_strv_builder_end(runs);
}

GStrv ff_find_twin_runs(const ff_settings *settings, const char *folder)
{
    bool wants_heap = asks_for_heap(settings);
    g_autoptr(GPtrArray) paths = ff_list_files(folder);
    g_autoptr(GArray) candidates = find_candidates(paths);
    g_autoptr(GStrvBuilder) runs = g_strv_builder_new();
    for (guint i = 0; i < candidates->len; i++) {
        const candidate *file = &g_array_index(candidates, candidate, i);
        if (has_better_twin(candidates, file, wants_heap) &&
            !has_better_twin(candidates, file, !wants_heap) && heap_rank(file->format) != 1)
            g_strv_builder_add(runs, file->path);
    }
    return g_strv_builder_end(runs);
}

static bool belongs_to_a_run(const char *path, char *const *runs)
{
    g_autofree char *stem = stem_of(path);
    for (; *runs; runs++) {
        g_autofree char *other = stem_of(*runs);
        if (strcmp(stem, other) == 0)
            return true;
    }
    return false;
}

static void warn_of_other_files(const ff_job *job, const GPtrArray *paths, char *const *runs)
{
    g_autoptr(ff_notices) notices = ff_notices_new();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *why = belongs_to_a_run(path, runs) ? NULL : ff_why_no_profile(path);
        if (why)
            ff_notices_add(notices, FF_NOTICE_WARNING, "%s is not counted as a run: %s", path, why);
    }
    ff_job_warn(job, notices);
}

GStrv ff_list_runs(const ff_job *job, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = ff_list_files(folder);
    if (!paths) {
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: cannot list the folder" FF_ADVICE "check its permissions", folder);
        return NULL;
    }
    if (paths->len == 0) {
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: the folder holds no file" FF_ADVICE
                     "put one profile for each run directly in it; `batch` searches subfolders",
                     folder);
        return NULL;
    }
    g_auto(GStrv) runs = ff_find_runs(job->settings, folder);
    if (runs[0]) {
        warn_of_other_files(job, paths, runs);
        return g_steal_pointer(&runs);
    }
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_steal(paths, NULL);
}
