#include "base/text.h"
#include "batch/folder.h"
#include "batch/inputs.h"
#include "import/files.h"
#include "job/runs.h"
#include "job/snapshot_folder.h"

#include <inttypes.h>
#include <sys/stat.h>

/* Windows refuses these in a file's name, and so does GitHub's upload-artifact. */
#define REFUSED_CHARACTERS "\"*:<>?\\|"

typedef struct {
    const char *root;
    const ff_job *job;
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

GStrv ff_benchmark_runs(const ff_settings *settings, const char *folder, bool is_twin)
{
    return is_twin ? ff_find_twin_runs(settings, folder) : ff_find_runs(settings, folder);
}

char *ff_item_key(const ff_item *item, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_strconcat(item->is_twin ? "twin " : "", whole, NULL);
}

static void add_benchmark(const searcher *s, const char *folder, const char *below, bool is_twin)
{
    g_auto(GStrv) runs = ff_benchmark_runs(s->job->settings, folder, is_twin);
    if (!runs[0])
        return;
    ff_item *item = add_found(s, folder, below);
    item->is_twin = is_twin;
    g_strfreev(item->runs);
    item->runs = g_steal_pointer(&runs);
}

/* With `is_grouped`, the folder is an item that stands for all of its profiles. */
static void add_file(const searcher *s, const char *path, const char *below, bool is_grouped)
{
    if (!ff_is_file(path) || ff_is_batch_output(s->job->settings->out_dir, path))
        return;
    char *why = ff_why_no_profile(path);
    if (why || !is_grouped)
        add_found(s, path, below)->why_no_profile = why;
}

static void search_folder(const searcher *s, const char *below)
{
    g_autofree char *folder = g_build_filename(s->root, below, NULL);
    g_autoptr(GPtrArray) entries = ff_list_folder(folder);
    if (!entries) {
        g_ptr_array_add(s->items, ff_item_new(folder, below));
        return;
    }
    bool is_grouped = s->job->settings->repeats;
    if (is_grouped) {
        add_benchmark(s, folder, below, false);
        add_benchmark(s, folder, below, true);
    } else if (ff_holds_one_process(s->job, folder)) {
        add_found(s, folder, below);
        is_grouped = true;
    }
    for (guint i = 0; i < entries->len; i++) {
        if (strcmp(entries->pdata[i], ".git") == 0)
            continue;
        g_autofree char *name = g_build_filename(below, entries->pdata[i], NULL);
        g_autofree char *path = g_build_filename(s->root, name, NULL);
        if (note_folder(s, path))
            g_ptr_array_add(s->folders, g_steal_pointer(&name));
        else
            add_file(s, path, name, is_grouped);
    }
}

/* Adds the inputs below `root`, but none below the folders to `avoid`. */
static void search(const ff_job *job, const char *root, char *const *avoid, GPtrArray *items)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    searcher s = {root, job, seen, folders, items};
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
    g_autofree char *name = ff_unpacked_name(path);
    for (char **run = item->runs; *run; run++) {
        g_autofree char *other = ff_unpacked_name(*run);
        if (strcmp(name, other) == 0)
            return true;
    }
    return false;
}

static void merge_item(ff_item *into, const ff_item *item)
{
    if (!item->found) {
        into->found = false;
        g_clear_pointer(&into->why_no_profile, g_free);
    }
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
        g_autofree char *whole = ff_item_key(item, item->path);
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

static GHashTable *text_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The path without the parts that could lead out of the output folder. */
static char *as_relative(const char *path)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if (!g_strv_contains((const char *[]){"", ".", "..", NULL}, *part))
            g_strv_builder_add(kept, *part);
    g_auto(GStrv) relative = g_strv_builder_end(kept);
    return g_strjoinv("/", relative);
}

/* A folder that was itself named has no path below that. */
static char *short_name(const ff_item *item)
{
    char *name = as_relative(item->below);
    if (name[0])
        return name;
    g_free(name);
    g_autofree char *whole = g_canonicalize_filename(item->path, NULL);
    return g_path_get_basename(whole);
}

/* No part starts with a dot, since upload-artifact leaves hidden files out without a word. */
static char *as_stem(const char *name)
{
    char *stem = g_strdelimit(ff_text_line(name), REFUSED_CHARACTERS, '_');
    for (char *at = stem; *at; at++)
        if (*at == '.' && (at == stem || at[-1] == '/'))
            *at = '_';
    return stem;
}

static char *as_it_is(const char *text, gssize length)
{
    (void)length;
    return g_strdup(text);
}

/* `wanted`, with a number after it if its key is among those `used`. */
static char *claim(GHashTable *used, const char *wanted, char *(*key_of)(const char *, gssize))
{
    char *name = g_strdup(wanted);
    for (unsigned number = 2; !g_hash_table_add(used, key_of(name, -1)); number++) {
        g_free(name);
        name = g_strdup_printf("%s~%u", wanted, number);
    }
    return name;
}

static GHashTable *shared_short_names(const GPtrArray *items)
{
    g_autoptr(GHashTable) seen = text_set_new();
    GHashTable *shared = text_set_new();
    for (guint i = 0; i < items->len; i++) {
        const ff_item *item = items->pdata[i];
        if (!item->is_twin && !g_hash_table_add(seen, short_name(item)))
            g_hash_table_add(shared, short_name(item));
    }
    return shared;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const ff_item *const *)a)->name, (*(const ff_item *const *)b)->name);
}

/* Gives each item its `name` and `stem`, and sorts the items by name. */
static void name_items(GPtrArray *items)
{
    g_autoptr(GHashTable) shared = shared_short_names(items);
    g_autoptr(GHashTable) names = text_set_new();
    for (guint i = 0; i < items->len; i++) {
        ff_item *item = items->pdata[i];
        g_autofree char *brief = short_name(item);
        g_autofree char *whole = as_relative(item->path);
        bool needs_whole = g_hash_table_contains(shared, brief) && whole[0];
        g_autofree char *run = ff_unpacked_name(item->runs[0]);
        const char *extension = item->is_twin ? strrchr(run, '.') : NULL;
        g_autofree char *wanted = g_strconcat(needs_whole ? whole : brief, extension, NULL);
        item->name = claim(names, wanted, as_it_is);
    }
    g_ptr_array_sort(items, compare_names);

    /* The outputs may be unpacked where case is ignored. */
    g_autoptr(GHashTable) stems = text_set_new();
    for (guint i = 0; i < items->len; i++) {
        ff_item *item = items->pdata[i];
        g_autofree char *stem = as_stem(item->name);
        item->stem = claim(stems, stem, g_utf8_casefold);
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
    name_items(items);
    return items;
}

GPtrArray *ff_find_baseline(const ff_job *job)
{
    GPtrArray *items = ff_items_new();
    search(job, job->settings->baseline, job->inputs, items);
    name_items(items);
    return items;
}
