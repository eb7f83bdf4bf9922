/* The public interface, through its header alone. */
#include "support.h"

#include <flamefold/flamefold.h>
#include <locale.h>

static void release_profile(void *profile)
{
    flamefold_profile_free(profile);
}

static void release_options(void *options)
{
    flamefold_options_free(options);
}

static flamefold_options *option(const char *name, const char *value)
{
    flamefold_options *options = keep(flamefold_options_new(), release_options);
    CHECK_NUMBER(flamefold_options_set(options, name, value, NULL), FLAMEFOLD_OK);
    return options;
}

static flamefold_profile *from_text(const char *text)
{
    flamefold_profile *profile;
    CHECK_NUMBER(flamefold_profile_read_memory(&profile, text, strlen(text), NULL, NULL),
                 FLAMEFOLD_OK);
    return keep(profile, release_profile);
}

static flamefold_profile *from_sample(const char *name, const flamefold_options *options)
{
    flamefold_profile *profile;
    CHECK_NUMBER(flamefold_profile_read_file(&profile, source_path(name), options, NULL),
                 FLAMEFOLD_OK);
    return keep(profile, release_profile);
}

static int list_node(const flamefold_node *node, void *list)
{
    g_string_append_printf(list, "%zu %s/%s%s %d %d %d %d\n", flamefold_node_depth(node),
                           flamefold_node_module(node), flamefold_node_name(node),
                           flamefold_node_source(node), (int)flamefold_node_self(node),
                           (int)flamefold_node_total(node), (int)flamefold_node_self_before(node),
                           (int)flamefold_node_total_before(node));
    return strcmp(flamefold_node_name(node), "MAIN") == 0;
}

/* Stops after GHC's root. */
static const char *walked(const flamefold_profile *profile)
{
    g_autoptr(GString) list = g_string_new(NULL);
    CHECK_NUMBER(flamefold_profile_walk(profile, NULL, list_node, list, NULL), FLAMEFOLD_OK);
    return text_of("%s", list->str);
}

static const char *message_of(flamefold_error *error)
{
    const char *text = text_of("%s", flamefold_error_message(error));
    flamefold_error_free(error);
    return text;
}

#ifdef FF_SHARED_LIBRARY
TEST(the_library_exports_exactly_its_listed_functions)
{
    CHECK_TEXT(output_of("nm -D --defined-only " BUILD_DIR
                         "/.libs/libflamefold.so | cut -d' ' -f3 | LC_ALL=C sort"),
               read_file(source_path("tests/exports.txt")).data);
    CHECK_TEXT(flamefold_version(), PACKAGE_VERSION);
}
#endif

TEST(a_profile_is_read_described_and_walked)
{
    flamefold_profile *profile = from_sample("samples/interp.json", NULL);
    CHECK_TEXT(flamefold_profile_metric(profile, 1), "alloc");
    CHECK_TEXT(flamefold_profile_metric(profile, 3), NULL);
    CHECK(flamefold_profile_scale(profile, NULL) == 0.001);
    CHECK(flamefold_profile_scale(profile, "none") == 0);
    CHECK_TEXT(flamefold_profile_warning(profile, 0), NULL);
    CHECK_TEXT(walked(profile), "0 MAIN/MAIN<built-in> 0 2076 0 0\n");
    CHECK_TEXT(walked(from_sample("samples/interp.json", option("runtime", NULL))),
               "0 MAIN/MAIN<built-in> 0 3023 0 0\n");
    CHECK_HAS(flamefold_profile_warning(from_text("a;b 1\nbroken\n"), 0), "profile:2: ");
}

TEST(a_profile_is_built_stack_by_stack)
{
    const char *const frames[] = {"Main.main", "Data.Map.insert"};
    flamefold_builder *builder;
    flamefold_profile *profile;
    CHECK_NUMBER(flamefold_builder_new(&builder, "wait", "fortnights", NULL),
                 FLAMEFOLD_ERROR_USAGE);
    CHECK(builder == NULL);
    CHECK_NUMBER(flamefold_builder_new(&builder, "wait", "nanoseconds", NULL), FLAMEFOLD_OK);
    CHECK_NUMBER(flamefold_builder_add(builder, frames, 2, 5, NULL), FLAMEFOLD_OK);
    CHECK_NUMBER(flamefold_builder_add(builder, frames, 1, 2, NULL), FLAMEFOLD_OK);
    CHECK_NUMBER(flamefold_builder_add(builder, frames, 1, -1, NULL), FLAMEFOLD_ERROR_USAGE);
    CHECK_NUMBER(flamefold_builder_add(builder, frames, 1, INT64_MAX, NULL), FLAMEFOLD_ERROR_LIMIT);
    CHECK_NUMBER(flamefold_builder_finish(&profile, builder, NULL), FLAMEFOLD_OK);
    CHECK_TEXT(walked(keep(profile, release_profile)),
               "0 Main/main 2 7 0 0\n1 Data.Map/insert 5 5 0 0\n");
    CHECK_NUMBER(flamefold_builder_finish(&profile, builder, NULL), FLAMEFOLD_OK);
    flamefold_builder_free(builder);
    CHECK_NUMBER(flamefold_draw_file(keep(profile, release_profile), "a.svg", NULL, NULL),
                 FLAMEFOLD_ERROR_EMPTY);
    CHECK_TEXT(output_of("ls -A"), "");
}

TEST(profiles_are_compared_and_viewed)
{
    flamefold_profile *pair;
    flamefold_profile *focused;
    CHECK_NUMBER(
        flamefold_profile_diff(&pair, from_text("a;b;c 1\n"), from_text("a;b 3\n"), NULL, NULL),
        FLAMEFOLD_OK);
    CHECK_NUMBER(
        flamefold_profile_view(&focused, keep(pair, release_profile), option("focus", "b"), NULL),
        FLAMEFOLD_OK);
    CHECK_TEXT(walked(keep(focused, release_profile)), "0 /b 3 3 0 1\n1 /c 0 0 1 1\n");
    CHECK_NUMBER(flamefold_draw_file(focused, "d.pdf", NULL, NULL), FLAMEFOLD_OK);
    CHECK_HAS(output_of("pdftotext d.pdf -"), "1 to 3");
    CHECK_NUMBER(flamefold_profile_diff(&focused, pair, pair, NULL, NULL), FLAMEFOLD_ERROR_USAGE);
}

static void restore_locale(void *name)
{
    CHECK(setlocale(LC_ALL, name) != NULL);
}

TEST(the_library_draws_what_the_program_does)
{
    /* Even in a program with a decimal comma, where that locale is installed, as it is in CI. */
    if (setlocale(LC_ALL, "de_DE.UTF-8"))
        keep("C", restore_locale);
    static const char *const formats[] = {"svg", "png", "pdf"};
    flamefold_profile *profile = from_sample("samples/interp.json", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        char *bytes;
        size_t size;
        output_of("flamefold $SAMPLES/interp.json --focus eval -o a.%s", formats[i]);
        CHECK_NUMBER(flamefold_draw_memory(&bytes, &size, profile, formats[i],
                                           option("focus", "eval"), NULL),
                     FLAMEFOLD_OK);
        bool same = ff_bytes_equal((ff_bytes){bytes, size}, read_file(text_of("a.%s", formats[i])));
        flamefold_bytes_free(bytes);
        CHECK(same);
    }
    CHECK_NUMBER(flamefold_draw_file(profile, "a.html", NULL, NULL), FLAMEFOLD_OK);
    CHECK_HAS(read_file("a.html").data, "Lang.Eval.variable");
}

TEST(failures_have_a_status_and_a_message)
{
    flamefold_error *error;
    flamefold_profile *profile;
    CHECK_NUMBER(flamefold_profile_read_file(&profile, "none", NULL, &error),
                 FLAMEFOLD_ERROR_INPUT);
    CHECK(profile == NULL);
    CHECK_HAS(message_of(error), "none: cannot open it");
    CHECK_NUMBER(
        flamefold_profile_read_memory(&profile, "a;b 1\nx\n", 8, option("strict", "true"), NULL),
        FLAMEFOLD_ERROR_INPUT);
    CHECK_NUMBER(flamefold_options_set(option("icicle", "false"), "out-dir", "x", &error),
                 FLAMEFOLD_ERROR_USAGE);
    CHECK_HAS(message_of(error), "no option 'out-dir'");
    CHECK_NUMBER(flamefold_draw_file(from_text("a 1\n"), "no/a.svg", NULL, NULL),
                 FLAMEFOLD_ERROR_OUTPUT);
    CHECK_NUMBER(flamefold_draw_file(from_text("a 1\n"), "a.gif", NULL, NULL),
                 FLAMEFOLD_ERROR_USAGE);
    CHECK_NUMBER(flamefold_profile_walk(from_text("a 1\n"), "time", list_node, NULL, &error),
                 FLAMEFOLD_ERROR_EMPTY);
    CHECK_HAS(message_of(error), "there is samples");
}

static void *draw_in_thread(void *profile)
{
    char *bytes;
    size_t size;
    flamefold_draw_memory(&bytes, &size, profile, "svg", NULL, NULL);
    return bytes;
}

static void release_bytes(void *bytes)
{
    flamefold_bytes_free(bytes);
}

TEST(threads_may_share_a_profile)
{
    flamefold_profile *profile = from_sample("samples/interp.prof", NULL);
    GThread *threads[3];
    const char *pictures[G_N_ELEMENTS(threads)];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("draw", draw_in_thread, profile);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        pictures[i] = keep(g_thread_join(threads[i]), release_bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        CHECK_TEXT(pictures[i], output_of("flamefold $SAMPLES/interp.prof"));
}

static const char *library_prints(const char *command, const flamefold_input *inputs, size_t count,
                                  const char *format, const flamefold_options *options)
{
    char *bytes;
    size_t size;
    flamefold_error *error;
    flamefold_run(&bytes, &size, command, inputs, count, format, options, &error);
    if (error)
        return message_of(error);
    CHECK_NUMBER(strlen(bytes), size);
    return keep(bytes, release_bytes);
}

/* A copy in memory that has the file's name, while there is no such file. */
static flamefold_input in_memory(const char *sample)
{
    ff_bytes bytes = read_file(source_path(text_of("samples/%s", sample)));
    return (flamefold_input){sample, bytes.data, bytes.length};
}

TEST(the_library_makes_every_table_and_picture_that_the_program_does)
{
    static const char *const cases[][4] = {
        {"render", "svg", "interp.prof"},
        {"top", "markdown", "interp.prof"},
        {"fold", "speedscope", "grid.perf"},
        {"info", "json", "server.eventlog"},
        {"diff", "csv", "interp.prof", "interp-slower.prof"},
        {"diff", "svg", "interp.prof", "interp-slower.prof"},
        {"timeline", "svg", "server.eventlog"},
        {"timeline", "text", "server.eventlog"},
        {"tree", "text", "interp.prof"},
        {"heap", "svg", "till.hp", "till-fixed.hp"},
        {"heap", "json", "till.eventlog"},
        {"latency", "svg", "quotes.eventlog"},
        {"trend", "svg", "interp.prof", "interp-slower.prof"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *second = cases[i][3];
        flamefold_input inputs[] = {in_memory(cases[i][2]),
                                    in_memory(second ? second : cases[i][2])};
        CHECK_TEXT(library_prints(cases[i][0], inputs, second ? 2 : 1, cases[i][1], NULL),
                   output_of("cd $SAMPLES && flamefold %s %s %s --format %s", cases[i][0],
                             cases[i][2], second ? second : "", cases[i][1]));
    }
}

TEST(a_command_in_the_library_takes_options_and_paths)
{
    flamefold_input file = {.name = source_path("samples/interp.prof")};
    CHECK_HAS(library_prints("callers", &file, 1, NULL, option("function", "variable")), "Callees");
    /* Inputs in memory may share a name, even a folder's. */
    flamefold_input namesakes[] = {{".", "f 1000", 6}, {".", "f 9000", 6}};
    CHECK_HAS(library_prints("diff", namesakes, 2, "json", option("max-growth", "5")),
              "\"verdict\": \"fail\"");
    CHECK_HAS(library_prints("batch", &file, 1, NULL, NULL), "the library has no command 'batch'");
    CHECK_HAS(library_prints("top", &file, 1, "png", NULL), "cannot write 'png'");
    CHECK_HAS(library_prints("top", &file, 0, NULL, NULL), "needs an input");
}
