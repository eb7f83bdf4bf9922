#include "support.h"

#include "import/files.h"

#define BYTES(literal) ((ff_bytes){literal, sizeof(literal) - 1})

static const char *refusal_of(ff_bytes bytes)
{
    const char *error = NULL;
    CHECK(!import_bytes(bytes, NULL, &error));
    return error;
}

/* The name of the file's format, after checking that no other probe is as sure. */
static const char *sole_claimant(const char *path)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, NULL);
    const ff_format *found = ff_import_format_of(input);
    if (!found)
        fail(__FILE__, __LINE__, "%s is not recognised", path);
    ff_bytes head = ff_probe_head(input);
    for (const ff_format *const *other = ff_formats; *other; other++)
        if (*other != found && (*other)->probe(head) >= found->probe(head))
            fail(__FILE__, __LINE__, "%s is claimed by %s and %s", path, found->name,
                 (*other)->name);
    return found->name;
}

TEST(every_format_has_seeds_that_only_it_claims)
{
    for (const ff_format *const *format = ff_formats; *format; format++) {
        /* perf itself parses that one. */
        if (strcmp((*format)->name, "perf-data") == 0)
            continue;
        const char *folder = source_path(text_of("tests/fuzz/seeds/%s", (*format)->name));
        g_autoptr(GDir) seeds = g_dir_open(folder, 0, NULL);
        if (!seeds)
            fail(__FILE__, __LINE__, "%s is missing", folder);
        for (const char *seed; (seed = g_dir_read_name(seeds));)
            CHECK_TEXT(sole_claimant(text_of("%s/%s", folder, seed)), (*format)->name);
    }
}

TEST(every_sample_is_claimed_by_one_format)
{
    g_autoptr(GDir) samples = g_dir_open(source_path("samples"), 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(samples));) {
        const char *path = source_path(text_of("samples/%s", name));
        if (g_file_test(path, G_FILE_TEST_IS_DIR) || !ff_import_knows_extension(name))
            continue;
        sole_claimant(path);
        count++;
    }
    CHECK(count >= 9);
}

TEST(a_format_that_is_not_read_is_named_with_a_way_out)
{
    const struct {
        ff_bytes start;
        const char *words;
    } files[] = {
        {BYTES("2026-01-01 09:13:23\nFull thread dump OpenJDK 64-Bit Server VM:\n"),
         "as jstack prints; convert it with `stackcollapse-jstack.pl"},
        {BYTES("Analysis of sampling demo (pid 100) every 1 millisecond\n\nCall graph:\n"
               "    30 Thread_1\n    + 30 main  (in demo) + 41  [0x1000]\n"),
         "`sample`; convert it with `inferno-collapse-sample"},
        {BYTES("Function Stack,CPU Time:Self,Module\nTotal,0.0,[Unknown]\n"), "collapse-vtune"},
        {BYTES("\xEF\xBB\xBFLevel,Function Name,Number of Calls\n"), "collapse-vsprof"},
        {BYTES("<?xml version=\"1.0\"?>\n<trace-query-result>\n"), "collapse-xctrace"},
        {BYTES("{\"version\":1.2,\"samples\":5,\"missed_samples\":0,\"frames\":{}}"),
         "stackprof --stackcollapse"},
        {BYTES("\x04\x08{\x0C:\x0Cversionf\0081.2:\x13missed_samplesi\0"), "a stackprof dump"},
        {BYTES("memray\0\x0B\0\0\0"), "a memray capture; convert it with `python -c"},
        {BYTES("v 10400 3\nX ./demo\nI 1000 7a\n"), "heaptrack_print"},
        {BYTES("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), "google-pprof --collapsed"},
        {BYTES("goroutine profile: total 4\n1 @ 0x43a 0x44b\n"), "go tool pprof -proto"},
        {BYTES("Retainer Profiling: 0, at 0.01 seconds\n\tMax auxiliary stack size = 134\n"),
         "retainer sets, from +RTS -hr; give the .hp file"},
        {BYTES("jdk.ExecutionSample {\n  startTime = 09:13:23.1\n    Orders.load(int) line: 6\n"),
         "`jfr print` prints; give the .jfr file"},
        {BYTES("<?xml version=\"1.0\"?>\n<svg>"), "an SVG picture"},
        {BYTES("```json\n{\"nodes\":[{\"hitCount\":1}]}\n```\n"), "a line stands before"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        CHECK_HAS(refusal_of(files[i].start), files[i].words);
}

TEST(frames_may_be_called_like_other_files)
{
    CHECK_TEXT(folded(import_text("<html> 1\n"), "samples"), "<html> 1\n");
    const char *stack = "main;Full thread dump now 2\n";
    CHECK_TEXT(folded(import_text(stack), "samples"), stack);
}

TEST(unknown_binary_data_is_told_which_encodings_text_may_have)
{
    CHECK_HAS(refusal_of(BYTES("a\0;\0b\0 \0\x31\0\n\0")), "or UTF-16 with a byte-order mark");
    CHECK_HAS(refusal_of(BYTES("\x7F\x01\0\0\0\x02\x03")), "this binary data is no profile");
}

TEST(ghc_is_blamed_only_for_an_empty_file_that_may_be_its_own)
{
    output_of("touch a.prof a.folded");
    CHECK_HAS(shell("flamefold top a.prof").err, "If it is GHC's");
    CHECK_HAS(shell("flamefold top a.folded").err, "the file is empty; record it again, and");
    CHECK_HAS(shell("true | flamefold top -").err, "whether the command that should write it");
}

TEST(a_named_format_overrules_detection)
{
    ff_bytes stacks = ff_bytes_of("Retainer 3\nFlat 4\n");
    const char *error = NULL;
    CHECK_HAS(refusal_of(stacks), "retainer sets");
    ff_profile *profile = import_bytes(stacks, &(ff_import_options){.format = "folded"}, NULL);
    CHECK_NUMBER(profile->columns[0].total, 7);
    CHECK(!import_bytes(stacks, &(ff_import_options){.format = "foldde"}, &error));
    CHECK_HAS(error, "no input format is called `foldde`; there are ");
}

TEST(every_reader_turns_down_what_is_not_its_own_with_a_message)
{
    for (const ff_format *const *format = ff_formats; *format; format++) {
        ff_import_options options = {.format = (char *)(*format)->name};
        const char *error = NULL;
        if (import_bytes(ff_bytes_of("{\"some\": \"words\"}\n"), &options, &error))
            fail(__FILE__, __LINE__, "%s reads it", (*format)->name);
        CHECK(error);
    }
}
