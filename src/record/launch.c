#include "record/launch.h"

#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE_US G_USEC_PER_SEC

static GMutex lock;
static pid_t running; /* or 0. It is not reaped until this is cleared, so it names no other. */

ff_launch ff_launch_of(char *const *variables)
{
    return (ff_launch){.words = g_ptr_array_new_with_free_func(g_free),
                       .variables = g_strdupv((char **)variables),
                       .input = -1};
}

void ff_launch_clear(ff_launch *launch)
{
    g_ptr_array_unref(launch->words);
    g_strfreev(launch->variables);
    if (launch->transcript)
        g_string_free(launch->transcript, TRUE);
}

void ff_launch_add(ff_launch *launch, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(launch->words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void ff_launch_add_all(ff_launch *launch, char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(launch->words, g_strdup(*words));
}

static GStrv environment_of(const ff_launch *launch)
{
    GStrv environment = g_get_environ();
    for (char **variable = launch->variables; *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    return environment;
}

void ff_launch_prepend(ff_launch *launch, const char *name, const char *value,
                       const char *separator)
{
    g_auto(GStrv) environment = environment_of(launch);
    const char *old = g_environ_getenv(environment, name);
    g_autofree char *both = g_strjoin(separator, value, old && old[0] ? old : NULL, NULL);
    launch->variables = g_environ_setenv(launch->variables, name, both, TRUE);
}

static void append_quoted(GString *text, const char *word)
{
    bool is_plain = g_regex_match_simple("^[A-Za-z0-9_@%+=:,./-]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(text, "%s ", quoted);
}

char *ff_launch_text(const ff_launch *launch)
{
    GString *text = g_string_new(NULL);
    for (char **variable = launch->variables; *variable; variable++) {
        const char *value = strchr(*variable, '=') + 1;
        g_string_append_len(text, *variable, value - *variable);
        append_quoted(text, value);
    }
    for (guint i = 0; i < launch->words->len; i++)
        append_quoted(text, launch->words->pdata[i]);
    return g_strchomp(g_string_free(text, FALSE));
}

/* This process blocks some signals and ignores others, and a child would inherit both. */
static void restore_signals(posix_spawnattr_t *attributes)
{
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

/* Returns an errno. Unlike GLib's, this call hands no file to a shell. */
static int start(const ff_launch *launch, int output)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    restore_signals(&attributes);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (launch->input >= 0)
        posix_spawn_file_actions_adddup2(&actions, launch->input, STDIN_FILENO);
    if (output >= 0)
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    g_autofree char **words = g_new0(char *, launch->words->len + 1);
    memcpy(words, launch->words->pdata, launch->words->len * sizeof *words);
    g_auto(GStrv) environment = environment_of(launch);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    int failure = posix_spawnp(&running, words[0], &actions, &attributes, words, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static void transcribe(int source, GString *transcript)
{
    g_autoptr(ff_output) output = ff_output_open("-", NULL);
    char bytes[4096];
    for (ssize_t count; (count = read(source, bytes, sizeof bytes)) > 0;) {
        g_string_append_len(transcript, bytes, count);
        if (!output)
            continue;
        ff_output_write(output, bytes, (size_t)count);
        ff_output_flush(output, NULL);
    }
}

static int await_end(void)
{
    siginfo_t ending;
    while (waitid(P_PID, (id_t)running, &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR)
        continue;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    int status = 0;
    waitpid(running, &status, 0);
    running = 0;
    return status;
}

bool ff_launch_run(const ff_launch *launch, int *status, GError **error)
{
    /* If this process was started with the signal ignored, no status would be kept for it. */
    (void)signal(SIGCHLD, SIG_DFL);
    int ends[2] = {-1, -1};
    bool is_piped = launch->transcript && pipe2(ends, O_CLOEXEC) == 0;
    int failure = launch->transcript && !is_piped ? errno : start(launch, ends[1]);
    if (is_piped) {
        close(ends[1]);
        transcribe(ends[0], launch->transcript);
        close(ends[0]);
    }
    if (failure)
        return FF_FAIL(error, FF_ERROR_INPUT, "cannot start %s: %s",
                       (const char *)launch->words->pdata[0], g_strerror(failure));
    *status = await_end();
    return true;
}

void ff_launch_pass_on(int signal)
{
    g_usleep(GRACE_US);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (running)
        kill(running, signal);
}
