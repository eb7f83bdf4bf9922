#include "job/snapshot_folder.h"

#include "import/files.h"
#include "job/runs.h"

/* The ages of repeats are about equal and in any order. So few files must age by much, and more of
 * them by a little, to be of one process. */
#define FEWEST_PROBES 3
#define MANY_PROBES 6
#define MOST_PROBES 8
#define AGEING_OF_FEW 1.5
#define AGEING_OF_MANY 1.01

/* What was read of a folder. */
typedef struct {
    GStrv paths;
    GArray *snapshots;
    ff_heap *heap;
} folder_run;

static void folder_run_clear(folder_run *run)
{
    g_strfreev(run->paths);
    if (run->snapshots)
        g_array_unref(run->snapshots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(folder_run, folder_run_clear)

static int by_numbers(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

void ff_sort_by_numbers(GStrv paths)
{
    qsort(paths, g_strv_length(paths), sizeof *paths, by_numbers);
}

/* The profiles in a folder, in order. There may be none. */
static GStrv list_profiles(const char *folder)
{
    g_autoptr(GPtrArray) files = ff_list_files(folder);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *why_not = ff_why_no_profile(files->pdata[i]);
        if (!why_not && !ff_is_packed_copy(files->pdata[i]))
            g_strv_builder_add(paths, files->pdata[i]);
    }
    GStrv list = g_strv_builder_end(paths);
    ff_sort_by_numbers(list);
    return list;
}

bool ff_holds_snapshots(const ff_job *job, const char *path)
{
    if (!ff_is_folder_of_runs(job, path))
        return false;
    g_auto(GStrv) paths = list_profiles(path);
    for (size_t i = 0; paths[i] && i < FEWEST_PROBES; i++) {
        const ff_format *format = ff_format_of_file(paths[i]);
        if (format && (format->abilities & FF_HAS_CENSUSES))
            return false;
        g_autoptr(ff_profile) snapshot = ff_load_snapshot(job, paths[i], NULL);
        if (snapshot)
            return true;
    }
    return false;
}

static bool differ_only_in_numbers(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, G_CSET_DIGITS);
        b += strspn(b, G_CSET_DIGITS);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Reads the runs of a few snapshots from all over the list, and returns their number. */
static size_t probe(const ff_job *job, GStrv paths, ff_run runs[MOST_PROBES])
{
    size_t count = g_strv_length(paths);
    size_t probes = MIN(count, MOST_PROBES);
    size_t read = 0;
    for (size_t i = 0; i < probes; i++) {
        const char *path = paths[i * (count - 1) / (probes - 1)];
        g_autoptr(ff_profile) snapshot = ff_load_snapshot(job, path, NULL);
        if (snapshot)
            runs[read++] = (ff_run){.process = snapshot->run.process, .age = snapshot->run.age};
    }
    return read;
}

bool ff_holds_one_process(const ff_job *job, const char *path)
{
    g_auto(GStrv) paths = list_profiles(path);
    for (size_t i = 0; paths[i]; i++)
        if (!differ_only_in_numbers(paths[0], paths[i]))
            return false;
    if (g_strv_length(paths) < FEWEST_PROBES || !ff_holds_snapshots(job, path))
        return false;
    ff_run runs[MOST_PROBES];
    size_t count = probe(job, paths, runs);
    if (count < FEWEST_PROBES)
        return false;
    bool shares_a_process = false;
    for (size_t i = 1; i < count; i++) {
        if (runs[i].age < runs[i - 1].age)
            return false;
        shares_a_process |= runs[i].process && runs[i].process == runs[i - 1].process;
    }
    double least = count < MANY_PROBES ? AGEING_OF_FEW : AGEING_OF_MANY;
    return shares_a_process && (double)runs[count - 1].age > least * (double)runs[0].age;
}

bool ff_is_run_of_snapshots(const ff_job *job, const char *path)
{
    const ff_settings *settings = job->settings;
    if (settings->import.at || g_strcmp0(settings->metric, FF_LIVE) == 0)
        return ff_holds_snapshots(job, path);
    return ff_is_folder_of_runs(job, path) && ff_holds_one_process(job, path);
}

static bool read_folder(const ff_job *job, const char *folder, const ff_view *view, folder_run *run,
                        GError **error)
{
    g_autofree char *name = ff_job_input_name(job, folder);
    run->paths = list_profiles(folder);
    if (!run->paths[0])
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: the folder holds no profile" FF_ADVICE
                       "put the snapshots of one process directly in it",
                       name);
    run->snapshots = ff_read_snapshots(job, name, run->paths, view, run->heap, error);
    return run->snapshots != NULL;
}

bool ff_read_snapshot_folder(const ff_job *job, const char *folder, const ff_view *view,
                             ff_heap *heap, GError **error)
{
    g_auto(folder_run) run = {.heap = heap};
    return read_folder(job, folder, view, &run, error);
}

static const ff_snapshot *nearest_to(const folder_run *run, int64_t time)
{
    const ff_snapshot *all = (const void *)run->snapshots->data;
    const ff_snapshot *nearest = all;
    for (guint i = 1; i < run->snapshots->len; i++)
        if (ABS(all[i].time - time) < ABS(nearest->time - time))
            nearest = &all[i];
    return nearest;
}

static ff_profile *load(const ff_job *job, const folder_run *run, const ff_snapshot *snapshot,
                        GError **error)
{
    ff_profile *profile = ff_load_snapshot(job, snapshot->path, error);
    if (profile)
        ff_notices_copy(profile->notices, run->heap->profile->notices);
    return profile;
}

ff_profile *ff_load_chosen_snapshot(const ff_job *job, const char *folder, GError **error)
{
    g_auto(ff_heap) heap = {0};
    g_auto(folder_run) run = {.heap = &heap};
    if (!read_folder(job, folder, &(ff_view){0}, &run, error))
        return NULL;
    const char *at = job->settings->import.at;
    int64_t time = heap.censuses.peak.time;
    if (!ff_heap_parse_time(&heap, at, &time)) {
        ff_set_error(error, FF_ERROR_USAGE, "--at takes `peak` or %s here, not '%s'",
                     ff_heap_is_timed(&heap) ? "a time like 1.5s" : "a snapshot's number", at);
        return NULL;
    }
    const ff_snapshot *chosen = nearest_to(&run, time);
    ff_profile *profile = load(job, &run, chosen, error);
    if (!profile)
        return NULL;
    ff_notices_add(profile->notices, FF_NOTICE_CAPTION, "%s: the heap at %s, %s of %s snapshots.",
                   profile->run.input, ff_heap_show_time(&heap, chosen->time).text,
                   chosen->time == heap.censuses.peak.time ? "the peak" : "one",
                   ff_show_count(heap.censuses.count).text);
    g_free(profile->run.input);
    profile->run.input = g_strdup(heap.profile->run.input);
    return profile;
}

bool ff_load_first_and_last_snapshot(const ff_job *job, const char *folder, ff_profile **first,
                                     ff_profile **last, GError **error)
{
    g_auto(ff_heap) heap = {0};
    g_auto(folder_run) run = {.heap = &heap};
    if (!read_folder(job, folder, &(ff_view){0}, &run, error))
        return false;
    if (run.snapshots->len < 2)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s: there is only one snapshot to compare" FF_ADVICE "take another",
                       heap.profile->run.input);
    const ff_snapshot *all = (const void *)run.snapshots->data;
    g_autoptr(ff_profile) earliest = load(job, &run, all, error);
    *last = earliest ? load(job, &run, &all[run.snapshots->len - 1], error) : NULL;
    if (*last)
        *first = g_steal_pointer(&earliest);
    return *last != NULL;
}
