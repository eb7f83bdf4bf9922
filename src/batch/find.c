#include "batch/find.h"

#include <inttypes.h>
#include <sys/stat.h>

bool ff_may_be_other_json(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".json") || g_str_has_suffix(lower, ".json.gz");
}

bool ff_file_has_mark(const char *path, const char *mark)
{
    const size_t first_lines = 512;
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    ff_bytes head = input ? ff_input_peek(input, first_lines) : ff_bytes_of("");
    head.length = MIN(head.length, first_lines);
    return ff_bytes_find(head, mark) != NULL;
}

/* False if the folder was there already, or is none. */
static bool note_folder(GHashTable *seen, const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           g_hash_table_add(seen, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
                                                  (uintmax_t)status.st_ino));
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, so that of two ways into a folder the same one is always taken. */
static GPtrArray *list_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return NULL;
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; (entry = g_dir_read_name(folder));)
        g_ptr_array_add(entries, g_strdup(entry));
    g_ptr_array_sort(entries, compare_texts);
    return entries;
}

/* A dangling link counts, so that it is reported; a FIFO would never end. */
static bool is_input(const char *path)
{
    bool is_file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS);
    return is_file && ff_import_knows_extension(path) &&
           !(g_str_has_suffix(path, "/report.json") && ff_file_has_mark(path, FF_REPORT_JSON_MARK));
}

/* Adds the inputs below `root`, but none below the folders to `avoid`. */
static void search(const char *root, const char *const avoid[2], GPtrArray *items)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    note_folder(seen, root);
    note_folder(seen, avoid[0]);
    note_folder(seen, avoid[1]);
    g_ptr_array_add(folders, g_strdup(""));
    for (guint next = 0; next < folders->len; next++) {
        const char *below = folders->pdata[next];
        g_autofree char *folder = g_build_filename(root, below, NULL);
        g_autoptr(GPtrArray) entries = list_folder(folder);
        if (!entries)
            g_ptr_array_add(items, ff_item_new(folder, below[0] ? below : root));
        for (guint i = 0; entries && i < entries->len; i++) {
            g_autofree char *name = g_build_filename(below, entries->pdata[i], NULL);
            g_autofree char *path = g_build_filename(root, name, NULL);
            if (note_folder(seen, path)) {
                g_ptr_array_add(folders, g_steal_pointer(&name));
            } else if (is_input(path)) {
                ff_item *item = ff_item_new(path, name);
                item->found = true;
                g_ptr_array_add(items, item);
            }
        }
    }
}

static void drop_repeats(GPtrArray *items)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < items->len;) {
        if (g_hash_table_add(seen,
                             g_canonicalize_filename(((ff_item *)items->pdata[i])->path, NULL)))
            i++;
        else
            g_ptr_array_remove_index(items, i);
    }
}

/* The path without the parts that could lead out of the output folder. */
static char *as_relative(const char *path)
{
    GString *name = g_string_new(NULL);
    for (ff_bytes rest = ff_bytes_of(path); rest.length;) {
        ff_bytes part = ff_bytes_split(&rest, '/');
        if (part.length && !ff_bytes_is(part, ".") && !ff_bytes_is(part, ".."))
            g_string_append_printf(name, "%s%.*s", name->len ? "/" : "", (int)part.length,
                                   part.data);
    }
    return g_string_free(name, FALSE);
}

/* Inputs that would share a name are known by their whole paths, and failing that by a number.
 * Case is ignored, since the outputs may be unpacked where it is. */
static void make_names_unique(GPtrArray *items)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < items->len; i++) {
        ff_item *item = items->pdata[i];
        if (!g_hash_table_add(seen, g_strdup(item->name)))
            g_hash_table_add(shared, item->name);
    }
    g_autoptr(GPtrArray) old_names = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_remove_all(seen);
    for (guint i = 0; i < items->len; i++) {
        ff_item *item = items->pdata[i];
        g_autofree char *wanted =
            as_relative(g_hash_table_contains(shared, item->name) ? item->path : item->name);
        g_ptr_array_add(old_names, item->name);
        item->name = g_strdup(wanted);
        for (unsigned number = 2; !g_hash_table_add(seen, g_ascii_strdown(item->name, -1));
             number++) {
            g_free(item->name);
            item->name = g_strdup_printf("%s~%u", wanted, number);
        }
    }
}

static int compare_items(const void *a, const void *b)
{
    return strcmp((*(const ff_item *const *)a)->name, (*(const ff_item *const *)b)->name);
}

/* A baseline is often kept packed, so "a.prof" pairs with "a.prof.gz" if it has no twin. */
static char *find_partner(const char *baseline, const char *name)
{
    g_autofree char *same = g_build_filename(baseline, name, NULL);
    if (g_file_test(same, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&same);
    g_autofree char *other = g_str_has_suffix(same, ".gz")
                                 ? g_strndup(same, strlen(same) - strlen(".gz"))
                                 : g_strconcat(same, ".gz", NULL);
    return g_file_test(other, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&other) : NULL;
}

static bool is_profile(const char *path)
{
    g_autoptr(ff_input) input = ff_may_be_other_json(path) ? ff_input_open(path, NULL, NULL) : NULL;
    return !input || ff_import_recognises(input);
}

static void pair_with_baseline(ff_batch *batch, const ff_job *job)
{
    const ff_settings *settings = job->settings;
    g_autoptr(GHashTable) paired = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < batch->items->len; i++) {
        ff_item *item = batch->items->pdata[i];
        if ((item->baseline_path = find_partner(settings->baseline, item->name)))
            g_hash_table_add(paired, item->baseline_path);
    }
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func(ff_item_free);
    search(settings->baseline, (const char *[]){settings->out_dir, job->inputs[0]}, earlier);
    g_ptr_array_sort(earlier, compare_items);
    for (guint i = 0; i < earlier->len; i++) {
        const ff_item *item = earlier->pdata[i];
        if (item->found && !g_hash_table_contains(paired, item->path) && is_profile(item->path))
            g_ptr_array_add(batch->gone, g_strdup(item->name));
    }
}

void ff_batch_find(ff_batch *batch, const ff_job *job)
{
    const ff_settings *settings = job->settings;
    for (char **path = job->inputs; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            search(*path, (const char *[]){settings->out_dir, settings->baseline}, batch->items);
        else
            g_ptr_array_add(batch->items, ff_item_new(*path, name));
    }
    drop_repeats(batch->items);
    make_names_unique(batch->items);
    g_ptr_array_sort(batch->items, compare_items);
    batch->has_baseline = settings->baseline != NULL;
    if (batch->has_baseline)
        pair_with_baseline(batch, job);
}
