#include "command/sources.h"

#include "base/input.h"
#include "base/text.h"

#include <stdlib.h>

#define TAB_STOP 8

/* The real path of `path` if that is a regular file below `folder`; or NULL. */
static char *resolve(const char *folder, const char *path)
{
    g_autofree char *joined =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    g_autofree char *real = realpath(joined, NULL);
    g_autofree char *inside = g_build_filename(folder, "/", NULL);
    if (!real || !g_str_has_prefix(real, inside) || !g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return g_steal_pointer(&real);
}

/* A full path is often that of another machine, so its longest ending that is here will do. */
static char *find_file(const char *folder, ff_bytes file)
{
    g_autofree char *path = g_strdelimit(g_strndup(file.data, file.length), "\\", '/');
    char *found = resolve(folder, path);
    bool is_full = path[0] == '/' || strstr(path, ":/");
    for (const char *slash = path; is_full && !found && (slash = strchr(slash, '/')); slash++)
        if (slash[1] != '/')
            found = resolve(folder, slash + 1);
    return found;
}

static char *without_tabs(ff_bytes line)
{
    g_autofree char *clean = ff_text_clean(line);
    GString *text = g_string_new(NULL);
    size_t column = 0;
    for (const char *at = clean; *at; at = g_utf8_next_char(at)) {
        if (*at != '\t') {
            g_string_append_len(text, at, g_utf8_next_char(at) - at);
            column++;
            continue;
        }
        do
            g_string_append_c(text, ' ');
        while (++column % TAB_STOP);
    }
    return g_string_free(text, FALSE);
}

static GPtrArray *read_lines(const char *path, GError **error)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    if (!input)
        return NULL;
    if (ff_input_peek(input, FF_MAX_SOURCE_BYTES + 1).length > FF_MAX_SOURCE_BYTES) {
        ff_set_error(error, FF_ERROR_NOTHING, "it is larger than %zu MiB, which is the limit",
                     FF_MAX_SOURCE_BYTES / FF_MIB);
        return NULL;
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (ff_bytes line; ff_input_line(input, &line);)
        g_ptr_array_add(lines, without_tabs(line));
    g_autoptr(ff_notices) notices = ff_notices_new();
    if (!ff_input_finish(input, NULL, notices, false, error))
        return NULL;
    return g_steal_pointer(&lines);
}

GPtrArray *ff_source_read(ff_bytes file, char **found_as, void *folder, GError **error)
{
    g_autofree char *path = find_file(folder, file);
    if (!path) {
        ff_set_error(error, FF_ERROR_NOTHING,
                     "it is not below the source folder" FF_ADVICE "name that with --source-dir");
        return NULL;
    }
    const char *relative = path + strlen(folder);
    *found_as = ff_text_line(relative + strspn(relative, "/"));
    return read_lines(path, error);
}
