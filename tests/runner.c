/* Hands the registered tests to CUnit. */
#include "support.h"

#include <CUnit/Basic.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <unistd.h>

typedef struct {
    const char *file, *name;
    void (*run)(void);
} test;

typedef struct {
    void *thing;
    GDestroyNotify release;
} kept_thing;

static GArray *tests, *kept;
static char *folder;

void register_test(const char *file, const char *name, void (*run)(void))
{
    test t = {strrchr(file, '/') ? strrchr(file, '/') + 1 : file, name, run};
    tests = tests ? tests : g_array_new(FALSE, FALSE, sizeof(test));
    g_array_append_val(tests, t);
}

void *keep(void *thing, GDestroyNotify release)
{
    kept_thing item = {thing, release};
    if (thing)
        g_array_append_val(kept, item);
    return thing;
}

void pass(void)
{
    CU_PASS("");
}

void fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = keep_text(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    CU_assertImplementation(CU_FALSE, (unsigned)line, message, file, "", CU_TRUE);
    abort();
}

void check_number(const char *file, int line, const char *what, int64_t got, int64_t want)
{
    if (got != want)
        fail(file, line, "%s is %" PRId64 ", not %" PRId64, what, got, want);
    pass();
}

void check_text(const char *file, int line, const char *got, const char *want)
{
    if (g_strcmp0(got, want) != 0)
        fail(file, line, "got\n%.2000s\nwanted\n%.2000s", got ? got : "NULL", want ? want : "NULL");
    pass();
}

void check_part(const char *file, int line, const char *text, const char *part, bool wanted)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        fail(file, line, "'%s' is %s\n%.2000s", part, wanted ? "not in" : "in",
             text ? text : "NULL");
    pass();
}

static void set_up(void)
{
    folder = g_dir_make_tmp("flamefold-test-XXXXXX", NULL);
    if (!folder || chdir(folder) != 0)
        abort();
}

static void tear_down(void)
{
    for (guint i = kept->len; i-- > 0;)
        g_array_index(kept, kept_thing, i).release(g_array_index(kept, kept_thing, i).thing);
    g_array_set_size(kept, 0);
    if (chdir("/") != 0)
        abort();
    if (g_rmdir(folder) != 0)
        g_spawn_sync(NULL, (char *[]){"rm", "-rf", folder, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                     NULL, NULL, NULL, NULL, NULL);
    g_free(folder);
}

static bool is_wanted(const test *t, char **words)
{
    for (char **word = words; *word; word++)
        if (strstr(t->file, *word) || strstr(t->name, *word))
            return true;
    return !*words;
}

int main(int argc, char **argv)
{
    g_autofree char *path = g_strconcat(BUILD_DIR ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_setenv("SAMPLES", SOURCE_DIR "/samples", TRUE);
    g_setenv("DATA", SOURCE_DIR "/tests/data", TRUE);
    kept = g_array_new(FALSE, FALSE, sizeof(kept_thing));

    CU_initialize_registry();
    for (guint i = 0; i < tests->len; i++) {
        const test *t = &g_array_index(tests, test, i);
        if (!is_wanted(t, argv + (argc > 0)))
            continue;
        CU_pSuite suite = CU_get_suite(t->file);
        if (!suite)
            suite = CU_add_suite_with_setup_and_teardown(t->file, NULL, NULL, set_up, tear_down);
        CU_add_test(suite, t->name, t->run);
    }
    CU_basic_set_mode(CU_BRM_NORMAL);
    CU_basic_run_tests();
    unsigned run = CU_get_number_of_tests_run();
    unsigned failed = CU_get_number_of_tests_failed();
    CU_cleanup_registry();
    printf("%u passed, %u failed\n", run - failed, failed);
    return failed > 0 || run == 0;
}
