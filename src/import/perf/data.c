/* perf's own recording. Only perf can find its symbols, so `perf script` turns it into text. */
#include "base/text.h"
#include "import/perf/perf.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMPLAINT_BYTES 600

/* `perf record --threads` makes a folder, in which `data` is only the header. NULL for any other.
 */
static char *folder_of_recording(const char *path)
{
    g_autofree char *first_part = g_strconcat(path, ".0", NULL);
    if (!g_str_has_suffix(first_part, "/data.0") ||
        !g_file_test(first_part, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return g_path_get_dirname(path);
}

/* The recording is its standard input or its folder, so no file's name can pass for an option. */
static bool start_perf(const char *path, int recording, int complaints, GPid *child, int *text,
                       GError **error)
{
    g_autofree char *folder = folder_of_recording(path);
    const char *const command[] = {"perf", "script", "-F+pid", "-i", folder ? "." : "/dev/stdin",
                                   NULL};
    g_autoptr(GError) failure = NULL;
    if (g_spawn_async_with_pipes_and_fds(
            folder, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
            recording, -1, complaints, NULL, NULL, 0, child, NULL, text, NULL, &failure))
        return true;
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this is perf's own recording, and there is no `perf` to read it" FF_ADVICE
                       "install linux-perf on Debian, linux-tools-generic on Ubuntu, or else perf");
    return FF_FAIL(error, FF_ERROR_INPUT, "cannot start `perf script`: %s", failure->message);
}

static bool ended_well(GPid child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/* Their start, on one line. */
static char *read_complaints(int complaints)
{
    char bytes[COMPLAINT_BYTES];
    ssize_t count = pread(complaints, bytes, sizeof bytes, 0);
    g_autoptr(GString) words = g_string_new(NULL);
    for (ff_bytes rest = {bytes, (size_t)MAX(count, 0)}; rest.length;) {
        ff_bytes word = ff_bytes_take_word(&rest);
        g_string_append_len(words, word.data, (gssize)word.length);
        g_string_append_c(words, ' ');
    }
    return ff_text_excerpt(ff_bytes_trim((ff_bytes){words->str, words->len}), COMPLAINT_BYTES / 2);
}

/* Closes `text`, which also ends a perf that has more to write. */
static bool read_text(ff_sink *sink, int text, bool *was_empty, GError **error)
{
    g_autofree char *name = g_strconcat("`perf script` of ", sink->profile->run.input, NULL);
    g_autoptr(ff_input) input = ff_input_from_descriptor(name, text);
    ff_input_rename(input, name);
    *was_empty = ff_input_peek(input, 1).length == 0;
    GError *failure = NULL;
    ff_perf_read_text(sink, input, &failure);
    if (failure) {
        g_propagate_error(error, failure);
        return false;
    }
    return ff_input_finish(input, NULL, sink->profile->notices, false, error);
}

static bool run_perf(ff_sink *sink, int recording, int complaints, GError **error)
{
    GPid child;
    int text;
    if (!start_perf(sink->profile->run.path, recording, complaints, &child, &text, error))
        return false;
    g_autoptr(GError) failure = NULL;
    bool was_empty;
    bool was_read = read_text(sink, text, &was_empty, &failure);
    bool succeeded = ended_well(child);
    g_autofree char *said = read_complaints(complaints);
    const char *complaint = said[0] ? said : "it gave no reason";
    if (was_empty && (said[0] || !succeeded))
        return FF_FAIL(error, FF_ERROR_INPUT, "`perf script` found no samples: %s", complaint);
    if (!was_read)
        return ff_fail_with(error, failure);
    ff_profile *profile = sink->profile;
    if (!succeeded)
        ff_notices_add(profile->notices, FF_NOTICE_DAMAGE,
                       "%s: `perf script` failed: %s" FF_ADVICE "showing what came before",
                       profile->run.input, complaint);
    else if (said[0])
        ff_notices_add(profile->notices, FF_NOTICE_WARNING, "%s: `perf script` says: %s",
                       profile->run.input, said);
    return true;
}

static bool read_recording(ff_sink *sink, ff_input *input, GError **error)
{
    if (!sink->options->run_programs)
        return FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                       "this is perf's own recording, and no program may be started to read "
                       "it" FF_ADVICE "run `perf script -i FILE > out.perf`, and give that");
    int recording = ff_input_seekable(input, error);
    if (recording < 0)
        return false;
    struct stat status;
    if (fstat(recording, &status) == 0 && status.st_uid != 0 && status.st_uid != geteuid())
        return FF_FAIL(
            error, FF_ERROR_INPUT,
            "this recording belongs to another user, and perf reads only yours and root's" FF_ADVICE
            "if you trust it, make it yours with `chown`, or give a copy");
    /* In a pipe that nobody reads they could make perf wait for ever. */
    int complaints = ff_unnamed_file(error);
    if (complaints < 0)
        return false;
    bool was_read = run_perf(sink, recording, complaints, error);
    close(complaints);
    return was_read;
}

static ff_score probe(ff_bytes head)
{
    bool fits = ff_bytes_starts(head, "PERFILE2") || ff_bytes_starts(head, "2ELIFREP");
    return fits ? FF_SCORE_SURE : FF_SCORE_NO;
}

const ff_format ff_format_perf_data = {
    .name = "perf-data",
    .name_starts = {"perf.data"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .probe = probe,
    .read = read_recording,
};
