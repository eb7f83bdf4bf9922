#include "base/output.h"

#include "base/json_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_SYMLINK_HOPS 40

struct ff_output {
    FILE *stream;
    char *name;
    char *target, *temporary; /* NULL unless the file is renamed into place */
    char *memory;
    size_t memory_size;
    int failure; /* the first errno */
};

static GMutex temporaries_lock;
static GSList *temporaries;

/* Where the symlinks at `path` end, even if nothing is there yet. NULL if they lead into /proc,
 * as /dev/stdout does: that names an open stream, which must not be replaced. */
static char *final_path(const char *path)
{
    char *current = g_strdup(path);
    for (int hop = 0; hop < MAX_SYMLINK_HOPS; hop++) {
        g_autofree char *link = g_file_read_link(current, NULL);
        if (!link)
            return current;
        g_autofree char *folder = g_path_get_dirname(current);
        g_autofree char *real_folder = realpath(folder, NULL);
        g_free(current);
        if (real_folder && g_str_has_prefix(real_folder, "/proc/"))
            return NULL;
        current = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    g_free(current);
    return NULL;
}

static int open_temporary(ff_output *output, const struct stat *replaced)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *path = g_build_filename(folder, ".flamefold-XXXXXX", NULL);
    g_mutex_lock(&temporaries_lock);
    int descriptor = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0666);
    int cause = errno;
    if (descriptor >= 0) {
        output->temporary = g_steal_pointer(&path);
        temporaries = g_slist_prepend(temporaries, output->temporary);
        if (replaced)
            fchmod(descriptor, replaced->st_mode & 0777);
    }
    g_mutex_unlock(&temporaries_lock);
    errno = cause;
    return descriptor;
}

static int open_descriptor(ff_output *output, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0)
        return dup(STDOUT_FILENO);
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return -1;
    if (!exists || S_ISREG(status.st_mode))
        output->target = final_path(path);
    if (!output->target)
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (exists && access(path, W_OK) != 0)
        return -1;
    return open_temporary(output, exists ? &status : NULL);
}

static bool report(const ff_output *output, GError **error)
{
    if (!output->failure)
        return true;
    if (output->failure == ENOMEM)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "out of memory" FF_ADVICE "give the program more, or use a smaller input");
    const char *advice = output->failure == ENOENT   ? "create its folder first"
                         : output->failure == ENOSPC ? "free some space"
                                                     : "choose another place";
    return FF_FAIL(error, output->failure == EPIPE ? FF_ERROR_CLOSED_PIPE : FF_ERROR_OUTPUT,
                   "%s: cannot write it: %s" FF_ADVICE "%s", output->name,
                   g_strerror(output->failure), advice);
}

ff_output *ff_output_open(const char *path, GError **error)
{
    g_autoptr(ff_output) output = g_new0(ff_output, 1);
    output->name = g_strdup(strcmp(path, "-") == 0 ? "standard output" : path);
    int descriptor = open_descriptor(output, path);
    output->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!output->stream)
        output->failure = errno;
    return report(output, error) ? g_steal_pointer(&output) : NULL;
}

ff_output *ff_output_to_memory(void)
{
    ff_output *output = g_new0(ff_output, 1);
    output->name = g_strdup("memory");
    output->stream = open_memstream(&output->memory, &output->memory_size);
    output->failure = output->stream ? 0 : ENOMEM;
    return output;
}

static void note_failure(ff_output *output)
{
    if (!output->failure)
        output->failure = errno ? errno : EIO;
}

void ff_output_write(ff_output *output, const void *bytes, size_t count)
{
    if (!output->failure && count && fwrite(bytes, 1, count, output->stream) != count)
        note_failure(output);
}

void ff_output_text(ff_output *output, const char *text)
{
    ff_output_write(output, text, strlen(text));
}

void ff_output_printf(ff_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!output->failure && vfprintf(output->stream, format, arguments) < 0)
        note_failure(output);
    va_end(arguments);
}

bool ff_output_failed(const ff_output *output)
{
    return output->failure != 0;
}

bool ff_output_flush(ff_output *output, GError **error)
{
    if (ff_json_memory_ran_out())
        output->failure = ENOMEM;
    if (output->stream && fflush(output->stream) != 0)
        note_failure(output);
    return report(output, error);
}

/* Renames the temporary file into place, or removes it. */
static void settle_temporary(ff_output *output, bool keep)
{
    if (!output->temporary)
        return;
    g_mutex_lock(&temporaries_lock);
    if (keep && rename(output->temporary, output->target) != 0)
        note_failure(output);
    if (!keep || output->failure)
        unlink(output->temporary);
    temporaries = g_slist_remove(temporaries, output->temporary);
    g_mutex_unlock(&temporaries_lock);
    g_clear_pointer(&output->temporary, g_free);
}

static void close_stream(ff_output *output)
{
    if (output->stream && fclose(output->stream) != 0)
        note_failure(output);
    output->stream = NULL;
}

bool ff_output_close(ff_output *output, GError **error)
{
    close_stream(output);
    return report(output, error);
}

bool ff_output_commit(ff_output *output, GError **error)
{
    ff_output_flush(output, NULL);
    close_stream(output);
    settle_temporary(output, !output->failure);
    return report(output, error);
}

ff_bytes ff_output_bytes(ff_output *output)
{
    if (!ff_output_flush(output, NULL))
        return ff_bytes_of("");
    return (ff_bytes){output->memory, output->memory_size};
}

void ff_output_free(ff_output *output)
{
    if (!output)
        return;
    close_stream(output);
    settle_temporary(output, false);
    free(output->memory);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}

void ff_output_abandon_all(void)
{
    g_mutex_lock(&temporaries_lock);
    for (GSList *item = temporaries; item; item = item->next)
        unlink(item->data);
}

static bool stat_regular(const char *path, struct stat *status)
{
    int failed = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status);
    return !failed && S_ISREG(status->st_mode);
}

bool ff_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat_regular(a, &first) && stat_regular(b, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
