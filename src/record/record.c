#include "record/record.h"

#include "base/limit.h"
#include "record/profilers.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUNS_TO_COMPARE 5
#define PATIENCE_FOR_INPUT_MS 1000

typedef struct {
    ff_program *program;
    ff_launch launch;
    char *folder; /* of its runs, or NULL if there is only one run */
} side;

typedef struct {
    const ff_job *job;
    const ff_profiler *profiler;
    ff_workspace *workspace;
    side sides[2]; /* the baseline comes first */
    size_t side_count;
    int runs;     /* of each side */
    char *folder; /* that holds the sides', or NULL */
    int input;    /* what each run reads from `input_start` on, or -1 to leave it to them */
    off_t input_start;
    GStrvBuilder *kept;
    GError *failure;
} recorder;

/* What the thread that takes signals shares. */
static struct {
    GMutex lock;
    char *signal_file; /* for src/record/hooks/signals.cjs, or NULL */
    int was_signalled;
} shared;

void ff_record_take_signal(int signal, bool is_from_terminal)
{
    g_atomic_int_set(&shared.was_signalled, true);
    g_mutex_lock(&shared.lock);
    if (shared.signal_file && signal != SIGHUP)
        g_file_set_contents(shared.signal_file, signal == SIGINT ? "SIGINT" : "SIGTERM", -1, NULL);
    g_mutex_unlock(&shared.lock);
    if (!is_from_terminal)
        ff_launch_pass_on(signal);
}

/* Takes over `path`. */
static void set_signal_file(char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&shared.lock);
    g_free(shared.signal_file);
    shared.signal_file = path;
}

static void recorder_clear(recorder *r)
{
    set_signal_file(NULL);
    for (size_t i = 0; i < r->side_count; i++) {
        ff_program_free(r->sides[i].program);
        ff_launch_clear(&r->sides[i].launch);
        /* This removes only a folder that is empty. */
        if (r->sides[i].folder)
            rmdir(r->sides[i].folder);
        g_free(r->sides[i].folder);
    }
    if (r->folder)
        rmdir(r->folder);
    g_free(r->folder);
    if (r->input > STDIN_FILENO)
        close(r->input);
    g_clear_pointer(&r->workspace, ff_workspace_free);
    g_strv_builder_unref(r->kept);
    g_clear_error(&r->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(recorder, recorder_clear)

G_GNUC_PRINTF(2, 3) static void tell(const recorder *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    r->job->listener.warning(text);
}

static bool add_side(recorder *r, char *const *command, GError **error)
{
    ff_program *program = ff_program_find(command, error);
    if (!program)
        return false;
    r->sides[r->side_count++] =
        (side){.program = program, .launch = ff_launch_of(program->variables)};
    const ff_profiler *profiler = ff_choose_profiler(r->job->settings->profiler, program, error);
    if (profiler && r->profiler && profiler != r->profiler)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "one command is for %s and the other for %s, whose figures cannot be "
                       "compared" FF_ADVICE "build both in the same way, or choose with --profiler",
                       r->profiler->title, profiler->title);
    r->profiler = profiler;
    return profiler != NULL;
}

static bool add_sides(recorder *r, GError **error)
{
    const char *against = r->job->settings->against;
    g_auto(GStrv) baseline = NULL;
    g_autoptr(GError) problem = NULL;
    if (against && !g_shell_parse_argv(against, NULL, &baseline, &problem))
        return FF_FAIL(error, FF_ERROR_USAGE, "--against takes a command: %s", problem->message);
    return (!baseline || add_side(r, baseline, error)) && add_side(r, r->job->inputs, error);
}

static bool prepare_sides(recorder *r, GError **error)
{
    const ff_profiler *profiler = r->profiler;
    r->workspace = ff_workspace_new(error);
    if (!r->workspace)
        return false;
    set_signal_file(g_build_filename(r->workspace->scratch, "signal", NULL));
    if (profiler->hook &&
        !ff_workspace_add_hook(r->workspace, profiler->hook_path, profiler->hook, error))
        return false;
    for (side *s = r->sides; s < r->sides + r->side_count; s++) {
        ff_launch_add_all(&s->launch, s->program->env);
        if (!profiler->prepare(&s->launch, s->program, r->workspace, error))
            return false;
    }
    return true;
}

/* Of the script, or else of the program; never one of their arguments, since pictures show it. */
static char *name_of_recording(const recorder *r)
{
    const ff_program *program = r->sides[r->side_count - 1].program;
    char **word = program->words;
    const char *interpreter = r->profiler->interpreter;
    if (interpreter && ff_program_is_called(program, interpreter) && word[1]) {
        bool is_named_next = strcmp(word[1], "-m") == 0 || strcmp(word[1], "-jar") == 0;
        if (is_named_next && word[2])
            word += 2;
        else if (word[1][0] != '-')
            word += 1;
    }
    g_autofree char *whole = g_canonicalize_filename(*word, NULL);
    return g_path_get_basename(whole);
}

static bool make_folders(recorder *r, GError **error)
{
    g_autofree char *name = name_of_recording(r);
    r->folder = ff_make_new_folder(name, ".runs", error);
    if (!r->folder)
        return false;
    if (r->side_count == 1) {
        r->sides[0].folder = g_strdup(r->folder);
        return true;
    }
    for (size_t i = 0; i < r->side_count; i++) {
        g_autofree char *stem = g_build_filename(r->folder, i == 0 ? "before" : "after", NULL);
        r->sides[i].folder = ff_make_new_folder(stem, "", error);
        if (!r->sides[i].folder)
            return false;
    }
    return true;
}

static bool copy_input(int copy, GError **error)
{
    char bytes[1 << 16];
    size_t copied = 0;
    while (!g_atomic_int_get(&shared.was_signalled)) {
        ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
        if (count == 0)
            break;
        if (count < 0 || write(copy, bytes, (size_t)count) != count)
            return FF_FAIL(error, FF_ERROR_INPUT, "cannot copy standard input for the runs: %s",
                           g_strerror(errno));
        copied += (size_t)count;
        if (copied > FF_MAX_DOCUMENT_BYTES)
            return FF_FAIL(error, FF_ERROR_LIMIT,
                           "standard input is over %zu MiB, which is the limit for a pipe" FF_ADVICE
                           "give it as a file",
                           FF_MAX_DOCUMENT_BYTES >> 20);
    }
    return true;
}

/* Every run must get the same input, and the first would empty a pipe. One that stays silent, as
 * that of a CI job may, would never end. */
static bool share_input(recorder *r, GError **error)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || S_ISCHR(status.st_mode))
        return true;
    if (S_ISREG(status.st_mode)) {
        r->input = STDIN_FILENO;
        r->input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
        return true;
    }
    r->input = ff_unnamed_file(error);
    if (r->input < 0)
        return false;
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, PATIENCE_FOR_INPUT_MS) > 0)
        return copy_input(r->input, error);
    tell(r, "standard input is silent, so the runs get none; give a slow source's as a file");
    return true;
}

static void note_ending(recorder *r, const side *s, int status)
{
    const char *name = s->program->words[0];
    bool is_one_of_many = r->folder != NULL;
    if (WIFSIGNALED(status))
        ff_set_error(&r->failure, FF_ERROR_INPUT, "%s ended by a signal: %s", name,
                     g_strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != 0)
        ff_set_error(&r->failure, FF_ERROR_INPUT, "%s ended with status %d", name,
                     WEXITSTATUS(status));
    else if (is_one_of_many && g_atomic_int_get(&shared.was_signalled))
        ff_set_error(&r->failure, FF_ERROR_INPUT, "%s was interrupted", name);
    if (r->failure && r->side_count == 2 && s == r->sides)
        g_prefix_error(&r->failure, "--against: ");
}

/* A failed run stays out of the folders that are compared. */
static char *stem_of_run(const recorder *r, const side *s, int run)
{
    if (!r->folder)
        return name_of_recording(r);
    if (r->failure)
        return g_build_filename(r->folder, "failed", NULL);
    return g_strdup_printf("%s/%03d", s->folder, run);
}

static bool keep_run(recorder *r, const side *s, int run, GError **error)
{
    const ff_profiler *profiler = r->profiler;
    g_auto(GStrv) profiles = ff_workspace_profiles(r->workspace, profiler->extension);
    if (!profiles[0])
        return FF_FAIL(error, FF_ERROR_INPUT, "%s%s%s wrote no profile" FF_ADVICE "%s",
                       r->failure ? r->failure->message : "", r->failure ? ", and " : "",
                       profiler->title, profiler->advise());
    g_autofree char *stem = stem_of_run(r, s, run);
    g_autofree char *path =
        ff_keep_profiles(profiles, stem, profiler->extension, s->launch.transcript, error);
    if (!path)
        return false;
    g_strv_builder_add(r->kept, path);
    if (!r->folder || r->failure)
        tell(r, "the profile is in %s", path);
    return true;
}

static bool record_run(recorder *r, side *s, int run, GError **error)
{
    if (g_atomic_int_get(&shared.was_signalled))
        return FF_FAIL(error, FF_ERROR_INPUT, "the recording was interrupted");
    if (run == 1) {
        g_autofree char *command = ff_launch_text(&s->launch);
        tell(r, "recording with %s: %s", r->profiler->title, command);
    }
    if (r->folder)
        tell(r, "run %d of %d, for %s", run, r->runs, s->folder);
    s->launch.input = r->input;
    if (r->input >= 0)
        lseek(r->input, r->input_start, SEEK_SET);
    if (s->launch.transcript)
        g_string_truncate(s->launch.transcript, 0);
    int status;
    if (!ff_launch_run(&s->launch, &status, error))
        return false;
    note_ending(r, s, status);
    return keep_run(r, s, run, error);
}

/* The sides take turns, so that the machine's drift falls on both. */
static bool record_runs(recorder *r, GError **error)
{
    for (int run = 1; run <= r->runs; run++)
        for (size_t i = 0; i < r->side_count && !r->failure; i++)
            if (!record_run(r, &r->sides[i], run, error))
                return false;
    if (r->failure && r->side_count == 2)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s, so nothing was compared", r->failure->message);
    return true;
}

static bool get_ready(recorder *r, GError **error)
{
    if (!add_sides(r, error) || !prepare_sides(r, error))
        return false;
    if (access(".", W_OK) != 0)
        return FF_FAIL(error, FF_ERROR_OUTPUT, "cannot keep a profile in the current folder: %s",
                       g_strerror(errno));
    if (r->runs == 1 && r->side_count == 1)
        return true;
    return share_input(r, error) && make_folders(r, error);
}

bool ff_record(const ff_job *job, ff_recording *recording, GError **error)
{
    const ff_settings *settings = job->settings;
    int usual_runs = settings->against ? RUNS_TO_COMPARE : 1;
    g_auto(recorder) r = {.job = job,
                          .runs = settings->runs ? settings->runs : usual_runs,
                          .input = -1,
                          .kept = g_strv_builder_new()};
    if (!get_ready(&r, error) || !record_runs(&r, error))
        return false;
    recording->failure = g_steal_pointer(&r.failure);
    if (settings->against)
        recording->kept = g_strdupv((char *[]){r.sides[0].folder, r.sides[1].folder, NULL});
    else
        recording->kept = g_strv_builder_end(r.kept);
    return true;
}

void ff_recording_clear(ff_recording *recording)
{
    g_strfreev(recording->kept);
    g_clear_error(&recording->failure);
}
