/* The libFuzzer target. FLAMEFOLD_FUZZ names the parser: a format as `info` calls it, or "script".
 * Whatever parses goes on through the real commands, to a drawn picture. */
#include "import/format.h"
#include "job/job.h"

#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* "@" is the fuzzed file. */
typedef struct {
    bool (*run)(ff_job *job, GError **error);
    const char *inputs[3];
    const char *options[9]; /* names and values */
} command;

static const command profile_commands[] = {
    {ff_job_render, {"@"}, {"format", "svg"}},
    {ff_job_fold, {"@"}, {"format", "folded"}},
    {ff_job_top, {"@", "@"}, {"format", "markdown", "collapse-recursion", "true"}},
    {ff_job_info, {"@"}, {"format", "json"}},
    {ff_job_render, {"@"}, {"format", "pdf", "reverse", "true", "max-depth", "5"}},
    {ff_job_diff, {"@", "@"}, {"format", "svg", "merge-cafs", "true", "min-percent", "1"}},
    {ff_job_top, {"@"}, {"format", "csv", "by", "module", "module-depth", "1"}},
    {ff_job_render, {"@"}, {"format", "html", "hide", "a"}},
    {ff_job_fold, {"@"}, {"format", "pprof", "runtime", "true"}},
    {ff_job_render, {"@"}, {"format", "png", "width", "300", "max-depth", "8"}},
    {ff_job_fold, {"@"}, {"format", "speedscope", "threads", "true"}},
    {ff_job_top, {"@"}, {"format", "text", "from", "1ms", "to", "1s"}},
    {ff_job_diff, {"@"}, {"format", "json", "normalize", "true"}},
    /* For eventlogs alone. */
    {ff_job_timeline, {"@"}, {"format", "svg"}},
    {ff_job_timeline, {"@"}, {"format", "text"}},
    {ff_job_timeline, {"@"}, {"format", "json", "window", "WINDOW"}},
    {ff_job_timeline, {"@"}, {"format", "pdf", "buckets", "7"}},
};
#define EVENTLOG_COMMANDS 4

#define SMALL_LOG SOURCE_DIR "/tests/fuzz/seeds/ghc-eventlog/server"
static const command script_commands[] = {
    {ff_job_timeline, {SMALL_LOG}, {"format", "text", "script-totals", "@"}},
    {ff_job_timeline, {SMALL_LOG}, {"format", "svg", "script-timed", "@", "buckets", "20"}},
};

static char *path;
static ff_typesetter *typesetter;

static void remove_file(void)
{
    unlink(path);
}

static char *resolved(const char *word)
{
    return word && strcmp(word, "@") == 0 ? path : (char *)word;
}

static void run(const command *c)
{
    g_auto(ff_settings) settings = {0};
    ff_settings_init(&settings);
    ff_settings_set(&settings, ff_option_find("output"), "/dev/null", NULL);
    for (const char *const *option = c->options; *option; option += 2)
        if (!ff_settings_set(&settings, ff_option_find(option[0]), resolved(option[1]), NULL))
            abort();
    ff_job job = {.settings = &settings,
                  .inputs = (char *[]){resolved(c->inputs[0]), resolved(c->inputs[1]), NULL},
                  .typesetter = typesetter};
    g_autoptr(GError) error = NULL;
    /* A failure must say why, and a success must not. */
    if (c->run(&job, &error) == (error != NULL))
        abort();
    typesetter = job.typesetter;
}

static const ff_format *format_named(const char *name)
{
    for (const ff_format *const *format = ff_formats; *format; format++)
        if (g_strcmp0((*format)->name, name) == 0)
            return *format;
    g_error("set FLAMEFOLD_FUZZ to a format's name or to script");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *parser = g_getenv("FLAMEFOLD_FUZZ");
    bool is_script = g_strcmp0(parser, "script") == 0;
    ff_bytes bytes = {(const char *)data, size};
    if (!is_script &&
        !format_named(parser)->probe((ff_bytes){bytes.data, MIN(size, FF_PROBE_BYTES)}))
        return 0;
    if (!path) {
        /* GLib reports misuse, such as text that is not UTF-8, and goes on; here that is a finding.
         */
        g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
        if (close(g_file_open_tmp("flamefold-fuzz-XXXXXX", &path, NULL)) != 0 ||
            atexit(remove_file) != 0)
            abort();
    }
    if (!g_file_set_contents_full(path, bytes.data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                  0600, NULL))
        abort();
    size_t count = is_script ? G_N_ELEMENTS(script_commands) : G_N_ELEMENTS(profile_commands);
    count -= is_script || g_strcmp0(parser, "ghc-eventlog") == 0 ? 0 : EVENTLOG_COMMANDS;
    /* One command for each input keeps runs short, and its size picks which, so that it repeats. */
    run(&(is_script ? script_commands : profile_commands)[size % count]);
    return 0;
}
