#include "batch/find.h"

#include "batch/names.h"
#include "batch/overview.h"
#include "import/files.h"
#include "job/runs.h"

#include <inttypes.h>
#include <sys/stat.h>

/* What release 1.0 looked for. This never grows. */
#define FIRST_EXTENSIONS                                                                           \
    "\\.(prof|eventlog|folded|collapsed|json|perf|perf\\.txt|perf-script|pprof|pb|cpuprofile|"     \
    "speedscope)(\\.gz)?$"

bool ff_is_optional_file(const char *path)
{
    if (!g_regex_match_simple(FIRST_EXTENSIONS, path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return true;
    if (!ff_is_filled_json(path))
        return false;
    const ff_format *format = ff_format_of_file(path);
    return !format || !format->in_first_release;
}

bool ff_may_be_profile(const char *path)
{
    return !ff_is_optional_file(path) || ff_format_of_file(path);
}

static bool is_input(const char *path)
{
    if (!ff_import_knows_extension(path) || !ff_is_file(path))
        return false;
    g_autofree char *name = g_path_get_basename(path);
    return strcmp(name, ff_overview_json.name) != 0 || !ff_overview_is_at(&ff_overview_json, path);
}

typedef struct {
    const char *root;
    const ff_settings *settings;
    GHashTable *seen;   /* folders, by device and inode */
    GPtrArray *folders; /* to list, as paths below the root */
    GPtrArray *items;
} searcher;

/* False if the folder was seen already, or is none. */
static bool note_folder(const searcher *s, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return false;
    char *identity = g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return g_hash_table_add(s->seen, identity);
}

static ff_item *add_found(const searcher *s, const char *path, const char *below)
{
    ff_item *item = ff_item_new(path, below);
    item->found = true;
    g_ptr_array_add(s->items, item);
    return item;
}

static void add_benchmark(const searcher *s, const char *folder, const char *below)
{
    g_auto(GStrv) runs = ff_find_runs(s->settings, folder);
    if (!runs[0])
        return;
    ff_item *item = add_found(s, folder, below);
    g_strfreev(item->runs);
    item->runs = g_steal_pointer(&runs);
}

static void search_folder(const searcher *s, const char *below)
{
    g_autofree char *folder = g_build_filename(s->root, below, NULL);
    g_autoptr(GPtrArray) entries = ff_list_folder(folder);
    if (!entries) {
        g_ptr_array_add(s->items, ff_item_new(folder, below));
        return;
    }
    if (s->settings->repeats)
        add_benchmark(s, folder, below);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *name = g_build_filename(below, entries->pdata[i], NULL);
        g_autofree char *path = g_build_filename(s->root, name, NULL);
        if (note_folder(s, path))
            g_ptr_array_add(s->folders, g_steal_pointer(&name));
        else if (!s->settings->repeats && is_input(path))
            add_found(s, path, name);
    }
}

/* Adds the inputs below `root`, but none below the folders to `avoid`. */
static void search(const ff_job *job, const char *root, char *const *avoid, GPtrArray *items)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    searcher s = {root, job->settings, seen, folders, items};
    note_folder(&s, root);
    for (char *const *folder = avoid; *folder; folder++)
        note_folder(&s, *folder);
    g_ptr_array_add(folders, g_strdup(""));
    for (guint next = 0; next < folders->len; next++)
        search_folder(&s, folders->pdata[next]);
}

static void add_named(const ff_job *job, const char *path, GPtrArray *items)
{
    if (!job->settings->repeats) {
        g_autofree char *name = g_path_get_basename(path);
        g_ptr_array_add(items, ff_item_new(path, name));
        return;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    ff_item *item = ff_item_new(folder, "");
    g_free(item->runs[0]);
    item->runs[0] = g_strdup(path);
    g_ptr_array_add(items, item);
}

static bool has_run(const ff_item *item, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    for (char **run = item->runs; *run; run++) {
        g_autofree char *other = g_path_get_basename(*run);
        if (strcmp(name, other) == 0)
            return true;
    }
    return false;
}

static void merge_item(ff_item *into, const ff_item *item)
{
    if (!item->found)
        into->found = false;
    g_autoptr(GStrvBuilder) runs = g_strv_builder_new();
    for (char **run = into->runs; *run; run++)
        g_strv_builder_add(runs, *run);
    for (char **run = item->runs; *run; run++)
        if (!has_run(into, *run))
            g_strv_builder_add(runs, *run);
    g_strfreev(into->runs);
    into->runs = g_strv_builder_end(runs);
}

/* A file may be reached twice, and with --repeats each named file is a part of its folder. */
static void merge_same_paths(GPtrArray *items)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < items->len;) {
        ff_item *item = items->pdata[i];
        g_autofree char *whole = g_canonicalize_filename(item->path, NULL);
        ff_item *first = g_hash_table_lookup(firsts, whole);
        if (first) {
            merge_item(first, item);
            g_ptr_array_remove_index(items, i);
        } else {
            g_hash_table_insert(firsts, g_steal_pointer(&whole), item);
            i++;
        }
    }
}

GPtrArray *ff_find_inputs(const ff_job *job)
{
    GPtrArray *items = ff_items_new();
    for (char **path = job->inputs; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            search(job, *path, (char *[]){job->settings->baseline, NULL}, items);
        else
            add_named(job, *path, items);
    }
    merge_same_paths(items);
    ff_name_items(items);
    return items;
}

GPtrArray *ff_find_baseline(const ff_job *job)
{
    GPtrArray *items = ff_items_new();
    search(job, job->settings->baseline, job->inputs, items);
    ff_name_items(items);
    return items;
}
