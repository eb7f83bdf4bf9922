#include "command/sources.h"

#include "base/input.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

#define TAB_STOP 8

/* A finding's line is often where its function starts, so more of an excerpt is below it. */
#define LINES_ABOVE 3U
#define LINES_BELOW 9U
#define LONGEST_LINE 120

char *ff_source_folder(const ff_settings *settings, GError **error)
{
    const char *folder = settings->source_dir ? settings->source_dir : ".";
    g_autofree char *real = realpath(folder, NULL);
    if (real && g_file_test(real, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&real);
    ff_set_error(error, FF_ERROR_INPUT,
                 "%s: %s" FF_ADVICE "--source-dir names the folder of the sources", folder,
                 g_strerror(real ? ENOTDIR : errno));
    return NULL;
}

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

/* How many of their last parts two paths share. */
static guint shared_parts(const char *a, const char *b)
{
    g_auto(GStrv) first = g_strsplit(a, "/", -1);
    g_auto(GStrv) second = g_strsplit(b, "/", -1);
    guint count = 0;
    for (guint i = g_strv_length(first), k = g_strv_length(second);
         i > 0 && k > 0 && strcmp(first[i - 1], second[k - 1]) == 0; i--, k--)
        count++;
    return count;
}

static char *with_slashes(ff_bytes path)
{
    return g_strdelimit(g_strndup(path.data, path.length), "\\", '/');
}

/* A file of the same name elsewhere is another file. So it takes all of the path within the project
 * or package, and for a library at least one folder. */
static guint parts_needed(ff_source_file file)
{
    g_autofree char *relative = with_slashes(file.relative);
    return MAX(shared_parts(relative, relative), file.is_own ? 1 : 2);
}

/* Java's paths, and py-spy's, start at the outermost package. */
static char *find_in_source_roots(const char *folder, const char *path)
{
    static const char *const roots[] = {"src", "src/main/java", "src/main/kotlin", "src/test/java"};
    char *found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *rooted = g_build_filename(roots[i], path, NULL);
        found = resolve(folder, rooted);
    }
    return found;
}

/* A full path is often that of another machine, so its longest ending that is here will do. */
static char *find_file(const char *folder, ff_source_file file)
{
    g_autofree char *path = with_slashes(file.recorded);
    char *exact = resolve(folder, path);
    if (exact)
        return exact;
    if (path[0] != '/' && !strstr(path, ":/"))
        return file.is_own ? find_in_source_roots(folder, path) : NULL;
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        g_autofree char *found = slash[1] == '/' ? NULL : resolve(folder, slash + 1);
        g_autofree char *place = g_build_filename(folder, slash, NULL);
        if (found)
            return shared_parts(place, path) >= parts_needed(file) ? g_steal_pointer(&found) : NULL;
    }
    return NULL;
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

GPtrArray *ff_source_read(ff_source_file file, char **found_as, void *folder, GError **error)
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

static char *lines_around(const GPtrArray *lines, uint32_t line)
{
    GString *text = g_string_new(NULL);
    uint32_t last = MIN(line + LINES_BELOW, lines->len);
    for (uint32_t number = line - MIN(line - 1, LINES_ABOVE); number <= last; number++) {
        g_autofree char *code =
            ff_text_excerpt(ff_bytes_of(lines->pdata[number - 1]), LONGEST_LINE);
        g_string_append_printf(text, "%c%5u%s%s\n", number == line ? '>' : ' ', number,
                               code[0] ? "  " : "", code);
    }
    return g_string_free(text, FALSE);
}

static void warn_of_no_excerpt(const ff_job *job, const char *location, const GError *problem)
{
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_autofree char *why = problem ? ff_error_text(problem) : g_strdup("the file is shorter");
    ff_notices_add(notices, FF_NOTICE_WARNING, "the report lacks the source at %s: %s", location,
                   why);
    ff_job_warn(job, notices);
}

bool ff_excerpt_cause(const ff_study *study, ff_source_excerpt *excerpt, GError **error)
{
    g_autofree char *folder = ff_source_folder(study->job->settings, error);
    if (!folder)
        return false;
    const ff_finding *cause = &study->findings.items[0];
    if (study->findings.count == 0 || !cause->source || !cause->recorded_file)
        return true;
    ff_location location = ff_location_parse(ff_bytes_of(cause->source));
    ff_source_file file = {ff_bytes_of(cause->recorded_file), location.file, .is_own = true};
    uint32_t line = location.line;
    g_autofree char *found = NULL;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) lines = ff_source_read(file, &found, folder, &problem);
    if (lines && line > 0 && line <= lines->len)
        *excerpt = (ff_source_excerpt){g_strdup(cause->source), lines_around(lines, line)};
    else
        warn_of_no_excerpt(study->job, cause->source, problem);
    return true;
}
