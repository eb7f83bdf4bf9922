#include "record/profilers.h"

static bool holds(ff_bytes bytes, const char *part, size_t length)
{
    return memmem(bytes.data, bytes.length, part, length) != NULL;
}

/* ---- GHC ---- */

/* The runtime holds the answers to `+RTS --info`, and the name of its "way" is among them. */
static bool suits_ghc(const ff_program *program)
{
    static const char *const ways[] = {"", "_thr", "_debug", "_thr_debug"};
    ff_bytes bytes = ff_program_bytes(program);
    if (!holds(bytes, "RTS way", strlen("RTS way")))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *way = g_strconcat("rts", ways[i], "_p", NULL);
        if (holds(bytes, way, strlen(way) + 1))
            return true;
    }
    return false;
}

static bool prepare_ghc(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                        GError **error)
{
    if (strpbrk(places->profiles, " \t\n"))
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "GHC's runtime cannot be given a folder with a space in its name" FF_ADVICE
                       "set TMPDIR to one without");
    g_autofree char *flags = g_strconcat("-P -po", places->profiles, "/run", NULL);
    ff_launch_prepend(launch, "GHCRTS", flags, " ");
    ff_launch_add_all(launch, program->words);
    return true;
}

static const char *advise_ghc(void)
{
    return "build it with `ghc -prof -fprof-auto -rtsopts` or `cabal build --enable-profiling`, "
           "and stop it with SIGINT if it does not end";
}

/* ---- Node ---- */

#define NODE "node|nodejs"

/* Before Node 22.15, NODE_OPTIONS may not hold these flags. */
static bool prepare_node(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                         GError **error)
{
    (void)error;
    bool is_script = ff_program_is_run_by(program, NODE);
    char *const *node = is_script ? program->interpreter : program->words;
    ff_launch_add(launch, "%s", node[0]);
    ff_launch_add(launch, "--cpu-prof");
    ff_launch_add(launch, "--cpu-prof-dir=%s", places->profiles);
    ff_launch_add(launch, "--require=%s", places->hook);
    ff_launch_add_all(launch, node + 1);
    if (is_script) {
        ff_launch_add(launch, "%s", program->path);
        ff_launch_add_all(launch, program->words + 1);
    }
    return true;
}

static const char *advise_node(void)
{
    return "Node writes it as it exits, but not if it crashes or gets SIGKILL";
}

/* ---- Python ---- */

static bool prepare_python(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                           GError **error)
{
    (void)error;
    g_autofree char *folder = g_path_get_dirname(places->hook);
    ff_launch_prepend(launch, "PYTHONPATH", folder, ":");
    ff_launch_add_all(launch, program->words);
    return true;
}

static const char *advise_python(void)
{
    return "it needs Python 3.7 or later without -E, -I or -S, and is written as Python exits";
}

/* ---- Java ---- */

/* Without DebugNonSafepoints, a sample in inlined code goes to the wrong method. */
static bool prepare_java(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                         GError **error)
{
    (void)error;
    g_autofree char *flags = g_strdup_printf(
        "\"-XX:StartFlightRecording=settings=%s,filename=%s\" -Xlog:jfr+startup=off "
        "-XX:FlightRecorderOptions=stackdepth=2048 -XX:+UnlockDiagnosticVMOptions "
        "-XX:+DebugNonSafepoints",
        places->hook, places->profiles);
    ff_launch_prepend(launch, "JAVA_TOOL_OPTIONS", flags, " ");
    ff_launch_add_all(launch, program->words);
    return true;
}

static const char *advise_java(void)
{
    return "it needs Java 11 or later with the module jdk.jfr, and is written as the JVM shuts "
           "down";
}

/* ---- Go ---- */

/* The linker puts its note, of type 4 and owner "Go", in the first page. */
static bool is_built_by_go(const ff_program *program)
{
    static const char note[] = "\4\0\0\0Go\0";
    ff_bytes head = ff_program_bytes(program);
    head.length = MIN(head.length, 4096);
    return holds(head, note, sizeof note);
}

/* `go test`, or what `go test -c` made. */
static bool suits_go(const ff_program *program)
{
    if (ff_program_is_called(program, "go"))
        return g_strcmp0(program->words[1], "test") == 0;
    return ff_program_is_called(program, ".*\\.test") && is_built_by_go(program);
}

/* Of the words that must come before any flag: the program, "test", and -C with its folder. */
static size_t count_go_opening(char *const *words)
{
    if (g_strcmp0(words[1], "test") != 0)
        return 1;
    if (words[2] && g_str_has_prefix(words[2], "-C="))
        return 3;
    return g_strcmp0(words[2], "-C") == 0 && words[3] ? 4 : 2;
}

static bool prepare_go(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                       GError **error)
{
    (void)error;
    size_t opening = count_go_opening(program->words);
    for (size_t i = 0; i < opening; i++)
        ff_launch_add(launch, "%s", program->words[i]);
    ff_launch_add(launch, "-test.cpuprofile=%s/run.pprof", places->profiles);
    /* Otherwise the test's binary is left in the current folder. */
    if (opening > 1)
        ff_launch_add(launch, "-o=%s/run.test", places->scratch);
    ff_launch_add_all(launch, program->words + opening);
    /* A benchmark runs for a fixed time, so only its output tells how fast it was. */
    for (char **word = program->words; *word && !launch->transcript; word++)
        if (g_regex_match_simple("^--?(test\\.)?bench(=|$)", *word, G_REGEX_RAW, 0))
            launch->transcript = g_string_new(NULL);
    return true;
}

static const char *advise_go(void)
{
    return "name one package that has tests, and let them end: a panic or Ctrl-C leaves none";
}

/* ---- perf ---- */

static bool suits_all(const ff_program *program)
{
    (void)program;
    return true;
}

static const char *command_to_install_perf(void)
{
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_ID);
    g_autofree char *apt = g_find_program_in_path("apt-get");
    g_autofree char *pacman = g_find_program_in_path("pacman");
    if (g_strcmp0(system, "debian") == 0)
        return "sudo apt-get install linux-perf";
    if (apt || g_strcmp0(system, "ubuntu") == 0)
        return "sudo apt-get install linux-tools-generic linux-tools-$(uname -r)";
    return pacman ? "sudo pacman -S perf" : "sudo dnf install perf";
}

/* Most compilers leave out frame pointers, so perf copies the top of the stack to unwind it later.
 * Go keeps them, and has no tables for that. An odd rate keeps out of step with timers. */
static bool prepare_perf(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                         GError **error)
{
    g_autofree char *perf = g_find_program_in_path("perf");
    if (!perf)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s is recorded with perf, which is not installed" FF_ADVICE "run `%s`",
                       program->words[0], command_to_install_perf());
    ff_launch_add_all(launch, (char *[]){"perf", "record", "-e", "cpu-clock", "-F", "499", NULL});
    ff_launch_add(launch, "--call-graph=%s", is_built_by_go(program) ? "fp" : "dwarf,16384");
    /* Only root may ask for the kernel's part of a stack, and perf does not always do without. */
    ff_launch_add(launch, "--user-callchains");
    ff_launch_add(launch, "--output=%s/run.perf.data", places->profiles);
    ff_launch_add(launch, "--");
    ff_launch_add_all(launch, program->words);
    return true;
}

/* Up to level 2, anyone may sample their own programs. */
static const char *advise_perf(void)
{
    g_autofree char *level = NULL;
    if (g_file_get_contents("/proc/sys/kernel/perf_event_paranoid", &level, NULL, NULL) &&
        g_ascii_strtoll(level, NULL, 10) > 2)
        return "allow it with `sudo sysctl kernel.perf_event_paranoid=2`";
    return "a container allows it if it was started with `docker run --cap-add PERFMON`";
}

/* The first that suits a program is chosen. */
static const ff_profiler profilers[] = {
    {
        .name = "node",
        .title = "Node's profiler",
        .extension = ".cpuprofile",
        .interpreter = NODE,
        .hook = ff_hook_signals_cjs,
        .hook_path = "node_modules/flamefold-signals.cjs",
        .prepare = prepare_node,
        .advise = advise_node,
    },
    {
        .name = "python",
        .title = "cProfile",
        .extension = ".pstats",
        .interpreter = "python[0-9.]*[dt]?",
        .hook = ff_hook_sitecustomize_py,
        .hook_path = "site-packages/sitecustomize.py",
        .prepare = prepare_python,
        .advise = advise_python,
    },
    {
        .name = "java",
        .title = "Java's flight recorder",
        .extension = ".jfr",
        .interpreter = "java",
        .hook = ff_hook_events_jfc,
        .hook_path = "events.jfc",
        .prepare = prepare_java,
        .advise = advise_java,
    },
    {
        .name = "go",
        .title = "Go's profiler",
        .extension = ".pprof",
        .suits = suits_go,
        .prepare = prepare_go,
        .advise = advise_go,
    },
    {
        .name = "ghc",
        .title = "GHC's profiler",
        .extension = ".prof",
        .suits = suits_ghc,
        .prepare = prepare_ghc,
        .advise = advise_ghc,
    },
    {
        .name = "perf",
        .title = "perf",
        .extension = ".perf.data",
        .suits = suits_all,
        .prepare = prepare_perf,
        .advise = advise_perf,
    },
};

static const ff_profiler *profiler_named(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(profilers); i++) {
        if (strcmp(profilers[i].name, name) == 0)
            return &profilers[i];
        g_string_append_printf(names, "%s%s", i ? "|" : "", profilers[i].name);
    }
    ff_set_error(error, FF_ERROR_USAGE, "--profiler takes %s, not '%s'", names->str, name);
    return NULL;
}

static bool suits(const ff_profiler *profiler, const ff_program *program)
{
    if (!profiler->interpreter)
        return profiler->suits(program);
    return ff_program_is_called(program, profiler->interpreter) ||
           ff_program_is_run_by(program, profiler->interpreter);
}

const ff_profiler *ff_choose_profiler(const char *name, const ff_program *program, GError **error)
{
    if (name)
        return profiler_named(name, error);
    /* The profile would be of the tool, or of a runtime's insides. */
    if (ff_program_is_called(program, "npm|npx|yarn|pnpm|cabal|stack")) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "%s only starts your program" FF_ADVICE
                     "record the command that it runs, or insist with --profiler",
                     program->words[0]);
        return NULL;
    }
    const ff_profiler *profiler = profilers;
    while (!suits(profiler, program))
        profiler++;
    return profiler;
}
