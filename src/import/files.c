#include "import/files.h"

#include "import/import.h"
#include "import/symbols/path.h"

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *ff_list_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return NULL;
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry = g_dir_read_name(folder); entry; entry = g_dir_read_name(folder))
        g_ptr_array_add(entries, g_strdup(entry));
    g_ptr_array_sort(entries, compare_texts);
    return entries;
}

bool ff_is_file(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static bool is_name_of(const ff_format *format, ff_bytes name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(format->extensions); i++)
        if (format->extensions[i] && ff_bytes_ends(name, format->extensions[i]))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(format->name_starts); i++)
        if (format->name_starts[i] && ff_bytes_starts(name, format->name_starts[i]))
            return true;
    return false;
}

bool ff_import_knows_extension(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    ff_bytes name = ff_path_base(ff_bytes_of(lower));
    if (ff_bytes_ends(name, ".gz"))
        name.length -= strlen(".gz");
    for (const ff_format *const *format = ff_formats; *format; format++)
        if (is_name_of(*format, name))
            return true;
    return false;
}

bool ff_is_filled_json(const char *path)
{
    if (!g_regex_match_simple("\\.json(\\.gz)?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    return input && ff_input_peek(input, 1).length > 0;
}

const ff_format *ff_format_of_file(const char *path)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    return input ? ff_import_format_of(input) : NULL;
}
