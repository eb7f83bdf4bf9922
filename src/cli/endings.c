#include "cli/endings.h"

#include "base/json.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static sigset_t fatal_signals;
static _Atomic(ff_signal_taker *) signal_taker;

/* A thread may take locks where a signal handler may not, so it can remove unfinished files. */
static void *await_signal(void *unused)
{
    siginfo_t signal;
    for (;;) {
        if (sigwaitinfo(&fatal_signals, &signal) < 0)
            continue;
        ff_signal_taker *taker = signal_taker;
        if (!taker)
            break;
        taker(signal.si_signo, signal.si_code == SI_KERNEL);
    }
    ff_output_abandon_all();
    pthread_sigmask(SIG_UNBLOCK, &fatal_signals, NULL);
    (void)raise(signal.si_signo);
    return unused;
}

void ff_divert_signals(ff_signal_taker *taker)
{
    /* One that is still waiting was sent while they were diverted. */
    while (!taker && sigtimedwait(&fatal_signals, NULL, &(struct timespec){0}) > 0)
        continue;
    signal_taker = taker;
}

static void prepare_for_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&fatal_signals);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        /* nohup and background jobs ask for some to be ignored. */
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&fatal_signals, numbers[i]);
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &fatal_signals, NULL);
    if (pthread_create(&thread, NULL, await_signal, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &fatal_signals, NULL);
    /* These become failed writes, after which the program cleans up as usual. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static _Noreturn void give_up(const char *cause)
{
    ff_output_abandon_all();
    (void)fprintf(stderr, "flamefold: %s; give the program more memory, or use a smaller input\n",
                  cause);
    _exit(FF_STATUS_FAILED);
}

/* GLib's only fatal errors are for want of memory or threads, and it would abort next. */
static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                           void *data)
{
    (void)domain, (void)level, (void)data;
    give_up(message);
}

/* jansson would carry on, and leave values out of a report without a word. */
static void *allocate_json(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        give_up("out of memory");
    return memory;
}

/* glibc reserves 64 MiB of addresses for each thread's heap, which `ulimit -v` counts as used. */
static void share_heap_if_limited(void)
{
#ifdef __GLIBC__
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void ff_prepare_for_sudden_endings(void)
{
    share_heap_if_limited();
    prepare_for_signals();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_fatal_error, NULL);
    json_set_alloc_funcs(allocate_json, free);
}
