/* The libFuzzer target. FLAMEFOLD_FUZZ names the parser: a format as `info` calls it, or a
 * companion. Whatever profile parses goes on through the real commands, to a drawn picture. */
#include "command/commands.h"
#include "compare/benchmarks.h"
#include "embed/carrier.h"
#include "embed/envelope.h"
#include "import/firefox/symbols.h"
#include "import/import.h"
#include "option/values.h"
#include "profile/validity.h"

#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* "@" is the fuzzed file. */
typedef struct {
    const char *name;
    const char *inputs[3];
    const char *format;
    const char *options[9]; /* names and values */
} command;

/* It numbers its stacks as the seed ghc-hp/cost-centres does. */
#define HEAP_REPORT SOURCE_DIR "/tests/fuzz/seeds/ghc-text/heap-run"

static const command profile_commands[] = {
    {"render", {"@"}, "svg", {NULL}},
    {"fold", {"@"}, "folded", {NULL}},
    {"top", {"@", "@"}, "markdown", {"collapse-recursion", "true"}},
    {"info", {"@"}, "json", {NULL}},
    {"render", {"@"}, "pdf", {"reverse", "true", "max-depth", "5"}},
    {"diff", {"@", "@"}, "svg", {"merge-cafs", "true", "min-percent", "1"}},
    {"top", {"@"}, "csv", {"by", "module", "module-depth", "1"}},
    {"render", {"@"}, "html", {"hide", "a"}},
    {"fold", {"@"}, "pprof", {"runtime", "true"}},
    {"render", {"@"}, "png", {"width", "300", "max-depth", "8"}},
    {"fold", {"@"}, "speedscope", {"threads", "true"}},
    {"top", {"@"}, "text", {"from", "1ms", "to", "1s"}},
    {"diff", {"@"}, "json", {"normalize", "true"}},
    {"render", {"@"}, "svg", {"order", "time", "width", "400"}},
    {"render", {"@"}, "trace", {NULL}},
    {"fold", {"@"}, "folded", {"order", "time"}},
    {"render", {"@"}, "svg", {"embed", "true", "width", "400"}},
    {"tree", {"@"}, "markdown", {"limit", "9"}},
    {"annotate",
     {"@"},
     "markdown",
     {"source-dir", SOURCE_DIR "/samples/src", "source-url", "{file}"}},
    {"trend", {"@", "@"}, "svg", {NULL}},
    {"heap", {"@"}, "svg", {NULL}},
    {"heap", {"@", "@"}, "text", {"by", "module"}},
    {"heap", {"@"}, "json", {"names", HEAP_REPORT}},
    {"top", {"@"}, "text", {"label", "thread=main"}},
    {"render", {"@"}, "pdf", {"note", ".=here", "bare", "true", "size", "85x60mm"}},
    {"diff", {"@", "@"}, "svg", {"side-by-side", "true", "own", "a"}},
    {"render", {"@"}, "html", {"order", "time"}},
    {"render", {"@"}, "report", {"then", "fold-libraries"}},
    /* For eventlogs alone. */
    {"latency", {"@"}, "html", {NULL}},
    {"timeline", {"@"}, "trace", {NULL}},
    {"top", {"@"}, "json", {"metric", "live"}},
    {"timeline", {"@"}, "svg", {NULL}},
    {"timeline", {"@"}, "text", {NULL}},
    {"timeline", {"@"}, "json", {"window", "WINDOW"}},
    {"timeline", {"@"}, "pdf", {"buckets", "7"}},
};
#define EVENTLOG_COMMANDS 7

#define SMALL_LOG SOURCE_DIR "/tests/fuzz/seeds/ghc-eventlog/server"
static const command script_commands[] = {
    {"timeline", {SMALL_LOG}, "text", {"script-totals", "@"}},
    {"timeline", {SMALL_LOG}, "svg", {"script-timed", "@", "buckets", "20"}},
};

/* The one parser that finds its file by the name wants this ending. */
#define ENDING ".syms.json"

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
    for (const char *const *option = c->options; *option; option += 2)
        if (!ff_settings_set(&settings, ff_option_find(option[0]), resolved(option[1]), NULL))
            abort();
    ff_job job = {.settings = &settings,
                  .inputs = (char *[]){resolved(c->inputs[0]), resolved(c->inputs[1]), NULL},
                  .typesetter = &typesetter};
    g_autoptr(ff_output) output = ff_output_open("/dev/null", NULL);

    g_autoptr(GError) error = NULL;
    bool done = ff_command_write(ff_command_find(c->name), &job, c->format, output, &error);
    /* A failure must say why, and a success must not. */
    if (done == (error != NULL))
        abort();
}

static void check_validity(ff_bytes bytes, bool ordered)
{
    g_autoptr(ff_input) input = ff_input_from_memory("in", bytes);
    g_autoptr(ff_profile) profile =
        ff_import(input, &(ff_import_options){.ordered = ordered}, NULL);
    if (profile && ff_profile_flaw(profile))
        g_error("%s", ff_profile_flaw(profile));
}

/* The encoded profile inside a picture, or NULL. */
static GBytes *contents_of(ff_bytes picture)
{
    g_autoptr(GBytes) payload = ff_carrier_read(picture, NULL);
    return payload ? ff_envelope_open(ff_bytes_in(payload), NULL) : NULL;
}

/* No changed payload would pass its checksum, so mostly the contents are changed and sealed anew.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GBytes) contents = NULL;
    if (seed % 4 && g_strcmp0(g_getenv("FLAMEFOLD_FUZZ"), "embedded") == 0)
        contents = contents_of((ff_bytes){(const char *)data, size});
    if (!contents || g_bytes_get_size(contents) > room)
        return LLVMFuzzerMutate(data, size, room);
    g_autofree uint8_t *changed = g_malloc(room);
    memcpy(changed, ff_bytes_in(contents).data, g_bytes_get_size(contents));
    size_t length = LLVMFuzzerMutate(changed, g_bytes_get_size(contents), room);
    g_autoptr(GBytes) payload = ff_envelope_seal((ff_bytes){(const char *)changed, length}, NULL);
    g_autoptr(ff_output) picture = ff_output_to_memory();
    ff_carrier_write(ff_bytes_of("<svg xmlns=''></svg>"), ff_bytes_in(payload), picture);
    ff_bytes bytes = ff_output_bytes(picture);
    memcpy(data, bytes.data, MIN(bytes.length, room));
    return MIN(bytes.length, room);
}

static void read_script(size_t size)
{
    run(&script_commands[size % G_N_ELEMENTS(script_commands)]);
}

static void read_go_test(size_t size)
{
    (void)size;
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_autoptr(ff_benchmarks) report = ff_benchmarks_new();
    g_autoptr(ff_benchmarks) all = ff_benchmarks_new();
    if (ff_benchmarks_read(report, path, notices, NULL))
        ff_benchmarks_add(all, report, NULL);
}

static void read_samply_symbols(size_t size)
{
    (void)size;
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(ENDING));
    g_autofree char *profile = g_strconcat(stem, ".json", NULL);
    ff_samply_symbols symbols = {0};
    ff_symbol symbol = {.text = ff_bytes_of("0x1a2b")};
    if (ff_samply_symbols_read(&symbols, profile, NULL))
        ff_samply_name(&symbols, ff_bytes_of("7B3A7FF8EC85E7FC6226E7540BDC6DFF0"), &symbol);
    ff_samply_symbols_clear(&symbols);
}

/* The files that are read with a profile, and are none themselves. */
static const struct {
    const char *name;
    void (*read)(size_t size);
} companions[] = {
    {"script", read_script},
    {"go-test", read_go_test},
    {"samply-symbols", read_samply_symbols},
};

static const ff_format *format_named(const char *name)
{
    for (const ff_format *const *format = ff_formats; *format; format++)
        if (g_strcmp0((*format)->name, name) == 0)
            return *format;
    g_error("set FLAMEFOLD_FUZZ to the name of a folder of seeds");
}

static void save(ff_bytes bytes)
{
    if (!path) {
        /* GLib reports misuse, such as text that is not UTF-8, and goes on; here that is a finding.
         */
        g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
        if (close(g_file_open_tmp("flamefold-fuzz-XXXXXX" ENDING, &path, NULL)) != 0 ||
            atexit(remove_file) != 0)
            abort();
    }
    if (!g_file_set_contents_full(path, bytes.data, (gssize)bytes.length,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *parser = g_getenv("FLAMEFOLD_FUZZ");
    ff_bytes bytes = {(const char *)data, size};
    for (size_t i = 0; i < G_N_ELEMENTS(companions); i++) {
        if (g_strcmp0(companions[i].name, parser) != 0)
            continue;
        save(bytes);
        companions[i].read(size);
        return 0;
    }
    if (!format_named(parser)->probe((ff_bytes){bytes.data, MIN(size, FF_PROBE_BYTES)}))
        return 0;
    save(bytes);
    check_validity(bytes, size % 2);
    size_t count = G_N_ELEMENTS(profile_commands);
    count -= g_strcmp0(parser, "ghc-eventlog") == 0 ? 0 : EVENTLOG_COMMANDS;
    /* One command for each input keeps runs short, and its size picks which, so that it repeats. */
    run(&profile_commands[size % count]);
    return 0;
}
