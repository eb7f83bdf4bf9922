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

char *ff_recording_in_folder(const char *path)
{
    g_autofree char *header = g_build_filename(path, "data", NULL);
    const ff_format *format =
        g_file_test(header, G_FILE_TEST_IS_REGULAR) ? ff_format_of_file(header) : NULL;
    return format && strcmp(format->name, "perf-data") == 0 ? g_steal_pointer(&header) : NULL;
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

char *ff_unpacked_name(const char *path)
{
    ff_bytes name = ff_path_base(ff_bytes_of(path));
    if (ff_bytes_ends(name, ".gz"))
        name.length -= strlen(".gz");
    return g_strndup(name.data, name.length);
}

bool ff_import_knows_extension(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *name = ff_unpacked_name(lower);
    for (const ff_format *const *format = ff_formats; *format; format++)
        if (is_name_of(*format, ff_bytes_of(name)))
            return true;
    return false;
}

bool ff_is_named_as_profile(const char *path)
{
    if (!g_regex_match_simple("\\.json(\\.gz)?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return ff_import_knows_extension(path);
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    return !input || ff_input_peek(input, 1).length == 0;
}

char *ff_why_no_profile(const char *path)
{
    if (ff_is_named_as_profile(path))
        return NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup("this link leads nowhere");
    /* What cannot be read may be a profile, and reading it will say why it fails. */
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    if (!input)
        return NULL;
    g_autoptr(GError) refusal = NULL;
    const ff_format *format = ff_detect_format(input, &refusal);
    if (!format)
        return g_strdup(refusal->message);
    if (strcmp(format->name, "embedded") == 0)
        return g_strdup("this is a picture");
    /* Any log may have lines that end in a number. */
    if (format->probe(ff_probe_head(input)) < FF_SCORE_LIKELY && !ff_import_knows_extension(path))
        return g_strdup_printf("too little of this looks like the format `%s`", format->name);
    return NULL;
}

const ff_format *ff_format_of_file(const char *path)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    return input ? ff_import_format_of(input) : NULL;
}
